import type { Breakdown, Stats } from '../../src/shared/api/stats'
import { type Dimension, DIMENSIONS } from '../../src/shared/choices'
import { dayToDate, weekdayOf } from '../../src/shared/time'
import { languageKey } from '../time-rule/names'
import { forEachPair } from '../timeline/packing'
import { createLabeller, type LabelSource } from './labels'
import type { DayRange } from './range'
import type { Selection } from './selection'
import { readTotals, type Totals } from './total-columns'

type Breakdowns = Pick<Stats, `${Dimension}Stats`>
type Series = Pick<Stats, 'daily' | 'hourly' | 'weekdayHourly'>

/** The column that decides a row's name in each breakdown. */
const DECIDED_BY = {
  project: 'project_id',
  folder: 'place',
  language: 'language',
  branch: 'branch',
  category: 'category',
  editor: 'client_id',
  machine: 'client_id',
  operatingSystem: 'client_id',
} as const satisfies Record<Dimension, keyof Totals>

/** Every list is a different grouping of the same rows, which is why each sums to the same total. */
export async function readBreakdowns(selection: Selection, range: DayRange): Promise<Breakdowns & Series> {
  return breakDown(selection, await readTotals(selection, range), range)
}

export async function breakDown(
  { tx, timeline }: Selection,
  totals: Totals,
  range: DayRange,
): Promise<Breakdowns & Series> {
  const keys = new Map([...new Set(totals.language)].map(language => [language, languageKey(language)]))
  const label = await createLabeller(
    tx,
    timeline.userId,
    [...keys].map(([language, language_key]) => ({ language, language_key })),
  )
  const sourceOf = (row: number): LabelSource => ({
    project_id: totals.project_id[row] ?? null,
    client_id: totals.client_id[row] ?? 0,
    language: totals.language[row] ?? null,
    language_key: keys.get(totals.language[row] ?? null) ?? '',
    branch: totals.branch[row] ?? null,
    category: totals.category[row] ?? '',
    path: totals.path[row] ?? null,
  })

  const rowsByPlace: number[][] = []
  totals.place.forEach((place, row) => (rowsByPlace[place] ??= []).push(row))
  const breakdowns = DIMENSIONS.map(dimension => [
    `${dimension}Stats`,
    tally(totals, rowsByPlace, totals[DECIDED_BY[dimension]], row => label(sourceOf(row)).names[dimension]),
  ])
  return { ...(Object.fromEntries(breakdowns) as Breakdowns), ...toSeries(totals, range) }
}

/** A file's rows come together, so counting files needs no set for each name. */
function tally(
  totals: Totals,
  rowsByPlace: number[][],
  values: unknown[],
  nameOf: (row: number) => string,
): Breakdown {
  const byName = new Map<string, Breakdown[string] & { lastPlace: number }>()
  const byValue = new Map<unknown, Breakdown[string] & { lastPlace: number }>()
  rowsByPlace.forEach((rows, place) => {
    for (const row of rows) {
      let entry = byValue.get(values[row])
      if (!entry) {
        const name = nameOf(row)
        entry = byName.get(name) ?? { duration: 0, files: 0, lastPlace: -1 }
        byName.set(name, entry)
        byValue.set(values[row], entry)
      }
      entry.duration += totals.duration_ms[row] ?? 0
      if (entry.lastPlace !== place && totals.path[row] !== null) entry.files++
      entry.lastPlace = place
    }
  })
  return rank(byName)
}

/** The most time first, and then by name. */
export function rank(entries: Map<string, Breakdown[string]>): Breakdown {
  const ranked = [...entries].sort(
    ([nameA, a], [nameB, b]) => b.duration - a.duration || (nameA < nameB ? -1 : 1),
  )
  return Object.fromEntries(ranked.map(([name, { duration, files }]) => [name, { duration, files }]))
}

function toSeries(totals: Totals, { start, end }: DayRange): Series {
  const byDay = times(end - start + 1, () => 0)
  const weekdayHourly = times(7, () => times(24, () => 0))
  totals.day.forEach((day, row) => {
    byDay[day - start] = (byDay[day - start] ?? 0) + (totals.duration_ms[row] ?? 0)
    const ofWeekday = weekdayHourly[weekdayOf(day)] ?? []
    forEachPair(totals.hours[row] ?? [], (hour, ms) => (ofWeekday[hour] = (ofWeekday[hour] ?? 0) + ms))
  })
  return {
    daily: byDay.map((duration, index) => ({ date: dayToDate(start + index), duration })),
    hourly: times(24, hour => ({
      hour,
      duration: weekdayHourly.reduce((sum, hours) => sum + (hours[hour] ?? 0), 0),
    })),
    weekdayHourly,
  }
}

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index))
}
