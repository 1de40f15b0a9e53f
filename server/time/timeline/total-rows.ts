import { type Day, DAY_MS } from '../../../src/shared/time'
import { inChunks } from '../../platform/db/database'
import { prepare } from '../../platform/db/prepare'
import { upsert } from '../../platform/db/upsert'
import { type DayTotal, durationOf, isEmpty } from '../rule/day-totals'
import { addEdits, addTo, type Edits } from '../rule/measure'
import { forEachPacked, pack } from './packing'
import type { DayTotalsTable } from './tables'
import type { OpenTimeline, Timeline } from './timeline'

const selectTotals = prepare(
  (db, wanted: { user_id: number; generation: number; days: number[]; contextIds: number[] }) =>
    db
      .selectFrom('day_totals')
      .selectAll()
      .where('user_id', '=', wanted.user_id)
      .where('generation', '=', wanted.generation)
      .where('day', 'in', wanted.days)
      .where('context_id', 'in', wanted.contextIds),
)

/** Most late uploads and corrections are at most this many days old. */
const UNSETTLED_DAYS = 7

/** Totals up to this day rarely change, so readers may keep them until `settledRevision` rises. It never moves back. */
export function lastSettledDay({ lastHeartbeatMs }: Timeline): Day {
  return Math.floor(lastHeartbeatMs / DAY_MS) - UNSETTLED_DAYS
}

/** Adds changes to a generation's totals. Returns true if no row was inserted or deleted. */
export async function addToDayTotals(
  open: OpenTimeline,
  generation: number,
  changes: DayTotal[],
): Promise<boolean> {
  const { tx, timeline, contexts } = open
  const user_id = timeline.userId
  const isActive = generation === timeline.active.number
  if (isActive && changes.some(({ day }) => day <= lastSettledDay(timeline))) timeline.settledRevision++
  let isInPlace = true

  for (const chunk of inChunks(changes)) {
    const stored = await selectTotals(tx, {
      user_id,
      generation,
      days: [...new Set(chunk.map(change => change.day))],
      contextIds: [...new Set(chunk.map(change => contexts.idOf(change.context)))],
    })
    const storedByKey = new Map(stored.map(row => [`${row.day} ${row.context_id}`, row]))

    const rows: DayTotalsTable[] = []
    for (const change of chunk) {
      const key = { user_id, generation, day: change.day, context_id: contexts.idOf(change.context) }
      const row = storedByKey.get(`${key.day} ${key.context_id}`)
      const total = row ? addRow(change, row) : change
      if (!row || isEmpty(total)) isInPlace = false
      if (!isEmpty(total)) rows.push(toRow(key, total))
      else {
        await tx
          .deleteFrom('day_totals')
          .where(where => where.and(key))
          .execute()
      }
    }
    await upsert(tx, 'day_totals', ['user_id', 'generation', 'day', 'context_id'], rows)
  }
  return isInPlace
}

function addRow(change: DayTotal, row: DayTotalsTable): DayTotal {
  const total = { ...change, hours: new Map(change.hours) }
  forEachPacked(row.hours, (hour, ms) => addTo(total.hours, hour, ms))
  addEdits(total, editsOfRow(row))
  return total
}

function editsOfRow(row: DayTotalsTable): Edits {
  return {
    linesChanged: row.lines_changed,
    charactersTyped: row.characters_typed,
    aiLines: row.ai_lines,
    humanLines: row.human_lines,
  }
}

type Key = Pick<DayTotalsTable, 'user_id' | 'generation' | 'day' | 'context_id'>

function toRow({ user_id, generation, day, context_id }: Key, total: DayTotal): DayTotalsTable {
  return {
    user_id,
    generation,
    day,
    context_id,
    duration_ms: durationOf(total),
    hours: pack(total.hours),
    lines_changed: total.linesChanged,
    characters_typed: total.charactersTyped,
    ai_lines: total.aiLines,
    human_lines: total.humanLines,
  }
}
