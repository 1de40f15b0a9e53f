import { randomUUID } from 'node:crypto'
import { mkdir, open, readdir, readFile, rename, rm } from 'node:fs/promises'
import { join } from 'node:path'
import * as z from 'zod/mini'
import type { Clock } from '../clock'
import { unlessMissing } from '../errors'
import { Entry } from './entry'

/** `<written at>-<uuid>-<entries>.v1.json`. Files of a later version are left for that version. */
const FILE_NAME = /^\d+-[\da-f-]{36}-(\d+)\.v1\.json$/
const BATCH_ENTRIES = 500

export interface Batch<Item = Entry> {
  entries: Item[]
  /** Removes the batch from the queue, and puts `keep` back at its end. */
  settle(keep: Item[]): Promise<void>
}

interface QueueFile {
  name: string
  size: number
}

/**
 * A folder of files that appear whole and never change. Windows share it without locks: at worst two of
 * them send the same file, and the server ignores repeats.
 */
export class DiskQueue<Item = Entry> {
  constructor(
    private readonly folder: string,
    private readonly clock: Clock,
    private readonly warn: (message: string) => void,
    private readonly schema: z.ZodMiniType = Entry,
  ) {}

  async add(entries: Item[]): Promise<void> {
    for (let start = 0; start < entries.length; start += BATCH_ENTRIES) {
      await this.#write(entries.slice(start, start + BATCH_ENTRIES))
    }
  }

  async length(): Promise<number> {
    return (await this.#files()).reduce((total, file) => total + file.size, 0)
  }

  /** What is queued now, oldest first. A batch stays on disk until it is settled. */
  async *batches(): AsyncGenerator<Batch<Item>, undefined> {
    const files = await this.#files()
    while (files.length > 0) yield await this.#takeBatch(files)
  }

  /** Folds single entries into one file, so that a long outage does not leave a file per heartbeat. */
  async compact(): Promise<void> {
    const singles = (await this.#files()).filter(file => file.size === 1)
    if (singles.length < BATCH_ENTRIES) return
    const batch = await this.#takeBatch(singles)
    await batch.settle(batch.entries)
  }

  /** Reads the first files of the list, and takes them off it. */
  async #takeBatch(files: QueueFile[]): Promise<Batch<Item>> {
    const taken: string[] = []
    const entries: Item[] = []
    for (const { name, size } of files) {
      if (entries.length > 0 && entries.length + size > BATCH_ENTRIES) break
      const path = join(this.folder, name)
      taken.push(path)
      entries.push(...(await this.#read(path)))
    }
    files.splice(0, taken.length)
    return {
      entries,
      settle: async keep => {
        await this.add(keep)
        await Promise.all(taken.map(path => rm(path, { force: true })))
      },
    }
  }

  async #files(): Promise<QueueFile[]> {
    const names = (await unlessMissing(readdir(this.folder))) ?? []
    return names.sort().flatMap(name => {
      const size = FILE_NAME.exec(name)?.[1]
      return size === undefined ? [] : { name, size: Number(size) }
    })
  }

  async #write(entries: Item[]): Promise<void> {
    const writtenAt = String(this.clock.now()).padStart(15, '0')
    const path = join(this.folder, `${writtenAt}-${randomUUID()}-${entries.length}.v1.json`)
    await mkdir(this.folder, { recursive: true, mode: 0o700 })
    const file = await open(`${path}.tmp`, 'wx', 0o600)
    try {
      await file.writeFile(JSON.stringify(entries))
      await file.sync()
    } finally {
      await file.close()
    }
    await rename(`${path}.tmp`, path)
  }

  async #read(path: string): Promise<Item[]> {
    const text = await unlessMissing(readFile(path, 'utf8'))
    if (text === undefined) return []
    try {
      return z.array(this.schema).parse(JSON.parse(text)) as Item[]
    } catch {
      await unlessMissing(rename(path, `${path}.damaged`))
      this.warn(`A queue file could not be read and was set aside as ${path}.damaged`)
      return []
    }
  }
}
