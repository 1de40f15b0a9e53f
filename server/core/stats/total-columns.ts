import { sum, sumOf } from '../../../src/shared/sum'
import type { Day } from '../../../src/shared/time'
import { type CachedContexts, fileKey, readCachedContexts } from './context-cache'
import type { DayRange } from './range'
import type { Selection } from './selection'
import { HOURS_PER_WEEK, type Part, readParts } from './total-parts'

/** The selected totals of a range, with what names their rows. */
export interface Totals extends Part {
  duration: number
  contexts: CachedContexts
  /** For each row, the index of its file. Files that a merge has made one have one index. */
  files: Int32Array
  fileCount: number
  /** The project that each merged one now stands for. */
  merged: Map<number | null, number | null>
}

export async function readTotals(selection: Selection, range: DayRange): Promise<Totals> {
  const { tx, timeline } = selection
  const whole = join(await readParts(selection, range))
  const contexts = await readCachedContexts(tx, timeline, whole.ids)
  const merged = await readMerged(selection)
  const duration = sum(whole.daily.values())
  return { ...whole, duration, contexts, merged, ...findFiles(whole.ids, contexts, merged) }
}

export async function readMerged({ tx, timeline }: Selection): Promise<Totals['merged']> {
  const rows = await tx
    .selectFrom('projects')
    .select(['id', 'merged_into'])
    .where('user_id', '=', timeline.userId)
    .where('merged_into', 'is not', null)
    .execute()
  return new Map(rows.map(row => [row.id, row.merged_into]))
}

function join(parts: Part[]): Part {
  const daily = new Map<Day, number>()
  for (const part of parts) part.daily.forEach((ms, day) => daily.set(day, ms))
  return {
    // `flatMap` would copy row by row, which takes longer than all the rest.
    ids: Array<number>().concat(...parts.map(part => part.ids)),
    durations: Array<number>().concat(...parts.map(part => part.durations)),
    daily,
    weekHours: new Float64Array(HOURS_PER_WEEK).map((_, hour) =>
      sumOf(parts, part => part.weekHours[hour] ?? 0),
    ),
    lines: sumOf(parts, part => part.lines),
    aiLines: sumOf(parts, part => part.aiLines),
    characters: sumOf(parts, part => part.characters),
  }
}

function findFiles(
  ids: number[],
  { fileOf, files: { values } }: CachedContexts,
  merged: Totals['merged'],
): Pick<Totals, 'files' | 'fileCount'> {
  const targets = new Set(merged.values())
  const firstByKey = new Map<string, number>()
  let fileCount = 0
  function firstLike(index: number): number {
    const { named_project_id: named = null, path = null } = values[index] ?? {}
    const project = merged.get(named) ?? named
    if (targets.has(project)) {
      const first = firstByKey.get(fileKey(project, path))
      if (first !== undefined) return first
      firstByKey.set(fileKey(project, path), index)
    }
    if (path !== null) fileCount++
    return index
  }

  const known = new Int32Array(values.length).fill(-1)
  const files = new Int32Array(ids.length)
  ids.forEach((id, row) => {
    const index = fileOf[id] ?? 0
    if (known[index] === -1) known[index] = firstLike(index)
    files[row] = known[index] ?? 0
  })
  return { files, fileCount }
}
