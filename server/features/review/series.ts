import type { SharedReview } from '../../../src/shared/api/review'
import { OTHER_LANGUAGE } from '../../../src/shared/missing-names'
import { sum } from '../../../src/shared/sum'
import { type Day, DAY_MS, dayToDate, weekdayOf } from '../../../src/shared/time'

/** Milliseconds by day. */
export type DayTimes = Map<Day, number>

const NAMED_LANGUAGES = 6
/** With fewer active days, one afternoon would pass for a trend. */
const TREND_MIN_DAYS = 14

export function yearOf(day: Day): number {
  return new Date(day * DAY_MS).getUTCFullYear()
}

export function byMonth(times: Iterable<[Day, number]>): number[] {
  return sumBy(times, 12, day => new Date(day * DAY_MS).getUTCMonth())
}

export function byWeekday(times: DayTimes): number[] {
  return sumBy(times, 7, weekdayOf)
}

function sumBy(times: Iterable<[Day, number]>, length: number, indexOf: (day: Day) => number): number[] {
  const sums = new Array<number>(length).fill(0)
  for (const [day, ms] of times) sums[indexOf(day)] = (sums[indexOf(day)] ?? 0) + ms
  return sums
}

/** `activeDays` are in order. */
export function longestStreak(activeDays: Day[]): SharedReview['longestStreak'] {
  let longest: SharedReview['longestStreak'] = null
  let days = 0
  for (const [index, day] of activeDays.entries()) {
    days = activeDays[index - 1] === day - 1 ? days + 1 : 1
    if (days > (longest?.days ?? 0)) longest = { days, start: dayToDate(day - days + 1), end: dayToDate(day) }
  }
  return longest
}

/**
 * The largest languages, and the rest as one. Trends compare the halves of the active days, not of the calendar,
 * so that a year which began late or is not over has them too.
 */
export function rankLanguages(
  byLanguage: Map<string, DayTimes>,
  activeDays: Day[],
): SharedReview['languages'] {
  const ranked = Array.from(byLanguage, ([name, times]) => ({ name, times, duration: sum(times.values()) }))
    .filter(({ duration }) => duration > 0)
    .sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
  const named = ranked.filter(({ name }) => name !== OTHER_LANGUAGE).slice(0, NAMED_LANGUAGES)
  const rest = ranked.filter(language => !named.includes(language)).flatMap(({ times }) => [...times])

  const middle = activeDays[Math.floor(activeDays.length / 2)] ?? 0
  function halves(times: Iterable<[Day, number]>): [number, number] {
    const [earlier = 0, later = 0] = sumBy(times, 2, day => (day < middle ? 0 : 1))
    return [earlier, later]
  }
  const [allEarlier, allLater] = halves(ranked.flatMap(({ times }) => [...times]))

  const languages = named.map(({ name, times, duration }) => {
    const [earlier, later] = halves(times)
    const change = activeDays.length < TREND_MIN_DAYS ? null : later / allLater - earlier / allEarlier
    return { name, duration, monthly: byMonth(times), change }
  })
  const monthly = byMonth(rest)
  const other = { name: OTHER_LANGUAGE, duration: sum(monthly), monthly, change: null }
  return other.duration > 0 ? [...languages, other] : languages
}
