import { DateTime } from 'luxon'
import { z } from 'zod'
import { LocalDate } from '../../../../src/shared/api/stats'
import {
  dateToDay,
  type Day,
  DAY_MS,
  dayToDate,
  SECOND_MS,
  startOfMonth,
  startOfWeek,
  toInstant,
} from '../../../../src/shared/time'
import type { Calendar } from '../../../../src/shared/timezone'
import { type DayRange, monthAround, weekAround } from '../../../core/stats/range'
import { invalidInput } from '../../../platform/http/errors'
import { localDay, startOfDay } from '../../../time/rule/zone'

export const ALL_TIME = 'all_time'
export const LAST_24_HOURS = 'last_24_hours'

type RangeOn = (today: Day, weekStart: number) => DayRange

const lastDays =
  (count: number, daysAgo = 0): RangeOn =>
  today => ({ start: today - daysAgo - count + 1, end: today - daysAgo })
const weekUpTo: RangeOn = (day, weekStart) => ({ start: startOfWeek(day, weekStart), end: day })
const monthUpTo: RangeOn = day => ({ start: startOfMonth(day), end: day })
const yearUpTo: RangeOn = day => ({ start: dateToDay(`${dayToDate(day).slice(0, 4)}-01-01`), end: day })

/** The ranges of so many days up to today. */
const ROLLING_DAYS = new Map([
  ['last_7_days', 7],
  ['last_14_days', 14],
  ['last_30_days', 30],
  ['last_6_months', 180],
  ['last_year', 365],
])

/** Ranges that the dashboard also offers cover the same days as they do there. */
const RANGES = new Map<string, RangeOn>([
  ['today', lastDays(1)],
  ['yesterday', lastDays(1, 1)],
  ...Array.from(ROLLING_DAYS, ([name, count]) => [name, lastDays(count)] as const),
  ['last_7_days_from_yesterday', lastDays(7, 1)],
  ['this_week', weekUpTo],
  ['last_week', (today, weekStart) => weekAround(today - 7, weekStart)],
  ['this_month', monthUpTo],
  ['last_month', today => monthAround(startOfMonth(today) - 1)],
  ['this_year', yearUpTo],
])

/** Wakapi's names for the ranges. */
const ALIASES = new Map([
  ['day', 'yesterday'],
  ['24_hours', LAST_24_HOURS],
  ['last_day', LAST_24_HOURS],
  ['week', 'this_week'],
  ['month', 'this_month'],
  ['year', 'this_year'],
  ['7_days', 'last_7_days'],
  ['14_days', 'last_14_days'],
  ['30_days', 'last_30_days'],
  ['6_months', 'last_6_months'],
  ['12_months', 'last_year'],
  ['last_12_months', 'last_year'],
  ['any', ALL_TIME],
])

const NAMES = [...RANGES.keys(), LAST_24_HOURS]
const YEAR_OR_MONTH = 'a year such as 2026, a month such as 2026-12'

export const RANGE_NAMES = `${NAMES.map(name => `\`${name}\``).join(', ')}, ${YEAR_OR_MONTH}`

/** WakaTime writes one range both as `Last 7 Days` and as `last_7_days`. */
export function rangeName(sent: string): string {
  const name = sent.trim().toLowerCase().replaceAll(' ', '_')
  return ALIASES.get(name) ?? name
}

/** The days of a range that is made of whole days. */
export function namedDays(field: string, name: string, today: Day, weekStart: number): DayRange {
  const range = RANGES.get(name)?.(today, weekStart) ?? yearOrMonth(name, today)
  if (range) return range
  throw invalidInput(field, `${field} must be ${YEAR_OR_MONTH}, or one of ${[...NAMES, ALL_TIME].join(', ')}`)
}

export function isRangeName(name: string): boolean {
  return NAMES.includes(name)
}

export function isRolling(name: string): boolean {
  return ROLLING_DAYS.has(name)
}

/** The current year or month ends today, like `this_year`. */
function yearOrMonth(name: string, today: Day): DayRange | undefined {
  const isYear = name.length === 4
  const first = isYear ? `${name}-01-01` : `${name}-01`
  if (!LocalDate.safeParse(first).success) return undefined
  const start = dateToDay(first)
  const end = isYear ? dateToDay(`${name}-12-31`) : monthAround(start).end
  return { start, end: start <= today ? Math.min(end, today) : end }
}

export const SentDay = z
  .string()
  .max(40)
  .describe(
    'A date such as `2026-01-31`, `today`, `yesterday`, or an ISO 8601 instant for the day that holds it.',
  )

export function readDay(field: string, sent: string, today: Day, calendar: Calendar | null): Day {
  const daysAgo = ['today', 'yesterday'].indexOf(sent.toLowerCase())
  if (daysAgo >= 0) return today - daysAgo
  if (LocalDate.safeParse(sent).success) return dateToDay(sent)
  const ms = readInstant(sent, calendar)
  if (ms !== undefined) return localDay(calendar ?? { timezone: 'UTC' }, ms)
  throw invalidInput(field, `${field} must be a date between 1970 and 2099, such as 2026-01-31`)
}

/** An instant with no offset is in the calendar's zone. A `+` that the caller did not escape arrives as a space. */
export function readInstant(sent: string, calendar: Calendar | null): number | undefined {
  const [, date, time] = /^(.{10})[T ](\d\d:\d\d.*)$/.exec(sent) ?? []
  if (!time || !LocalDate.safeParse(date).success) return undefined
  const instant = DateTime.fromISO(`${date}T${time.replace(' ', '+')}`, { zone: calendar?.timezone ?? 'UTC' })
  return instant.isValid ? instant.toMillis() : undefined
}

export const Bounds = z.object({
  start: z.string().describe('The first instant of the first day.'),
  end: z.string().describe('The last second of the last day.'),
  timezone: z
    .string()
    .nullable()
    .describe("Null without the owner's key; the instants then only name the dates."),
})
export type Bounds = z.infer<typeof Bounds>

export function boundsOf({ start, end }: DayRange, calendar: Calendar | null): Bounds {
  const startOf = (day: Day): number => (calendar ? startOfDay(calendar, day) : day * DAY_MS)
  return {
    start: toInstant(startOf(start)),
    end: toInstant(startOf(end + 1) - SECOND_MS),
    timezone: calendar?.timezone ?? null,
  }
}
