import type { Breakdown, Rest, Stats } from '../../../src/shared/api/stats'
import { type Dimension, DIMENSIONS } from '../../../src/shared/choices'
import { sumOf } from '../../../src/shared/sum'
import { dayToDate } from '../../../src/shared/time'
import { folderName } from '../../time/rule/names'
import { createLabeller } from '../../time/timeline/labels'
import { NO_TRAITS } from './context-cache'
import type { DayRange } from './range'
import type { Selection } from './selection'
import { readTotals, type Totals } from './total-columns'

type Breakdowns = Pick<Stats, `${Dimension}Stats` | 'rest'>
type Series = Pick<Stats, 'daily' | 'hourly' | 'weekdayHourly'>

/** The breakdowns whose names follow from a row's folder. Those of the others follow from its traits. */
const BY_FOLDER: Dimension[] = ['project', 'folder']
const BY_TRAITS = DIMENSIONS.filter(dimension => !BY_FOLDER.includes(dimension))

type Row = Breakdown[string] & { name: string }
type Entry = Breakdown[string] & { lastFile: number }

/** All breakdowns group the same rows, so each sums to the same total. */
export async function readBreakdowns(selection: Selection, range: DayRange): Promise<Breakdowns & Series> {
  return breakDown(selection, await readTotals(selection, range), range)
}

export async function breakDown(
  selection: Selection,
  totals: Totals,
  range: DayRange,
  limit?: number,
): Promise<Breakdowns & Series> {
  const tallies = await tally(selection, totals)
  const breakdowns: Partial<Breakdowns> = {}
  const rest = {} as Record<Dimension, Rest>
  for (const dimension of DIMENSIONS) {
    const rows = rank(tallies[dimension])
    const others = rows.splice(limit ?? Infinity)
    breakdowns[`${dimension}Stats`] = toBreakdown(rows)
    rest[dimension] = { count: others.length, duration: sumOf(others, row => row.duration) }
  }
  return { ...(breakdowns as Breakdowns), ...(limit && { rest }), ...toSeries(totals, range) }
}

type Tallies = Record<Dimension, Map<string, Entry>>

export async function tally({ tx, timeline }: Selection, totals: Totals): Promise<Tallies> {
  const { ids, durations, files, merged, contexts } = totals
  const isUsed = new Uint8Array(contexts.traits.values.length)
  for (const id of ids) isUsed[contexts.traitsOf[id] ?? 0] = 1
  const label = await createLabeller(
    tx,
    timeline.userId,
    contexts.traits.values.filter((_, index) => isUsed[index]),
  )

  const tallies = Object.fromEntries(DIMENSIONS.map(dimension => [dimension, new Map()])) as Tallies
  function entryOf(dimension: Dimension, name: string): Entry {
    let entry = tallies[dimension].get(name)
    if (!entry) tallies[dimension].set(name, (entry = { duration: 0, files: 0, lastFile: -1 }))
    return entry
  }
  const entriesOfTraits = onDemand(contexts.traits.values, traits => {
    const { names } = label({ project_id: null, path: null, ...traits })
    return BY_TRAITS.map(dimension => entryOf(dimension, names[dimension]))
  })
  const entriesOfFolder = onDemand(contexts.folders.values, ({ named_project_id: named, path }) => {
    const { project } = label({ project_id: merged.get(named) ?? named, path: null, ...NO_TRAITS }).names
    return [entryOf('project', project), entryOf('folder', folderName(project, path))]
  })

  // Rows are added a file at a time, so `lastFile` is enough to count distinct files.
  const lastRow = new Int32Array(contexts.files.values.length).fill(-1)
  const rowBefore = files.map((file, row) => {
    const before = lastRow[file] ?? -1
    lastRow[file] = row
    return before
  })
  contexts.files.values.forEach(({ folder, path }, file) => {
    function add(entries: Entry[], ms: number): void {
      for (const entry of entries) {
        entry.duration += ms
        if (entry.lastFile !== file && path !== null) entry.files++
        entry.lastFile = file
      }
    }
    for (let row = lastRow[file] ?? -1; row >= 0; row = rowBefore[row] ?? -1) {
      const ms = durations[row] ?? 0
      add(entriesOfTraits(contexts.traitsOf[ids[row] ?? 0] ?? 0), ms)
      add(entriesOfFolder(folder), ms)
    }
  })
  return tallies
}

/** Maps a list by index, but only the values that are asked for. */
function onDemand<Value, Result>(values: Value[], make: (value: Value) => Result): (index: number) => Result {
  const results = new Array<Result | undefined>(values.length).fill(undefined)
  return index => (results[index] ??= make(values[index] as Value))
}

/** Sorts entries by duration, longest first, and then by name. */
export function rank(entries: Map<string, Breakdown[string]>): Row[] {
  return Array.from(entries, ([name, { duration, files }]) => ({ name, duration, files })).sort(
    (a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1),
  )
}

function toBreakdown(rows: Row[]): Breakdown {
  return Object.fromEntries(rows.map(({ name, duration, files }) => [name, { duration, files }]))
}

function toSeries({ daily, weekHours }: Totals, { start, end }: DayRange): Series {
  const weekdayHourly = times(7, weekday => times(24, hour => weekHours[weekday * 24 + hour] ?? 0))
  return {
    daily: times(end - start + 1, index => ({
      date: dayToDate(start + index),
      duration: daily.get(start + index) ?? 0,
    })),
    hourly: times(24, hour => ({ hour, duration: sumOf(weekdayHourly, hours => hours[hour] ?? 0) })),
    weekdayHourly,
  }
}

function times<Item>(length: number, make: (index: number) => Item): Item[] {
  return Array.from({ length }, (_, index) => make(index))
}
