import { type Day, DAY_MS, dayToDate, MINUTE_MS, toInstant } from '../../../../src/shared/time'
import type { Calendar } from '../../../../src/shared/timezone'
import { firstShownDay } from '../../../core/allowance/allowance'
import { type DayRange, resolveRange } from '../../../core/stats/range'
import type { History } from '../../../features/profiles/history'
import { invalidInput } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import type { Interval } from '../../../time/rule/corrections'
import { localDay, startOfDay } from '../../../time/rule/zone'
import { ALL_TIME, type Bounds, boundsOf, isRangeName, LAST_24_HOURS, namedDays } from './ranges'
import { assertShown } from './shown'
import type { Viewed } from './viewed'

/** Matches the length of a profile's calendar. */
export const PUBLIC_DAYS = 365

/** The time that a caller asks about. With neither option, it is whole days of the stored totals. */
export interface Period {
  range: DayRange
  /** The calendar of `range`, if it is not the account's. */
  calendar?: Calendar
  /** The part of `range` that counts, if it does not begin and end with a day. */
  within?: Interval
}

export function isStored({ calendar, within }: Period): boolean {
  return !calendar && !within
}

export function todayOf({ today, nowMs }: Viewed, calendar: Calendar | undefined): Day {
  return calendar ? localDay(calendar, nowMs) : today
}

/** Returns null for all time, whose bounds depend on the user's history. `field` is the input that names it. */
export function namedPeriod(viewed: Viewed, field: string, name: string, calendar?: Calendar): Period | null {
  const { timeline, nowMs, isOwner } = viewed
  if (name === ALL_TIME) {
    if (!calendar) return null
    throw invalidInput('timezone', "All time is served only in the account's own timezone. Leave it out")
  }
  if (name === LAST_24_HOURS) {
    // A visitor's hours move by the minute, so that a busy badge is measured once in each.
    const endMs = isOwner ? nowMs : Math.ceil(nowMs / MINUTE_MS) * MINUTE_MS
    return periodWithin(viewed, { startMs: endMs - DAY_MS, endMs }, calendar)
  }
  const range = namedDays(field, name, todayOf(viewed, calendar), timeline.weekStart)
  // One more day lets a leap year be read on its last day.
  if (!isRangeName(name)) assertPublicDay(viewed, field, range.start + 1)
  return { range, calendar }
}

export function periodWithin({ timeline }: Viewed, within: Interval, calendar?: Calendar): Period {
  const dayOf = (ms: number): Day => localDay(calendar ?? timeline.active, ms)
  return { range: { start: dayOf(within.startMs), end: dayOf(within.endMs - 1) }, calendar, within }
}

export async function allTime({ db }: Services, { timeline, nowMs }: Viewed): Promise<Period> {
  return { range: await resolveRange(db, timeline, { period: 'all' }, nowMs) }
}

/** From the first day with time until today, or until tomorrow if a fast clock has put time there. */
export function allDaysOf({ days }: History, today: Day): DayRange {
  return { start: Math.min(today, ...days.keys()), end: Math.max(today, ...days.keys()) }
}

/** A profile does not say when older time was worked. */
export function assertPublicDay({ isOwner, extras, today }: Viewed, field: string, day: Day): void {
  if (isOwner || extras.includes('olderDays') || day > today - PUBLIC_DAYS) return
  throw invalidInput(
    field,
    `Days before the last ${PUBLIC_DAYS} need this user's own API key, or a card link that shows them`,
  )
}

/** Clips a period to the history that the plan shows. Throws only if no day of it is shown. */
export function cutToPlan(viewed: Viewed, asked: Period): { period: Period; shown_from?: string } {
  const firstOwn = firstShownDay(viewed.allowance, viewed.today)
  if (firstOwn === -Infinity) return { period: asked }
  const { range, calendar = viewed.timeline.active } = asked
  // In another zone, the first day is the first of which nothing is hidden.
  const first = localDay(calendar, startOfDay(viewed.timeline.active, firstOwn) - 1) + 1
  assertShown(viewed, firstOwn + range.end - first)
  if (range.start >= first) return { period: asked }
  const within = asked.within && { ...asked.within, startMs: startOfDay(calendar, first) }
  return { period: { ...asked, range: { ...range, start: first }, within }, shown_from: dayToDate(first) }
}

export function boundsOfPeriod(viewed: Viewed, { range, calendar, within }: Period): Bounds {
  const bounds = boundsOf(range, calendar ?? viewed.calendar)
  return within ? { ...bounds, start: toInstant(within.startMs), end: toInstant(within.endMs) } : bounds
}
