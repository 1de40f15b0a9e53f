// Card links and review links each let anyone who has their token read a part of one user's data.
import { sql } from 'kysely'
import type { Db, Tables } from '../../platform/db/schema'

type LinkTable = 'card_links' | 'review_links'

/** Finds nothing while the link's owner is suspended. */
export async function findShareLink<Table extends LinkTable>(
  db: Db,
  table: Table,
  token: string,
): Promise<Tables[Table] | undefined> {
  const { rows } = await sql<Tables[Table]>`
    select link.* from ${sql.table(table)} link join users on users.id = link.user_id
    where link.token = ${token} and users.suspended_ms is null`.execute(db)
  return rows[0]
}

/** Newest first. */
export async function listShareLinks<Table extends LinkTable>(
  db: Db,
  table: Table,
  userId: number,
): Promise<Tables[Table][]> {
  const query = sql<
    Tables[Table]
  >`select * from ${sql.table(table)} where user_id = ${userId} order by created_ms desc, id`
  return (await query.execute(db)).rows
}

/** Revokes one of a user's links, or all of them without an `id`. Returns the ids of those that it revoked. */
export async function revokeShareLinks(
  db: Db,
  table: LinkTable,
  which: { user_id: number; id?: string },
): Promise<string[]> {
  const rows = await db
    .deleteFrom(table)
    .where(where => where.and(which))
    .returning('id')
    .execute()
  return rows.map(({ id }) => id)
}
