import { sql } from 'kysely'
import { type Day, weekdayOf } from '../../../src/shared/time'
import { cachePerDatabase } from '../../platform/db/cache'
import { lowest } from '../../platform/db/index-hints'
import { selectColumns } from '../../platform/db/select-columns'
import { forEachPair } from '../../time/timeline/packing'
import { lastSettledDay } from '../../time/timeline/total-rows'
import type { DayRange } from './range'
import { isFiltered, selectedTotalsAlone, type Selection } from './selection'

export const HOURS_PER_WEEK = 7 * 24

/** The selected totals of some days in a row. */
export interface Part {
  /** The context and the time of each row. */
  ids: number[]
  durations: number[]
  /** The time of each day that has a row. */
  daily: Map<Day, number>
  /** The time in each hour of the week, from Monday's first. */
  weekHours: Float64Array
  lines: number
  aiLines: number
  characters: number
}

/** Settled days are cached in blocks of this many, counted from day zero, so that all ranges share them. */
const BLOCK_DAYS = 32
/** The cache's limit, across all users, and about what a block and each of its rows take. */
const MAX_BYTES = 16_000_000
const BYTES = { block: 4000, row: 16 }

const cacheOf = cachePerDatabase<string, Part>(MAX_BYTES)

/**
 * Reads a range's totals. Without filters, only its two ends come from the database each time. Call this in a
 * snapshot, because a write that rolls back would leave its totals in the cache.
 */
export async function readParts(selection: Selection, range: DayRange): Promise<Part[]> {
  const end = Math.floor((Math.min(range.end, lastSettledDay(selection.timeline)) + 1) / BLOCK_DAYS)
  let first = Math.ceil(range.start / BLOCK_DAYS)
  if (first >= end || isFiltered(selection)) return [await readPart(selection, range)]

  first = Math.max(first, Math.min(end, Math.floor((await firstDay(selection)) / BLOCK_DAYS)))
  const parts = [await readPart(selection, { start: range.start, end: first * BLOCK_DAYS - 1 })]
  for (let block = first; block < end; block++) parts.push(await readBlock(selection, block))
  return [...parts, await readPart(selection, { start: end * BLOCK_DAYS, end: range.end })]
}

/** A range can begin long before the history, and each block of it would cost a query. */
async function firstDay({ tx, timeline: { userId, active } }: Selection): Promise<Day> {
  const own = sql`day_totals where user_id = ${userId} and generation = ${active.number}`
  const { rows } = await sql<{ day: Day | null }>`select ${lowest('day', own)} as day`.execute(tx)
  return rows[0]?.day ?? Infinity
}

/** The key comes from the snapshot's own timeline, so no server can be answered from a stale block. */
async function readBlock(selection: Selection, block: number): Promise<Part> {
  const { userId, active, settledRevision } = selection.timeline
  const cache = cacheOf(selection.tx)
  const key = `${userId} ${active.number} ${settledRevision} ${block}`
  let part = cache.get(key)
  if (!part) {
    part = await readPart(selection, { start: block * BLOCK_DAYS, end: (block + 1) * BLOCK_DAYS - 1 })
    cache.set(key, part, { size: BYTES.block + part.ids.length * BYTES.row })
  }
  return part
}

type Row = Record<'id' | 'day' | 'duration' | 'lines' | 'aiLines' | 'characters', number> & {
  /** Pairs of hour and milliseconds. */
  hours: number[]
}

async function readPart(selection: Selection, range: DayRange): Promise<Part> {
  const { id, day, duration, hours, lines, aiLines, characters } = await selectColumns<Row>(
    selection.tx,
    {
      id: 't.context_id',
      day: 't.day',
      duration: 't.duration_ms',
      hours: { json: 't.hours' },
      lines: { sum: 't.lines_changed' },
      aiLines: { sum: 't.ai_lines' },
      characters: { sum: 't.characters_typed' },
    },
    selectedTotalsAlone(selection, range),
  )
  const daily = new Map<Day, number>()
  const weekHours = new Float64Array(HOURS_PER_WEEK)
  day.forEach((each, row) => {
    daily.set(each, (daily.get(each) ?? 0) + (duration[row] ?? 0))
    const midnight = weekdayOf(each) * 24
    forEachPair(hours[row] ?? [], (hour, ms) => {
      weekHours[midnight + hour] = (weekHours[midnight + hour] ?? 0) + ms
    })
  })
  return {
    ids: id,
    durations: duration,
    daily,
    weekHours,
    lines: lines[0] ?? 0,
    aiLines: aiLines[0] ?? 0,
    characters: characters[0] ?? 0,
  }
}
