import type { LimitedStatsQuery, Stats, Summary } from '../../../src/shared/api/stats'
import type { FilterName } from '../../../src/shared/choices'
import { dayToDate, toInstant } from '../../../src/shared/time'
import type { Db } from '../../platform/db/schema'
import { lastHeartbeats } from '../../time/timeline/heartbeat-rows'
import type { Timeline } from '../../time/timeline/timeline'
import { readLiveSession } from '../live/live-session'
import { breakDown } from './breakdowns'
import { cutAtNow, endsOnSameDay } from './by-now'
import { describeSessions } from './describe-sessions'
import { type DayRange, rangeBefore, resolveRange, shownFrom, shownPart, toSentRange } from './range'
import type { Selection } from './selection'
import { readEndedSessions } from './sessions'
import { readSummary } from './summary'
import { readTotals } from './total-columns'

const LISTED_SESSIONS = 50

/** Call this in a snapshot, so that all parts of the result match the revision. */
export function computeStats(
  tx: Db,
  timeline: Timeline,
  query: LimitedStatsQuery,
  nowMs: number,
  firstShownDay?: number,
): Promise<Stats> {
  return computeSelectedStats({ tx, timeline, filters: query }, query, nowMs, firstShownDay)
}

export async function computeSelectedStats(
  selection: Selection,
  query: Omit<LimitedStatsQuery, FilterName>,
  nowMs: number,
  firstShownDay = -Infinity,
): Promise<Stats> {
  const { tx, timeline } = selection
  const asked = await resolveRange(tx, timeline, query, nowMs)
  const range = shownPart(asked, firstShownDay)
  const before = rangeBefore(query, asked, timeline.weekStart)
  const previous = before && before.start >= firstShownDay ? before : null
  const totals = await readTotals(selection, range)
  const sessions = await readEndedSessions(selection, range, nowMs, {
    selected: totals,
    listed: LISTED_SESSIONS,
  })
  const [lastHeartbeat] = await lastHeartbeats(tx, timeline.userId)
  const summariseDays = (days: DayRange): Promise<Summary> => summarise(selection, days, nowMs)
  const previousSummary = previous && (await summariseDays(previous))
  const isUnderWay = previousSummary && endsOnSameDay(query, asked, previous, timeline.active, nowMs)
  return {
    revision: timeline.revision,
    range: toSentRange(range, timeline.active),
    shownFrom: shownFrom(asked, firstShownDay),
    summary: await readSummary(selection, range, totals, sessions),
    previousSummary,
    previousByNow: isUnderWay
      ? await cutAtNow(selection, previous, previousSummary, nowMs, summariseDays)
      : undefined,
    previousRange: previous && { start: dayToDate(previous.start), end: dayToDate(previous.end) },
    ...(await breakDown(selection, totals, range, query.limit)),
    codingStats: await describeSessions(selection, sessions.newest, totals.merged),
    liveSession: await readLiveSession(tx, timeline, nowMs),
    lastHeartbeatAt: lastHeartbeat ? toInstant(lastHeartbeat.time_ms) : null,
  }
}

async function summarise(selection: Selection, range: DayRange, nowMs: number): Promise<Summary> {
  const selected = await readTotals(selection, range)
  return readSummary(
    selection,
    range,
    selected,
    await readEndedSessions(selection, range, nowMs, { selected }),
  )
}
