export const SECOND_MS = 1000
export const MINUTE_MS = 60 * SECOND_MS
export const HOUR_MS = 60 * MINUTE_MS
export const DAY_MS = 24 * HOUR_MS

/** A calendar date as days since 1970-01-01. It has no zone, so plain arithmetic on it is safe. */
export type Day = number

export function dayToDate(day: Day): string {
  return new Date(day * DAY_MS).toISOString().slice(0, 10)
}

export function dateToDay(date: string): Day {
  return Date.parse(`${date}T00:00:00Z`) / DAY_MS
}

export function toInstant(ms: number): string {
  return new Date(ms).toISOString()
}

export function toInstantOrNull(ms: number | null): string | null {
  return ms === null ? null : toInstant(ms)
}

/** 0 is Monday. */
export function weekdayOf(day: Day): number {
  return (((day + 3) % 7) + 7) % 7
}

/** `weekStart` is a weekday, as `weekdayOf` counts them. */
export function startOfWeek(day: Day, weekStart: number): Day {
  return day - weekdayOf(day - weekStart)
}

export function startOfMonth(day: Day): Day {
  return dateToDay(`${dayToDate(day).slice(0, 7)}-01`)
}
