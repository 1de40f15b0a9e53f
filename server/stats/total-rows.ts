import { isPostgres } from '../db/database'
import type { DayTotalsTable } from '../db/schema'
import { selectMany } from '../db/select-many'
import type { LabelSource } from './labels'
import type { DayRange } from './range'
import { selectedTotals, type Selection } from './selection'

/** What one context earned on one day, and what it is called. */
export interface TotalRow
  extends LabelSource, Omit<DayTotalsTable, 'user_id' | 'generation' | 'context_id' | 'hours'> {
  /** Pairs of local hour and milliseconds. */
  hours: number[]
}

type Name = string | null
type Values = [
  number,
  number,
  number,
  number,
  number,
  number,
  number[],
  number,
  number,
  string,
  Name,
  Name,
  string,
  Name,
]

export async function readTotalRows(selection: Selection, range: DayRange): Promise<TotalRow[]> {
  const hours = isPostgres(selection.tx) ? 'cast(t.hours as json)' : 'json(t.hours)'
  const columns = [
    `t.day, t.duration_ms, t.lines_changed, t.characters_typed, t.ai_lines, t.human_lines, ${hours}`,
    'c.project_id, c.client_id, c.language_key, c.language, c.branch, c.category, c.path',
  ]
  const rows = await selectMany<Values>(selection.tx, columns, selectedTotals(selection, range))
  return rows.map(row => ({
    day: row[0],
    duration_ms: row[1],
    lines_changed: row[2],
    characters_typed: row[3],
    ai_lines: row[4],
    human_lines: row[5],
    hours: row[6],
    project_id: row[7],
    client_id: row[8],
    language_key: row[9],
    language: row[10],
    branch: row[11],
    category: row[12],
    path: row[13],
  }))
}
