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
  const { rows } = await sql<ProjectRow & { is_exact: Flag }>`
    select p.id, p.uuid, p.name, p.description, p.is_public,
      p.first_heartbeat_ms as first_ms, p.last_heartbeat_ms as last_ms,
      case when ${hasHeartbeatAt('p.first_heartbeat_ms')} and ${hasHeartbeatAt('p.last_heartbeat_ms')}
        then 1 else 0 end as is_exact
    from projects p
    where p.user_id = ${userId} ${uuid === undefined ? sql`` : sql`and p.uuid = ${uuid}`}`.execute(db)

  const projects: ProjectRow[] = []
  for (const row of rows) {
    const project = row.is_exact ? row : await narrow(db, userId, row)
    if (project) projects.push(project)
  }
  return projects.sort((a, b) => b.last_ms - a.last_ms || (a.name < b.name ? -1 : 1))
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

function hasHeartbeatAt(column: string): RawBuilder<boolean> {
  return sql`exists (
    select 1 from heartbeats h
    where h.user_id = p.user_id and h.time_ms = ${sql.ref(column)}
      and (select c.project_id from contexts c where c.user_id = h.user_id and c.id = h.context_id) = p.id)`
}

/**
 * A late upload can move a placeholder to another project, and the stored first and last heartbeat of the
 * one that it left are then only bounds. Finds the real ones, or null if no heartbeat is left.
 */
async function narrow(db: Db, userId: number, project: ProjectRow): Promise<ProjectRow | null> {
  const contexts = await db
    .selectFrom('contexts')
    .select('id')
    .where(where => where.and({ user_id: userId, project_id: project.id }))
    .execute()
  if (contexts.length === 0) return null

  const heartbeats = db
    .selectFrom('heartbeats')
    .select('time_ms')
    .where('user_id', '=', userId)
    .where(where => where.between('time_ms', project.first_ms, project.last_ms))
    // Written out, as there can be more ids than a statement may bind.
    .where(sql<boolean>`context_id in (${sql.join(contexts.map(({ id }) => sql.lit(id)))})`)
    .limit(1)
  const last = await heartbeats.orderBy('time_ms', 'desc').executeTakeFirst()
  const first = last && (await heartbeats.orderBy('time_ms', 'asc').executeTakeFirst())
  return first ? { ...project, first_ms: first.time_ms, last_ms: last.time_ms } : null
}
