import { type RawBuilder, sql } from 'kysely'
import { sum, sumOf } from '../../../src/shared/sum'
import { type Day, DAY_MS } from '../../../src/shared/time'
import { selectColumns } from '../../platform/db/select-columns'
import { timeoutMs } from '../../time/rule/credits'
import { localDay, startOfDay } from '../../time/rule/zone'
import { forEachPacked, pack } from '../../time/timeline/packing'
import type { SessionsTable } from '../../time/timeline/tables'
import type { Timeline } from '../../time/timeline/timeline'
import type { DayRange } from './range'
import { isFiltered, selectedTotals, type Selection } from './selection'
import type { Part } from './total-parts'

export type SessionRow = Omit<SessionsTable, 'user_id' | 'generation' | 'gaps'>

/** The time of the live session's last heartbeat. Any session that does not contain it has ended. */
function runningAtMs({ liveUntilMs, active }: Timeline, nowMs: number): number {
  return liveUntilMs !== null && liveUntilMs > nowMs
    ? liveUntilMs - timeoutMs(active)
    : Number.MAX_SAFE_INTEGER
}

/** The `from` and `where` of a query on the sessions that began in the range and have ended. */
export function endedSessions(timeline: Timeline, range: DayRange, nowMs: number): RawBuilder<unknown> {
  const { userId, active } = timeline
  const runningMs = runningAtMs(timeline, nowMs)
  return sql`
    from sessions where user_id = ${userId} and generation = ${active.number}
      and start_ms >= ${startOfDay(active, range.start)}
      and start_ms < ${startOfDay(active, range.end + 1)}
      and (end_ms < ${runningMs} or start_ms > ${runningMs})`
}

export interface EndedSessions {
  count: number
  durationMs: number
  newest: SessionRow[]
}

/** Counts the sessions that began in the range, have ended and touch the filters, and reads the `listed` newest. */
export async function readEndedSessions(
  selection: Selection,
  range: DayRange,
  nowMs: number,
  { selected, listed = 0 }: { selected?: Selected; listed?: number } = {},
): Promise<EndedSessions> {
  const { tx, timeline } = selection
  const from = endedSessions(timeline, range, nowMs)
  if (selected && isFiltered(selection)) {
    const sessions = await readTouching(selection, range, from, selected)
    return {
      count: sessions.length,
      durationMs: sumOf(sessions, each => each.end_ms - each.start_ms),
      newest: sessions.slice(0, listed),
    }
  }
  const { rows } = await sql<{
    count: number
    ms: number | null
  }>`select count(*) as count, sum(end_ms - start_ms) as ms ${from}`.execute(tx)
  const newest =
    listed > 0
      ? await sql<SessionRow>`select * ${from} order by start_ms desc limit ${listed}`.execute(tx)
      : undefined
  return { count: rows[0]?.count ?? 0, durationMs: rows[0]?.ms ?? 0, newest: newest?.rows ?? [] }
}

/** The contexts and days of the totals that the filters select in the range. */
type Selected = Pick<Part, 'ids' | 'daily'>

async function readTouching(
  selection: Selection,
  range: DayRange,
  from: RawBuilder<unknown>,
  selected: Selected,
): Promise<SessionRow[]> {
  const { tx, timeline } = selection
  const { starts, ends } = await selectColumns<{ starts: number; ends: number }>(
    tx,
    { starts: 'start_ms', ends: 'end_ms' },
    from,
  )
  // The last session's matching time may lie after the range's last day.
  const reach = {
    start: range.end + 1,
    end: localDay(
      timeline.active,
      ends.reduce((a, b) => Math.max(a, b), 0),
    ),
  }
  const later = await selectColumns<{ id: number; day: Day }>(
    tx,
    { id: 'c.id', day: 't.day' },
    selectedTotals(selection, reach),
  )
  const [ids, days] = [
    new Set(selected.ids.concat(later.id)),
    new Set([...selected.daily.keys(), ...later.day]),
  ]

  // Only sessions near a selected day are read whole. In any zone, a local day is within one of the UTC day.
  const candidates = starts.filter((startMs, index) => {
    for (let day = Math.floor(startMs / DAY_MS) - 1; day <= (ends[index] ?? 0) / DAY_MS + 1; day++)
      if (days.has(day)) return true
    return false
  })
  if (candidates.length === 0) return []
  const { rows } = await sql<SessionRow>`
    select * from sessions
    where user_id = ${timeline.userId} and generation = ${timeline.active.number} and start_ms in (${sql.raw(candidates.join())})
    order by start_ms desc`.execute(tx)
  return rows.flatMap(row => cutTo(ids, row) ?? [])
}

/** Shortens a session to its time in these contexts, so that filtered sessions add up to the filtered total. */
function cutTo(contextIds: Set<number>, session: SessionRow): SessionRow | undefined {
  const parts = new Map<number, number>()
  forEachPacked(session.parts, (id, ms) => contextIds.has(id) && parts.set(id, ms))
  if (parts.size === 0) return undefined
  return { ...session, end_ms: session.start_ms + sum(parts.values()), parts: pack(parts) }
}
