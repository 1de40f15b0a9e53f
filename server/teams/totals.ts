import { type RawBuilder, sql } from 'kysely'
import type { Day } from '../../src/shared/time'
import type { Db } from '../db/schema'
import type { DayRange } from '../stats/range'

/** The days of one user that may be read. */
export interface Window extends DayRange {
  userId: number
}

interface DayTime {
  user_id: number
  /** A JSON list of pairs of day and milliseconds, without its brackets. Cheaper than a row per day. */
  days: string | null
  added_ms: number | null
}

interface PartTime {
  user_id: number
  project_id: number
  language_key: string
  ms: number
}

/** The only source of a team's figures. It holds no files, branches, machines or hours, so none can leak. */
function rowsOf(userId: number): RawBuilder<unknown> {
  return sql`from project_days
    where user_id = ${userId} and duration_ms > 0
      and generation = (select generation from timelines where user_id = ${userId})`
}

/** One statement with a part per user, which then needs no sorting by user. `select` writes the rest of a part. */
async function readEach<Row>(
  db: Db,
  windows: Window[],
  select: (rows: RawBuilder<unknown>) => RawBuilder<unknown>,
): Promise<Row[]> {
  if (windows.length === 0) return []
  const parts = windows.map(
    ({ userId, start, end }) =>
      sql`select cast(${userId} as integer) as user_id,
      ${select(sql`${rowsOf(userId)} and day between ${start} and ${end}`)}`,
  )
  return (await sql<Row>`${sql.join(parts, sql` union all `)}`.execute(db)).rows
}

export function timePerDay(db: Db, windows: Window[]): Promise<DayTime[]> {
  return readEach(
    db,
    windows,
    rows =>
      sql`string_agg('[' || day || ',' || ms || ']', ',') as days, sum(added) as added_ms
      from (select day, sum(duration_ms) as ms, sum(added_ms) as added ${rows} group by day) as per_day`,
  )
}

export function timePerPart(db: Db, windows: Window[]): Promise<PartTime[]> {
  return readEach(
    db,
    windows,
    rows => sql`project_id, language_key, sum(duration_ms) as ms ${rows}
      group by project_id, language_key`,
  )
}

/** `Infinity` if there is no time at all. */
export async function firstDay(db: Db, windows: Window[]): Promise<Day> {
  const select = (rows: RawBuilder<unknown>): RawBuilder<unknown> =>
    sql`(select day ${rows} order by day limit 1) as day`
  const firsts = await readEach<{ day: Day | null }>(db, windows, select)
  return Math.min(...firsts.map(({ day }) => day ?? Infinity))
}

export async function projectIdsWithTime(db: Db, userId: number): Promise<Set<number>> {
  const { rows } = await sql<{ project_id: number }>`select distinct project_id ${rowsOf(userId)}`.execute(db)
  return new Set(rows.map(row => row.project_id))
}
