import { sql } from 'kysely'
import type { LimitedStatsQuery, Stats, StatsQuery } from '../../../src/shared/api/stats'
import { CALENDAR_PERIODS, isOneOf } from '../../../src/shared/choices'
import {
  calendarRange,
  type DayRange,
  samePartBefore,
  UNIT_OF,
  unitAround,
  unitOf,
} from '../../../src/shared/periods'
import { dateToDay, type Day, dayToDate } from '../../../src/shared/time'
import { type Calendar, calendarOf } from '../../../src/shared/timezone'
import { highest, lowest } from '../../platform/db/index-hints'
import type { Db } from '../../platform/db/schema'
import { invalidInput } from '../../platform/http/errors'
import { localDay } from '../../time/rule/zone'
import type { Timeline } from '../../time/timeline/timeline'

export type { DayRange }

export const PERIOD_DAYS = { '7days': 7, '30days': 30, '3months': 90, yearly: 365 }

export async function resolveRange(
  tx: Db,
  timeline: Timeline,
  query: StatsQuery,
  nowMs: number,
): Promise<DayRange> {
  const { period = '30days', start, end } = query
  if (start !== undefined || end !== undefined) {
    if (start === undefined) throw invalidInput('start', 'Start is required with end')
    if (end === undefined) throw invalidInput('end', 'End is required with start')
    if (end < start) throw invalidInput('end', 'End must not be before start')
    return { start: dateToDay(start), end: dateToDay(end) }
  }

  const today = localDay(timeline.active, nowMs)
  if (isOneOf(CALENDAR_PERIODS, period)) return calendarRange(period, today, timeline.weekStart)
  if (period !== 'all') return { start: today - PERIOD_DAYS[period] + 1, end: today }
  const days = [today, ...(await outerDays(tx, timeline, 'day_totals'))]
  if (timeline.hasAgents) days.push(...(await outerDays(tx, timeline, 'agent_days')))
  // `all` can end after today, because an editor's fast clock can put time into tomorrow.
  return { start: Math.min(...days), end: Math.max(...days) }
}

/** The part of a range that a plan shows. */
export function shownPart({ start, end }: DayRange, firstDay: Day): DayRange {
  return { start: Math.max(start, firstDay), end }
}

/** The first date shown if the plan cut the range short, and otherwise undefined. */
export function shownFrom(asked: DayRange, firstDay: Day): string | undefined {
  return asked.start < firstDay ? dayToDate(firstDay) : undefined
}

/** A range as answers give it. */
export function toSentRange({ start, end }: DayRange, calendar: Calendar): Stats['range'] {
  return { start: dayToDate(start), end: dayToDate(end), ...calendarOf(calendar) }
}

export function weekAround(day: Day, weekStart: number): DayRange {
  return unitAround('week', day, weekStart)
}

export function monthAround(day: Day): DayRange {
  return unitAround('month', day, 0)
}

/** What a range is compared with. All time has nothing before it. */
export function rangeBefore(
  { period, start, compare }: Pick<LimitedStatsQuery, 'period' | 'start' | 'compare'>,
  range: DayRange,
  weekStart: number,
): DayRange | null {
  if (start === undefined && period === 'all') return null
  if (start === undefined && isOneOf(CALENDAR_PERIODS, period))
    return samePartBefore(UNIT_OF[period], range, weekStart)
  const unit = compare === 'calendar' && start !== undefined && unitOf(range, weekStart)
  if (unit) return samePartBefore(unit, range, weekStart)
  return { start: range.start - (range.end - range.start + 1), end: range.start - 1 }
}

async function outerDays(
  tx: Db,
  { userId, active }: Timeline,
  table: 'day_totals' | 'agent_days',
): Promise<Day[]> {
  const own = sql`${sql.table(table)} where user_id = ${userId} and generation = ${active.number}`
  const { rows } = await sql<{
    day: Day | null
  }>`select ${lowest('day', own)} as day union all select ${highest('day', own)}`.execute(tx)
  return rows.flatMap(({ day }) => day ?? [])
}
