import { sql } from 'kysely'
import type { Day } from '../../../src/shared/time'
import { cachePerDatabase } from '../../platform/db/cache'
import { lowest } from '../../platform/db/index-hints'
import { lastSettledDay } from '../../time/timeline/total-rows'
import type { DayRange } from './range'
import { isFiltered, type Selection } from './selection'

/** A read of day totals whose results for separate days can be added up. */
export interface BlockRead<Part> {
  name: string
  read: (selection: Selection, range: DayRange) => Promise<Part>
  /** About how much memory a result takes. */
  bytesOf: (part: Part) => number
}

/** Settled days are cached in blocks of this many, counted from day zero, so that all ranges share them. */
const BLOCK_DAYS = 32
/** The cache's limit, across all users. */
const MAX_BYTES = 16_000_000

const cacheOf = cachePerDatabase<string, object>(MAX_BYTES)

/**
 * Reads a range in parts. Without filters, only its two ends come from the database each time. Call this in a
 * snapshot, because a write that rolls back would leave its totals in the cache.
 */
export async function readInBlocks<Part extends object>(
  selection: Selection,
  range: DayRange,
  kind: BlockRead<Part>,
): Promise<Part[]> {
  const end = Math.floor((Math.min(range.end, lastSettledDay(selection.timeline)) + 1) / BLOCK_DAYS)
  let first = Math.ceil(range.start / BLOCK_DAYS)
  if (first >= end || isFiltered(selection)) return [await kind.read(selection, range)]

  first = Math.max(first, Math.min(end, Math.floor((await firstDay(selection)) / BLOCK_DAYS)))
  const parts = [await kind.read(selection, { start: range.start, end: first * BLOCK_DAYS - 1 })]
  for (let block = first; block < end; block++) parts.push(await readBlock(selection, block, kind))
  return [...parts, await kind.read(selection, { start: end * BLOCK_DAYS, end: range.end })]
}

/** A range can begin long before the history, and each block of it would cost a query. */
async function firstDay({ tx, timeline: { userId, active } }: Selection): Promise<Day> {
  const own = sql`day_totals where user_id = ${userId} and generation = ${active.number}`
  const { rows } = await sql<{ day: Day | null }>`select ${lowest('day', own)} as day`.execute(tx)
  return rows[0]?.day ?? Infinity
}

/** The key comes from the snapshot's own timeline, so no server can be answered from a stale block. */
async function readBlock<Part extends object>(
  selection: Selection,
  block: number,
  { name, read, bytesOf }: BlockRead<Part>,
): Promise<Part> {
  const { userId, active, settledRevision } = selection.timeline
  const cache = cacheOf(selection.tx)
  const key = `${name} ${userId} ${active.number} ${settledRevision} ${block}`
  let part = cache.get(key) as Part | undefined
  if (!part) {
    part = await read(selection, { start: block * BLOCK_DAYS, end: (block + 1) * BLOCK_DAYS - 1 })
    cache.set(key, part, { size: bytesOf(part) })
  }
  return part
}
