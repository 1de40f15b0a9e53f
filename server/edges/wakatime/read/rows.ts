import { type RawBuilder, sql } from 'kysely'
import type { Day } from '../../../../src/shared/time'
import type { DayRange } from '../../../core/stats/range'
import { selectedTotals, type Selection } from '../../../core/stats/selection'
import type { Interval } from '../../../time/rule/corrections'
import { addTo } from '../../../time/rule/measure'
import { entityName } from '../../../time/rule/names'
import { localDay, startOfDay } from '../../../time/rule/zone'
import { loadCorrectionRows, toTimeCorrection } from '../../../time/timeline/correction-rows'
import { createLabeller, LABEL_COLUMNS, type Labels, type LabelSource } from '../../../time/timeline/labels'
import { readOwnTime } from '../../../time/timeline/own-time'
import type { ContextsTable } from '../../../time/timeline/tables'
import { openForReading } from '../../../time/timeline/timeline'
import type { Lists, Times } from '../shapes'
import type { Period } from './periods'

type Context = LabelSource & Pick<ContextsTable, 'entity' | 'type' | 'dependencies'>
type Unnamed = Context & { day: Day; duration_ms: number }

/** The time of one context on one day of a period. */
export type Row = Unnamed & Pick<Labels, 'names'>

export type AllTimes = Record<keyof Lists | 'branches' | 'entities', Times>

function contextColumns(): RawBuilder<unknown> {
  return sql.join([...LABEL_COLUMNS, 'entity', 'type', 'dependencies'].map(column => sql.ref(`c.${column}`)))
}

/**
 * Whole days of the account come from the stored totals. Any other day or part of one is measured afresh,
 * because the totals are cut only at the account's own hours. Call this in a snapshot.
 */
export async function readRows(selection: Selection, period: Period): Promise<Row[]> {
  const { range, calendar, within } = period
  const stored = calendar ? null : within ? { start: range.start + 1, end: range.end - 1 } : range
  const parts: Unnamed[][] = []
  if (stored) {
    const query = sql<Unnamed>`select t.day, t.duration_ms, ${contextColumns()} ${selectedTotals(selection, stored)}`
    parts.push((await query.execute(selection.tx)).rows)
  }
  for (const part of unstoredParts(range, stored))
    parts.push(await measure(selection, { ...period, range: part }))
  const rows = parts.flat()
  const label = await createLabeller(selection.tx, selection.timeline.userId, rows)
  return rows.map(row => ({ ...row, names: label(row).names }))
}

function unstoredParts(range: DayRange, stored: DayRange | null): DayRange[] {
  if (stored === range) return []
  if (!stored || stored.start > stored.end) return [range]
  return [range.start, range.end].map(day => ({ start: day, end: day }))
}

/** The stored totals around the days say which contexts the filters choose, so both ways filter alike. */
async function measure(selection: Selection, period: Period): Promise<Unnamed[]> {
  const { tx, timeline } = selection
  const { range, within, calendar = timeline.active } = period
  const intervalOf = ({ start, end }: DayRange): Interval => ({
    startMs: Math.max(startOfDay(calendar, start), within?.startMs ?? -Infinity),
    endMs: Math.min(startOfDay(calendar, end + 1), within?.endMs ?? Infinity),
  })
  const whole = intervalOf(range)
  const around = {
    start: localDay(timeline.active, whole.startMs),
    end: localDay(timeline.active, whole.endMs),
  }
  const found = await sql<Context & { key: string }>`
    select distinct c.key, ${contextColumns()} ${selectedTotals(selection, around)}`.execute(tx)
  const chosen = new Map(found.rows.map(row => [row.key, row]))
  if (chosen.size === 0) return []

  const open = openForReading(tx, timeline)
  const rows: Unnamed[] = []
  for (let day = range.start; day <= range.end; day++) {
    const interval = intervalOf({ start: day, end: day })
    const corrections = (await loadCorrectionRows(open, interval)).flatMap(toTimeCorrection)
    const times = new Map<string, number>()
    for (const { context, startMs, endMs } of await readOwnTime(open, interval, corrections))
      addTo(times, context.key, endMs - startMs)
    for (const [key, duration_ms] of times) {
      const context = chosen.get(key)
      if (context) rows.push({ ...context, day, duration_ms })
    }
  }
  return rows
}

export function sumBy<Key>(rows: Row[], keysOf: (row: Row) => Iterable<Key>): [Key, number][] {
  const times = new Map<Key, number>()
  for (const row of rows) for (const key of keysOf(row)) addTo(times, key, row.duration_ms)
  return [...times]
}

export function timesOfRows(rows: Row[]): AllTimes {
  return {
    categories: sumBy(rows, row => [row.names.category]),
    projects: sumBy(rows, row => [row.names.project]),
    languages: sumBy(rows, row => [row.names.language]),
    editors: sumBy(rows, row => [row.names.editor]),
    operating_systems: sumBy(rows, row => [row.names.operatingSystem]),
    machines: sumBy(rows, row => [row.names.machine]),
    dependencies: sumBy(rows, row => new Set(JSON.parse(row.dependencies ?? '[]') as string[])),
    branches: sumBy(rows, row => [row.names.branch]),
    entities: sumBy(rows, row => [entityName(row)]),
  }
}
