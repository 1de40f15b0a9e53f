import { CompiledQuery, type Insertable } from 'kysely'
import { inChunks, isPostgres } from './database'
import type { Db, Tables } from './schema'

/**
 * Inserts rows that all have the same columns. Where a primary key is taken, those columns are overwritten,
 * or added to if `adding` names them.
 * The SQL is written out because this is the ingest path, and a query builder visits every value twice.
 */
export async function upsert<Table extends keyof Tables>(
  tx: Db,
  table: Table,
  primaryKey: (keyof Tables[Table] & string)[],
  rows: Insertable<Tables[Table]>[],
  { adding = [] }: { adding?: (keyof Tables[Table] & string)[] } = {},
): Promise<void> {
  const [key, sums]: [string[], string[]] = [primaryKey, adding]
  const columns = Object.keys(rows[0] ?? {})
  const updates = columns
    .filter(column => !key.includes(column))
    .map(
      column =>
        `"${column}" = ${sums.includes(column) ? `"${table}"."${column}" + ` : ''}excluded."${column}"`,
    )
  const isNumbered = isPostgres(tx)

  for (const chunk of inChunks(rows as Record<string, unknown>[])) {
    const values: unknown[] = []
    const bind = (value: unknown): string => (values.push(value), isNumbered ? `$${values.length}` : '?')
    const tuples = chunk.map(row => `(${columns.map(column => bind(row[column])).join()})`)
    const statement = `insert into "${table}" ("${columns.join('","')}") values ${tuples.join()}
      on conflict ("${key.join('","')}") do update set ${updates.join()}`
    await tx.executeQuery(CompiledQuery.raw(statement, values))
  }
}
