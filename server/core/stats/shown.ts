import type { Stats, StatsQuery } from '../../../src/shared/api/stats'
import { CALENDAR_PERIODS, FILTERS } from '../../../src/shared/choices'
import { calendarRange, samePartBefore, UNIT_OF } from '../../../src/shared/periods'
import { type Day, startOfMonth, weekdayOf } from '../../../src/shared/time'
import type { Db } from '../../platform/db/schema'
import { localDay } from '../../time/rule/zone'
import type { Timeline } from '../../time/timeline/timeline'
import { type Allowance, assertAllowed, firstShownDay, readAllowance } from '../allowance/allowance'
import type { Viewer } from './owner-read'
import { type DayRange, PERIOD_DAYS, resolveRange, shownFrom, shownPart } from './range'

/** The limits that a user's plan puts on viewing their own time. */
export interface Shown {
  allowance: Allowance
  firstDay: Day
}

/**
 * Rejects a query that the plan does not allow. A range that only starts too early is clipped by the caller.
 */
export async function readShown(
  tx: Db,
  timeline: Timeline,
  nowMs: number,
  query: StatsQuery = {},
): Promise<Shown> {
  const allowance = await readAllowance(tx, timeline.userId, nowMs)
  const today = localDay(timeline.active, nowMs)
  if (query.start !== undefined) {
    const { start, end } = await resolveRange(tx, timeline, query, nowMs)
    // The period before a standard range is allowed too, because reports compare with it.
    const isComparison = isStandardRange(end + 1, end + (end - start + 1), today, timeline.weekStart)
    if (
      !isStandardRange(start, end, today, timeline.weekStart) &&
      !isComparison &&
      !isPartBefore({ start, end }, today, timeline.weekStart)
    )
      assertAllowed(allowance, 'customRanges')
    assertAllowed(allowance, { historyDays: today - end + 1 })
  }
  if (FILTERS.some(name => query[name] !== undefined)) assertAllowed(allowance, 'advancedAnalytics')
  return { allowance, firstDay: firstShownDay(allowance, today) }
}

/** A range as it was asked for, and the part of it that the plan shows. */
export interface ShownRange extends Shown {
  asked: DayRange
  range: DayRange
  /** The first date that is shown, if the plan hides earlier ones. */
  shownFrom: string | undefined
}

export async function readShownRange(
  { tx, timeline, nowMs }: Viewer,
  query: StatsQuery,
): Promise<ShownRange> {
  const shown = await readShown(tx, timeline, nowMs, query)
  const asked = await resolveRange(tx, timeline, query, nowMs)
  return {
    ...shown,
    asked,
    range: shownPart(asked, shown.firstDay),
    shownFrom: shownFrom(asked, shown.firstDay),
  }
}

export function withAllowedParts(stats: Stats, { allowance }: Shown): Stats {
  return allowance.advancedAnalytics ? stats : { ...stats, weekdayHourly: [] }
}

/** Every plan allows the preset periods, and the calendar weeks and months that mailed reports link to. */
function isStandardRange(start: Day, end: Day, today: Day, weekStart: number): boolean {
  if (end === today && Object.values(PERIOD_DAYS).includes(end - start + 1)) return true
  if (end === start + 6 && [0, weekStart].includes(weekdayOf(start))) return true
  return startOfMonth(end) === start && startOfMonth(end + 1) === end + 1
}

function isPartBefore({ start, end }: DayRange, today: Day, weekStart: number): boolean {
  return CALENDAR_PERIODS.some(period => {
    const before = samePartBefore(UNIT_OF[period], calendarRange(period, today, weekStart), weekStart)
    return before.start === start && before.end === end
  })
}
