import type { Breakdown, Stats } from '../../src/shared/api/stats'
import { type Dimension, DIMENSIONS } from '../../src/shared/choices'
import { type Day, dayToDate, weekdayOf } from '../../src/shared/time'
import { addTo } from '../time-rule/measure'
import { forEachPair } from '../timeline/packing'
import { createLabeller, type Labels } from './labels'
import type { DayRange } from './range'
import type { Selection } from './selection'
import { readTotalRows, type TotalRow } from './total-rows'

type Breakdowns = Pick<Stats, `${Dimension}Stats`>
type Series = Pick<Stats, 'daily' | 'hourly' | 'weekdayHourly'>

/** Every list is a different grouping of the same rows, which is why each sums to the same total. */
export async function readBreakdowns(selection: Selection, range: DayRange): Promise<Breakdowns & Series> {
  return breakDown(selection, await readTotalRows(selection, range), range)
}

export async function breakDown(
  selection: Selection,
  rows: TotalRow[],
  range: DayRange,
): Promise<Breakdowns & Series> {
  const label = await createLabeller(selection.tx, selection.timeline.userId, rows)

  const byFile = new Map<string | null, { names: Labels['names']; ms: number }[]>()
  for (const row of rows) {
    const { names, fileKey } = label(row)
    const ofFile = byFile.get(fileKey) ?? []
    if (ofFile.push({ names, ms: row.duration_ms }) === 1) byFile.set(fileKey, ofFile)
  }
  const tallies = DIMENSIONS.map(dimension => {
    const tally = new BreakdownTally()
    for (const [fileKey, parts] of byFile)
      for (const { names, ms } of parts) tally.add(names[dimension], ms, fileKey)
    return { dimension, tally }
  })
  const breakdowns = Object.fromEntries(
    tallies.map(({ dimension, tally }) => [`${dimension}Stats`, tally.finish()]),
  )
  return { ...(breakdowns as Breakdowns), ...toSeries(rows, range) }
}

export class BreakdownTally {
  readonly #entries = new Map<string, { duration: number; files: number; lastFile: string | null }>()

  /** All of one file's time must come in a row, which spares a set of files for each name. */
  add(name: string, durationMs: number, fileKey: string | null): void {
    let entry = this.#entries.get(name)
    if (!entry) this.#entries.set(name, (entry = { duration: 0, files: 0, lastFile: null }))
    entry.duration += durationMs
    if (fileKey !== null && fileKey !== entry.lastFile) entry.files++
    entry.lastFile = fileKey
  }

  finish(): Breakdown {
    const ranked = [...this.#entries].sort(
      ([nameA, a], [nameB, b]) => b.duration - a.duration || (nameA < nameB ? -1 : 1),
    )
    return Object.fromEntries(ranked.map(([name, { duration, files }]) => [name, { duration, files }]))
  }
}

function toSeries(rows: TotalRow[], { start, end }: DayRange): Series {
  const byDay = new Map<Day, number>()
  const weekdayHourly = times(7, () => times(24, () => 0))
  for (const { day, duration_ms, hours } of rows) {
    addTo(byDay, day, duration_ms)
    const ofWeekday = weekdayHourly[weekdayOf(day)] ?? []
    forEachPair(hours, (hour, ms) => (ofWeekday[hour] = (ofWeekday[hour] ?? 0) + ms))
  }
  return {
    daily: times(end - start + 1, index => ({
      date: dayToDate(start + index),
      duration: byDay.get(start + index) ?? 0,
    })),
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
