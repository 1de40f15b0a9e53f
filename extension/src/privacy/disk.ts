// The rules are applied in one go, at recording and again at sending, so these lookups are synchronous.
import { readFileSync, readlinkSync, realpathSync, type Stats, statSync } from 'node:fs'
import { isAbsolute, posix, resolve } from 'node:path'
import { normalisePath } from '../project/paths'

const POINTER_BYTES_MAX = 8192

/** Caches results until the current synchronous run ends, so a batch shares them and none is stale. */
export function perTurn<Value>(find: (key: string) => Value): (key: string) => Value {
  const known = new Map<string, Value>()
  return key => {
    if (known.size === 0) queueMicrotask(() => known.clear())
    if (!known.has(key)) known.set(key, find(key))
    return known.get(key) as Value
  }
}

export const statOf = perTurn((path): Stats | undefined => {
  try {
    return isAbsolute(path) ? statSync(path, { throwIfNoEntry: false }) : undefined
  } catch {
    return undefined
  }
})

/** A path with its links resolved, as far as it still exists. */
export const realPathOf: (path: string) => string = perTurn(path => {
  if (statOf(path)) return normalisePath(realpathSync(path))
  const parent = posix.dirname(path)
  return isAbsolute(path) && parent !== path
    ? `${realPathOf(parent).replace(/\/$/, '')}/${posix.basename(path)}`
    : path
})

/** Where a link points, as it is written. Any other path stays as it is. */
export const linkTargetOf = perTurn(path => {
  try {
    return normalisePath(readlinkSync(path))
  } catch {
    return path
  }
})

/** The nearest of a folder and its ancestors that has an entry of this name. */
export function folderWith(name: string, start: string, { isFile = false } = {}): string | undefined {
  for (let folder = start; folder !== '' && isAbsolute(`${folder}/`); folder = posix.dirname(folder)) {
    const found = statOf(`${folder.replace(/\/$/, '')}/${name}`)
    if (found && (!isFile || found.isFile())) return folder
    if (posix.dirname(folder) === folder) break
  }
  return undefined
}

/** Where the `.git` file of a worktree or a submodule points. */
export const gitFolderOf = perTurn((root): string | undefined => {
  const found = statOf(`${root}/.git`)
  if (!found?.isFile() || found.size > POINTER_BYTES_MAX) return undefined
  const pointer = /^gitdir: (.+)/.exec(readFileSync(`${root}/.git`, 'utf8'))?.[1]
  return pointer && normalisePath(resolve(root, pointer.trim()))
})
