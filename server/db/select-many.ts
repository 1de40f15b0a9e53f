import { type RawBuilder, sql } from 'kysely'
import { isPostgres } from './database'
import type { Db } from './schema'

/**
 * Reads thousands of rows as arrays of `columns`, in no order. They leave the database as one JSON text,
 * because parsing that is several times faster than a driver building an object for each.
 */
export async function selectMany<Row extends unknown[]>(
  db: Db,
  columns: string[],
  from: RawBuilder<unknown>,
): Promise<Row[]> {
  const values = sql.raw(columns.join())
  const list = isPostgres(db)
    ? sql`cast(json_agg(json_build_array(${values})) as text)`
    : sql`json_group_array(json_array(${values}))`
  const { rows } = await sql<{ list: string | null }>`select ${list} as list ${from}`.execute(db)
  return JSON.parse(rows[0]?.list ?? '[]') as Row[]
}
