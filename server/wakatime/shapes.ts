import { z } from 'zod'
import type { Breakdown, Stats } from '../../src/shared/api/stats'
import { dateToDay, SECOND_MS, toInstant } from '../../src/shared/time'
import { ianaName } from '../../src/shared/timezone'
import { startOfDay } from '../time-rule/zone'

/** Plugins decode these into typed records, so the type of each field matters. */
const Length = z.object({
  total_seconds: z.number(),
  text: z.string(),
  digital: z.string(),
  decimal: z.string(),
  hours: z.int(),
  minutes: z.int(),
  seconds: z.int(),
})
type Length = z.infer<typeof Length>

const Entries = z.array(Length.extend({ name: z.string(), percent: z.number() }))
type Entries = z.infer<typeof Entries>

export const WakaTimeDay = z.object({
  grand_total: Length,
  range: z.object({
    date: z.string(),
    start: z.string(),
    end: z.string(),
    text: z.string(),
    timezone: z.string(),
  }),
  categories: Entries,
  projects: Entries,
  languages: Entries,
  editors: Entries,
  operating_systems: Entries,
  machines: Entries,
  dependencies: Entries,
})
export type WakaTimeDay = z.infer<typeof WakaTimeDay>

/** `stats` must be of one day. */
export function toWakaTimeDay(stats: Stats, dependencies: Breakdown, text: string): WakaTimeDay {
  const { start: date, timezone } = stats.range
  const totalMs = stats.summary.totalDuration
  const day = dateToDay(date)
  return {
    grand_total: toLength(totalMs),
    range: {
      date,
      start: toInstant(startOfDay(timezone, day)),
      end: toInstant(startOfDay(timezone, day + 1) - SECOND_MS),
      text,
      timezone: ianaName(timezone),
    },
    categories: toEntries(stats.categoryStats, totalMs).map(entry => ({
      ...entry,
      name: titleCase(entry.name),
    })),
    projects: toEntries(stats.projectStats, totalMs),
    languages: toEntries(stats.languageStats, totalMs),
    editors: toEntries(stats.editorStats, totalMs),
    operating_systems: toEntries(stats.operatingSystemStats, totalMs),
    machines: toEntries(stats.machineStats, totalMs),
    dependencies: toEntries(dependencies, totalMs),
  }
}

function toEntries(breakdown: Breakdown, totalMs: number): Entries {
  return Object.entries(breakdown)
    .filter(([, { duration }]) => duration > 0)
    .sort(([, a], [, b]) => b.duration - a.duration)
    .map(([name, { duration }]) => ({
      name,
      percent: Math.round((duration / totalMs) * 10_000) / 100,
      ...toLength(duration),
    }))
}

function toLength(ms: number): Length {
  const wholeSeconds = Math.floor(ms / SECOND_MS)
  const [hours, minutes, seconds] = [
    Math.floor(wholeSeconds / 3600),
    Math.floor(wholeSeconds / 60) % 60,
    wholeSeconds % 60,
  ]
  const counted = (count: number, unit: string): string => `${count} ${unit}${count === 1 ? '' : 's'}`
  const padded = (count: number): string => String(count).padStart(2, '0')
  const words = [hours > 0 && counted(hours, 'hr'), minutes > 0 && counted(minutes, 'min')].filter(Boolean)
  return {
    total_seconds: ms / SECOND_MS,
    text: words.join(' ') || counted(seconds, 'sec'),
    digital: `${hours}:${padded(minutes)}:${padded(seconds)}`,
    decimal: (wholeSeconds / 3600).toFixed(2),
    hours,
    minutes,
    seconds,
  }
}

function titleCase(category: string): string {
  return category.replace(/\bai\b|(?<=^| )[a-z]/g, letters => letters.toUpperCase())
}
