import type { Locale } from './choices'
import { HOUR_MS, MINUTE_MS, SECOND_MS } from './time'

export interface Formats {
  /** `3h 07m`, `42m`, `<1m`, `0m`. Long totals stay in hours. */
  duration: (ms: number) => string
  /** `3h 07m 05s`, `42m 00s`, `5s`. */
  exactDuration: (ms: number) => string
  /** `3.1h`. */
  hours: (ms: number) => string
  number: (value: number) => string
  /** `9,999`, then `10K`. */
  shortNumber: (value: number) => string
  percent: (ratio: number) => string
  /** Of a calendar date such as 2026-01-31, which has no zone. */
  day: (date: string, options?: Intl.DateTimeFormatOptions) => string
  /** Of an instant, in the user's zone. */
  instant: (instant: string, options?: Intl.DateTimeFormatOptions) => string
}

const UNITS: Record<Locale, [hours: string, minutes: string, seconds: string]> = {
  en: ['h', 'm', 's'],
  es: ['\u00a0h', '\u00a0min', '\u00a0s'],
  fr: ['\u00a0h', '\u00a0min', '\u00a0s'],
  de: ['\u00a0h', '\u00a0min', '\u00a0s'],
}

const DAY: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric', year: 'numeric' }
const DAY_AND_TIME: Intl.DateTimeFormatOptions = {
  month: 'short',
  day: 'numeric',
  hour: 'numeric',
  minute: '2-digit',
}

export function createFormats(locale: Locale, timeZone: string | undefined): Formats {
  const [h, m, s] = UNITS[locale]
  const plain = new Intl.NumberFormat(locale, { maximumFractionDigits: 1 })
  const compact = new Intl.NumberFormat(locale, { notation: 'compact', maximumFractionDigits: 1 })
  const percent = new Intl.NumberFormat(locale, { style: 'percent' })
  const padded = (value: number): string => String(value).padStart(2, '0')

  // Making a date format costs far more than using one, and a year's chart uses one 365 times.
  const dateFormats = new Map<string, Intl.DateTimeFormat>()
  function formatDate(iso: string, options: Intl.DateTimeFormatOptions): string {
    const key = JSON.stringify(options)
    const format = dateFormats.get(key) ?? new Intl.DateTimeFormat(locale, options)
    dateFormats.set(key, format)
    return format.format(new Date(iso))
  }

  function duration(ms: number): string {
    if (ms > 0 && ms < MINUTE_MS) return `<1${m}`
    const [hours, minutes] = [Math.floor(ms / HOUR_MS), Math.floor(ms / MINUTE_MS) % 60]
    return hours > 0 ? `${plain.format(hours)}${h} ${padded(minutes)}${m}` : `${minutes}${m}`
  }

  return {
    duration,
    exactDuration(ms) {
      const seconds = Math.floor(ms / SECOND_MS) % 60
      return ms < MINUTE_MS ? `${seconds}${s}` : `${duration(ms)} ${padded(seconds)}${s}`
    },
    hours: ms => `${plain.format(ms / HOUR_MS)}${h}`,
    number: value => plain.format(value),
    shortNumber: value => (value < 10_000 ? plain : compact).format(value),
    percent: ratio => (ratio > 0 && ratio < 0.005 ? `<${percent.format(0.01)}` : percent.format(ratio)),
    day: (date, options = DAY) => formatDate(date, { ...options, timeZone: 'UTC' }),
    instant: (instant, options = DAY_AND_TIME) => formatDate(instant, { ...options, timeZone }),
  }
}
