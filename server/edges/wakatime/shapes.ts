import { hash } from 'node:crypto'
import { z } from 'zod'
import type { Breakdown } from '../../../src/shared/api/stats'
import { UNKNOWN } from '../../../src/shared/missing-names'
import { SECOND_MS } from '../../../src/shared/time'

export const tags = ['WakaTime']

/** Plugins decode these into typed records, so the type of each field matters. */
export const Length = z.object({
  total_seconds: z.number(),
  text: z.string(),
  digital: z.string(),
  decimal: z.string(),
  hours: z.int(),
  minutes: z.int(),
  seconds: z.int(),
})
export type Length = z.infer<typeof Length>

export const Entry = Length.extend({ name: z.string(), percent: z.number() })
export type Entry = z.infer<typeof Entry>

const MAX_DEPENDENCIES = 100

export const Lists = z.object({
  categories: z.array(Entry),
  projects: z.array(Entry),
  languages: z.array(Entry),
  editors: z.array(Entry),
  operating_systems: z.array(Entry),
  machines: z.array(Entry.extend({ machine_name_id: z.string().nullable() })),
  dependencies: z.array(Entry).describe(`The top ${MAX_DEPENDENCIES}. They overlap, as a file has many.`),
})
export type Lists = z.infer<typeof Lists>

export const WakaTimeDay = z.object({
  grand_total: Length,
  range: z.object({
    date: z.string(),
    start: z.string(),
    end: z.string(),
    text: z.string(),
    timezone: z.string().nullable(),
  }),
  ...Lists.shape,
  branches: z.array(Entry).optional().describe('Only of one project.'),
  entities: z
    .array(Entry.extend({ type: z.string() }))
    .optional()
    .describe('Only of one project.'),
})
export type WakaTimeDay = z.infer<typeof WakaTimeDay>

/** Names with their milliseconds. */
export type Times = [name: string, ms: number][]

export function timesOf(breakdown: Breakdown): Times {
  return Object.entries(breakdown).map(([name, { duration }]) => [name, duration])
}

/** Missing lists become empty arrays, because clients fail on an absent field. */
export function toLists(times: Partial<Record<keyof Lists, Times>>, totalMs: number): Lists {
  const list = (name: keyof Lists): Entry[] => toEntries(times[name] ?? [], totalMs)
  return {
    categories: list('categories').map(entry => ({ ...entry, name: titleCase(entry.name) })),
    projects: list('projects'),
    languages: list('languages'),
    editors: list('editors'),
    operating_systems: list('operating_systems'),
    machines: list('machines').map(entry => ({
      ...entry,
      machine_name_id: entry.name === UNKNOWN ? null : senderId(entry.name),
    })),
    dependencies: list('dependencies').slice(0, MAX_DEPENDENCIES),
  }
}

export function toEntries(times: Times, totalMs: number): Entry[] {
  return times
    .filter(([, ms]) => ms > 0)
    .sort(([nameA, a], [nameB, b]) => b - a || (nameA < nameB ? -1 : 1))
    .map(([name, ms]) => ({ name, percent: Math.round((ms / totalMs) * 10_000) / 100, ...toLength(ms) }))
}

/** Averages over the days that have time, as the dashboard and WakaTime do. */
export function dailyAverage(totalMs: number, activeDays: number): Length {
  return toLength(activeDays === 0 ? 0 : Math.round(totalMs / activeDays))
}

export function toLength(ms: number): Length {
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

export function titleCase(category: string): string {
  return category.replace(/\bai\b|(?<=^| )[a-z]/g, letters => letters.toUpperCase())
}

/** A UUID-shaped hash of a user agent or machine name. These are stored in pairs, so neither has its own id. */
export function senderId(value: string): string {
  return hash('sha256', value, 'hex').replace(/^(.{8})(.{4})(.{4})(.{4})(.{12}).*/, '$1-$2-$3-$4-$5')
}
