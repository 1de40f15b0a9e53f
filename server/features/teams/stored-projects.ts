// A member's projects are in `team_projects` if they are shared by name, and in `team_project_links` if they are linked.
import { sql } from 'kysely'
import { locked } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { projectKey } from '../../time/rule/names'
import { projectIdOf } from '../../time/timeline/projects'
import type { Membership } from './access'

/** A member's projects in one of the tables, including those that have been merged since. */
export function readStoredProjects(
  db: Db,
  table: 'team_projects' | 'team_project_links',
  { userId, memberId }: Membership,
): Promise<{ id: number; merged_into: number | null }[]> {
  return db
    .selectFrom('projects')
    .select(['id', 'merged_into'])
    .where('user_id', '=', userId)
    .where('id', 'in', db.selectFrom(table).select('project_id').where('member_id', '=', memberId))
    .execute()
}

/**
 * Keeps a shared project shared under its new name. Call this only after a merge into a new name, which holds
 * no other time. The old entry stays for an undo, until the member stops sharing the new name.
 */
export async function shareRenamed(tx: Db, userId: number, from: string, into: string): Promise<void> {
  // The lock stops this from re-adding a project that a concurrent save has just unshared.
  await locked(tx, tx.selectFrom('team_members').select('id').where('user_id', '=', userId)).execute()
  const oldId = tx
    .selectFrom('projects')
    .select('id')
    .where(where => where.and({ user_id: userId, key: projectKey(from) }))
  const kept = {
    team_projects: 'member_id, user_id',
    team_project_links: 'member_id, user_id, team_project_id',
  }
  for (const [table, columns] of Object.entries(kept)) {
    await sql`
      insert into ${sql.table(table)} (${sql.raw(columns)}, project_id)
      select ${sql.raw(columns)}, ${projectIdOf(userId, into)} from ${sql.table(table)}
      where user_id = ${userId} and project_id = ${oldId}`.execute(tx)
  }
}

/** Ends the links of erased projects, also of one that new work keeps alive under the same name. */
export async function unlinkErased(tx: Db, userId: number, keys: Set<string>): Promise<void> {
  const erased = tx
    .selectFrom('projects')
    .select('id')
    .where('user_id', '=', userId)
    .where('key', 'in', [...keys])
  for (const table of ['team_project_links', 'team_projects'] as const)
    await tx.deleteFrom(table).where('user_id', '=', userId).where('project_id', 'in', erased).execute()
}
