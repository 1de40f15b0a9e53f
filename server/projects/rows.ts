import { type RawBuilder, sql } from 'kysely'
import type { ProjectChange } from '../../src/shared/api/projects'
import { type Db, type Flag, toFlag } from '../db/schema'
import { notFound } from '../http/errors'

export interface ProjectRow {
  id: number
  uuid: string
  name: string
  description: string
  is_public: Flag
  first_ms: number
  last_ms: number
}

/** The projects that hold a heartbeat, most recently active first. */
export async function readProjectRows(db: Db, userId: number, uuid?: string): Promise<ProjectRow[]> {
  const { rows } = await sql<ProjectRow | { last_ms: null }>`
    select p.id, p.uuid, p.name, p.description, p.is_public,
      ${outerHeartbeat('asc')} as first_ms, ${outerHeartbeat('desc')} as last_ms
    from projects p
    where p.user_id = ${userId} ${uuid === undefined ? sql`` : sql`and p.uuid = ${uuid}`}`.execute(db)
  return rows
    .filter(row => row.last_ms !== null)
    .sort((a, b) => b.last_ms - a.last_ms || (a.name < b.name ? -1 : 1))
}

export async function findProjectRow(db: Db, userId: number, uuid: string): Promise<ProjectRow> {
  const [row] = await readProjectRows(db, userId, uuid)
  if (!row) throw notFound('Project')
  return row
}

/** Also of a project with no heartbeat left, so that a deletion that was interrupted can be completed. */
export async function findProjectId(db: Db, userId: number, uuid: string): Promise<number> {
  const { id } = await db
    .selectFrom('projects')
    .select('id')
    .where(where => where.and({ user_id: userId, uuid }))
    .executeTakeFirstOrThrow(() => notFound('Project'))
  return id
}

export async function changeProject(
  db: Db,
  userId: number,
  uuid: string,
  { description, isPublic }: ProjectChange,
): Promise<void> {
  if (description === undefined && isPublic === undefined) return
  await db
    .updateTable('projects')
    .set({ description, is_public: isPublic === undefined ? undefined : toFlag(isPublic) })
    .where(where => where.and({ user_id: userId, uuid }))
    .execute()
}

/**
 * The time of the first or last heartbeat of project `p`. Its own columns are only bounds, because a late
 * upload can move a placeholder to another project. Nearly always the first row that is looked at matches.
 */
function outerHeartbeat(direction: 'asc' | 'desc'): RawBuilder<number | null> {
  return sql`(
    select h.time_ms from heartbeats h
    where h.user_id = p.user_id and h.time_ms between p.first_heartbeat_ms and p.last_heartbeat_ms
      and (select c.project_id from contexts c where c.user_id = h.user_id and c.id = h.context_id) = p.id
    order by h.time_ms ${sql.raw(direction)} limit 1)`
}
