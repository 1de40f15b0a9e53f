import { posix } from 'node:path'

/** One spelling for a path: forward slashes, a capital drive letter, no slash at the end. */
export function normalisePath(path: string): string {
  const isWindows = /^([a-z]:|\\\\)/i.test(path)
  const slashed = isWindows
    ? path.replaceAll('\\', '/').replace(/^[a-z]:/, drive => drive.toUpperCase())
    : path
  return slashed.replace(/(?<=[^:/])\/+$/, '')
}

/** A file's path within a folder, or its bare name when it lies elsewhere. Both are normalised. */
export function pathWithin(folder: string | undefined, file: string): string {
  const prefix = folder?.replace(/\/?$/, '/')
  return prefix !== undefined && file.startsWith(prefix) ? file.slice(prefix.length) : posix.basename(file)
}
