import type { DayTotalsTable } from '../db/schema'
import { type Columns, selectColumns } from '../db/select-columns'
import type { LabelSource } from './labels'
import type { DayRange } from './range'
import { selectedTotals, type Selection } from './selection'

/** What one context earned on one day, and what it is called. */
interface TotalRow
  extends
    Omit<LabelSource, 'language_key'>,
    Omit<DayTotalsTable, 'user_id' | 'generation' | 'context_id' | 'hours'> {
  /** Pairs of local hour and milliseconds. */
  hours: number[]
}

export interface Totals extends Columns<TotalRow> {
  /** Numbers each project and path from zero, so a project's time in no file has a number too. */
  place: number[]
  /** How many of those are files. */
  fileCount: number
}

export async function readTotals(selection: Selection, range: DayRange): Promise<Totals> {
  const columns = await selectColumns<TotalRow>(
    selection.tx,
    {
      day: 't.day',
      duration_ms: 't.duration_ms',
      lines_changed: 't.lines_changed',
      characters_typed: 't.characters_typed',
      ai_lines: 't.ai_lines',
      human_lines: 't.human_lines',
      hours: { json: 't.hours' },
      project_id: 'c.project_id',
      client_id: 'c.client_id',
      language: 'c.language',
      branch: 'c.branch',
      category: 'c.category',
      path: 'c.path',
    },
    selectedTotals(selection, range),
  )

  const placesByProject = new Map<number | null | undefined, Map<string | null, number>>()
  let [placeCount, fileCount] = [0, 0]
  const place = columns.path.map((path, row) => {
    let places = placesByProject.get(columns.project_id[row])
    if (!places) placesByProject.set(columns.project_id[row], (places = new Map<string | null, number>()))
    const known = places.get(path)
    if (known !== undefined) return known
    places.set(path, placeCount)
    if (path !== null) fileCount++
    return placeCount++
  })
  return { ...columns, place, fileCount }
}
