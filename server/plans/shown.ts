import type { Stats, StatsQuery } from '../../src/shared/api/stats'
import { FILTERS } from '../../src/shared/choices'
import { dateToDay, type Day, dayToDate, weekdayOf } from '../../src/shared/time'
import type { Db } from '../db/schema'
import { resolveRange } from '../stats/range'
import { localDay } from '../time-rule/zone'
import type { Timeline } from '../timeline/timeline'
import { type Allowance, assertAllowed, firstShownDay, readAllowance } from './allowance'

/** What an owner is shown of their own time. */
export interface Shown {
  allowance: Allowance
  firstDay: Day
}

/** Refuses a query that the plan has no answer to. One that only begins too early is cut by its reader. */
export async function readShown(
  tx: Db,
  timeline: Timeline,
  nowMs: number,
  query: StatsQuery = {},
): Promise<Shown> {
  const allowance = await readAllowance(tx, timeline.userId, nowMs)
  const today = localDay(timeline.active.timezone, nowMs)
  if (query.start !== undefined) {
    const { start, end } = await resolveRange(tx, timeline, query, nowMs)
    if (!isWeekOrMonth(start, end)) assertAllowed(allowance, 'customRanges')
    assertAllowed(allowance, { historyDays: today - end + 1 })
  }
  if (FILTERS.some(name => query[name] !== undefined)) assertAllowed(allowance, 'advancedAnalytics')
  return { allowance, firstDay: firstShownDay(allowance, today) }
}

export function withAllowedParts(stats: Stats, { allowance }: Shown): Stats {
  return allowance.advancedAnalytics ? stats : { ...stats, weekdayHourly: [] }
}

/** Weekly and monthly reports link to these, on every plan. */
function isWeekOrMonth(start: Day, end: Day): boolean {
  if (weekdayOf(start) === 0 && end === start + 6) return true
  const firstOfMonth = (day: Day): Day => dateToDay(`${dayToDate(day).slice(0, 7)}-01`)
  return firstOfMonth(end) === start && firstOfMonth(end + 1) === end + 1
}
