import type { Adjustment } from '../../../features/heartbeats/field-reader'
import { makeSender } from '../../../time/senders/sender'
import type { ImportRecord } from '../records'
import { OPEN_QUOTE, type Row, RowSplitter } from './csv-rows'
import { BadValue, cutOff, unreadable } from './problems'
import type { Reader } from './reader'
import { realName, rememberSenders } from './senders'
import { COUNT_FIELDS, dropUnknowns } from './unknowns'
import { readCount, readTime, readTruth } from './values'
import { type Column, type Header, isHeader, NAME_COLUMNS, readHeader } from './wakapi-header'

/** Wakapi's default. The file does not hold the user's own timeout. */
const DEFAULT_TIMEOUT_MINUTES = 10

const FORMULA_ERROR = /^(#(NAME\?|REF!|VALUE!|DIV\/0!|NUM!|ERROR!)|Err:5\d\d)$/

export class WakapiCsv implements Reader {
  private readonly rows: RowSplitter
  private header: Header | undefined
  private readonly senderOf = rememberSenders((userAgent: string, machine: string) =>
    makeSender(realName(userAgent), realName(machine)),
  )

  constructor(delimiter: string, headerLine: number) {
    this.rows = new RowSplitter(delimiter, headerLine)
  }

  read(text: string): Iterable<ImportRecord> {
    return this.readRows(this.rows.read(text))
  }

  end(): Iterable<ImportRecord> {
    return this.readRows(this.rows.end())
  }

  private *readRows(rows: Iterable<Row>): Generator<ImportRecord> {
    for (const row of rows) {
      const record = this.readRow(row)
      if (record) yield record
    }
  }

  private readRow({ line, cells, isLast }: Row): ImportRecord | undefined {
    const place = `line ${line}`
    if (cells instanceof BadValue) {
      if (isLast && cells.reason === OPEN_QUOTE) throw cutOff(`in the middle of ${place}`)
      return cells.at(place)
    }
    const filled = cells.findLastIndex(cell => cell.trim() !== '' && cell !== '\x1a') + 1
    if (filled === 0) return undefined
    if (!this.header) {
      this.header = readHeader(cells, line)
      return { kind: 'source', source: 'wakapi', rules: { idleTimeoutMinutes: DEFAULT_TIMEOUT_MINUTES } }
    }

    const { width } = this.header
    const fits = cells.length >= width && filled <= width
    const record = fits ? this.heartbeat(cells, this.header, place) : undefined
    if (record?.kind === 'heartbeat') return record
    // Files that were joined have a header each.
    if (isHeader(cells)) {
      this.header = readHeader(cells, line)
      return undefined
    }
    if (isLast && cells.length < width) throw cutOff(`in the middle of ${place}`)
    return record ?? unreadable(`has ${filled > width ? 'more' : 'fewer'} cells than the header`, place)
  }

  private heartbeat(cells: string[], { columns }: Header, place: string): ImportRecord {
    const cell = (column: Column): string => cells[columns.get(column) ?? cells.length] ?? ''
    const time = readTime(cell('time'))
    if (time instanceof BadValue) return time.at(place)
    const item: Record<string, unknown> = { time }
    const adjustments: Adjustment[] = []
    // As with plugins, only a bad time or entity costs the row.
    const set = (column: Column, value: unknown): void => {
      if (!(value instanceof BadValue)) item[column] = value
      else
        adjustments.push({
          field: column,
          outcome: 'dropped',
          reason: value.reason.replace(`${column} `, ''),
        })
    }
    const entity = readName(cell('entity'), 'entity')
    if (entity instanceof BadValue) return entity.at(place)
    set('is_write', readTruth(cell('is_write')))
    for (const column of NAME_COLUMNS) set(column, readName(cell(column), column))
    for (const column of COUNT_FIELDS) if (columns.has(column)) set(column, readCount(cell(column), column))
    dropUnknowns(item)
    const sender = this.senderOf(cell('user_agent_id'), cell('machine_name_id'))
    return { kind: 'heartbeat', item, sender, isWholeSecond: Number.isInteger(time), place, adjustments }
  }
}

function readName(cell: string, column: Column): string | BadValue {
  const name = cell.trim()
  return FORMULA_ERROR.test(name)
    ? new BadValue(`${column} was lost in a spreadsheet: import the file as it was downloaded`, name)
    : name
}
