import { ImportError } from '../records'
import { parseRow } from './csv-rows'
import { LINE_BREAK } from './lines'
import { COUNT_FIELDS } from './unknowns'

export const NAME_COLUMNS = [
  'entity',
  'type',
  'category',
  'project',
  'branch',
  'language',
  'ai_session',
] as const
const COLUMNS = [
  ...NAME_COLUMNS,
  ...COUNT_FIELDS,
  'time',
  'is_write',
  'machine_name_id',
  'user_agent_id',
] as const

export type Column = (typeof COLUMNS)[number]

export interface Header {
  columns: Map<Column, number>
  /** The number of columns, up to the last one with a name. */
  width: number
}

const REQUIRED: Column[] = ['entity', 'time']
const DELIMITERS = [',', ';', '\t', '|']

/** A header with this many known columns is recognised even if a required one is missing. */
const RECOGNISABLE_COLUMNS = 5
const HEADER_MAX_CHARACTERS = 4096

const BY_LETTERS = new Map<string, Column>([
  ...COLUMNS.map(column => [lettersOf(column), column] as const),
  ['machine', 'machine_name_id'],
  ['machinename', 'machine_name_id'],
  ['useragent', 'user_agent_id'],
])

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[^\p{L}\d]/gu, '')
}

/** Looks past any titles and notes above the header. */
export function findHeader(head: string): { line: number; delimiter: string } | undefined {
  for (const [index, text] of head.split(LINE_BREAK).entries()) {
    if (text.length > HEADER_MAX_CHARACTERS || !/entity|time/i.test(text)) continue
    const delimiter = DELIMITERS.find(candidate => {
      const cells = parseRow(text, candidate)
      return Array.isArray(cells) && isHeader(cells)
    })
    if (delimiter) return { line: index + 1, delimiter }
  }
  return undefined
}

export function isHeader(cells: string[]): boolean {
  if (cells.length > HEADER_MAX_CHARACTERS) return false
  const known = new Set(cells.map(cell => BY_LETTERS.get(lettersOf(cell))).filter(Boolean))
  return REQUIRED.every(column => known.has(column)) || known.size >= RECOGNISABLE_COLUMNS
}

export function readHeader(cells: string[], line: number): Header {
  const columns = new Map<Column, number>()
  for (const [index, cell] of cells.entries()) {
    const column = BY_LETTERS.get(lettersOf(cell))
    if (!column) continue
    if (columns.has(column))
      throw new ImportError(
        'file_columns',
        `The header on line ${line} has two columns for "${column}". Remove one of them.`,
      )
    columns.set(column, index)
  }
  const missing = REQUIRED.find(column => !columns.has(column))
  if (missing)
    throw new ImportError(
      'file_columns',
      `The header on line ${line} has no column "${missing}", which every heartbeat needs.`,
    )
  return { columns, width: cells.findLastIndex(cell => cell.trim() !== '') + 1 }
}
