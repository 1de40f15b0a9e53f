import type { StatsQuery } from '../../shared/api/stats'
import { CALENDAR_PERIODS, isOneOf, PERIODS } from '../../shared/choices'
import { calendarRange, UNIT_OF, unitAround, unitOf } from '../../shared/periods'
import { dateToDay, type Day, dayToDate } from '../../shared/time'
import { setSearch } from './router'

/** A period, or a range of dates. */
export type Span = Pick<StatsQuery, 'period' | 'start' | 'end'>

/** A range in the address is sent as it is, and the server says what is wrong with it. */
export function spanIn({ period, start, end }: Partial<Record<string, string>> = {}): Span {
  return start || end ? { start, end } : { period: isOneOf(PERIODS, period) ? period : '30days' }
}

export function chooseSpan({ period, start, end }: Span): void {
  setSearch({ period, start, end, page: undefined })
}

/**
 * The span before or after the one on screen: by whole days, weeks, months or years where it is one, and otherwise
 * by its own length. Null where there is none.
 */
export function stepSpan(
  span: Span,
  dates: { start: string; end: string },
  step: -1 | 1,
  today: Day,
  weekStart: number,
): Span | null {
  const shown = isOneOf(CALENDAR_PERIODS, span.period)
    ? calendarRange(span.period, today, weekStart)
    : { start: dateToDay(span.start ?? dates.start), end: dateToDay(span.end ?? dates.end) }
  if (span.period === 'all' || Number.isNaN(shown.start + shown.end) || (step > 0 && shown.end >= today))
    return null
  const unit = isOneOf(CALENDAR_PERIODS, span.period) ? UNIT_OF[span.period] : unitOf(shown, weekStart)
  const shift = step * (shown.end - shown.start + 1)
  const next = unit
    ? unitAround(unit, step < 0 ? shown.start - 1 : shown.end + 1, weekStart)
    : { start: shown.start + shift, end: shown.end + shift }
  if (next.start < 0) return null
  const period = CALENDAR_PERIODS.find(
    each => UNIT_OF[each] === unit && calendarRange(each, today, weekStart).start === next.start,
  )
  return period ? { period } : { start: dayToDate(next.start), end: dayToDate(next.end) }
}

/** Whether a plan without custom ranges has this span: a named period, or a whole week or month. */
export function isPreset({ period, start = '', end = '' }: Span, weekStart: number): boolean {
  if (period) return true
  const unit = unitOf({ start: dateToDay(start), end: dateToDay(end) }, weekStart)
  return unit === 'week' || unit === 'month'
}
