import type { CalendarPeriod } from './choices'
import { dateToDay, type Day, dayToDate, startOfMonth, startOfWeek } from './time'

/** Local days, both included. */
export interface DayRange {
  start: Day
  end: Day
}

export const UNITS = ['day', 'week', 'month', 'year'] as const
export type Unit = (typeof UNITS)[number]

export const UNIT_OF: Record<CalendarPeriod, Unit> = {
  today: 'day',
  yesterday: 'day',
  thisWeek: 'week',
  lastWeek: 'week',
  thisMonth: 'month',
  lastMonth: 'month',
  thisYear: 'year',
}

const PAST_PERIODS: CalendarPeriod[] = ['yesterday', 'lastWeek', 'lastMonth']

/** The whole day, week, month or year that holds a day. `weekStart` is 0 for Monday. */
export function unitAround(unit: Unit, day: Day, weekStart: number): DayRange {
  if (unit === 'day') return { start: day, end: day }
  if (unit === 'week') return { start: startOfWeek(day, weekStart), end: startOfWeek(day, weekStart) + 6 }
  if (unit === 'month') return { start: startOfMonth(day), end: startOfMonth(startOfMonth(day) + 31) - 1 }
  const year = dayToDate(day).slice(0, 4)
  return { start: dateToDay(`${year}-01-01`), end: dateToDay(`${year}-12-31`) }
}

/** The unit of which a range is exactly one. */
export function unitOf({ start, end }: DayRange, weekStart: number): Unit | undefined {
  return UNITS.find(unit => {
    const whole = unitAround(unit, start, weekStart)
    return whole.start === start && whole.end === end
  })
}

/** A period that is under way ends today. */
export function calendarRange(period: CalendarPeriod, today: Day, weekStart: number): DayRange {
  const { start } = unitAround(UNIT_OF[period], today, weekStart)
  return PAST_PERIODS.includes(period)
    ? unitAround(UNIT_OF[period], start - 1, weekStart)
    : { start, end: today }
}

/** The same part of the unit before: the first ten days of a month are compared with the first ten of the last. */
export function samePartBefore(unit: Unit, { start, end }: DayRange, weekStart: number): DayRange {
  const before = unitAround(unit, start - 1, weekStart)
  if (end === unitAround(unit, start, weekStart).end) return before
  return { start: before.start, end: Math.min(before.start + end - start, before.end) }
}
