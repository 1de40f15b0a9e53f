import { type SelectQueryBuilder, sql } from 'kysely'

/** Counts the rows of a query that selects no columns yet. */
export async function countRows<Schema, Table extends keyof Schema>(
  query: SelectQueryBuilder<Schema, Table, object>,
): Promise<number> {
  const counting = query.select(sql`count(*)`.as('count')).$castTo<{ count: number }>()
  return (await counting.executeTakeFirstOrThrow()).count
}
