import { open } from 'node:fs/promises'
import { dirname } from 'node:path'

const MOST_BYTES = 8192

/** The trimmed lines at the start of a small file, or nothing if it cannot be read as one. */
export async function readLines(path: string): Promise<string[] | undefined> {
  try {
    const file = await open(path)
    try {
      const { buffer, bytesRead } = await file.read(Buffer.alloc(MOST_BYTES))
      return buffer
        .toString('utf8', 0, bytesRead)
        .split('\n')
        .map(line => line.trim())
    } finally {
      await file.close()
    }
  } catch {
    return undefined
  }
}

/** The first answer from a folder or, failing that, from its ancestors. */
export async function findUp<T>(
  folder: string,
  look: (folder: string) => Promise<T | undefined>,
): Promise<T | undefined> {
  const parent = dirname(folder)
  return (await look(folder)) ?? (parent === folder ? undefined : findUp(parent, look))
}
