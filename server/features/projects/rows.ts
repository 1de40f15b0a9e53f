import { type RawBuilder, sql } from 'kysely'
import type { ProjectChange } from '../../../src/shared/api/projects'
import { type Db, type Flag, toFlag } from '../../platform/db/schema'
import { notFound } from '../../platform/http/errors'

export interface ProjectRow {
  id: number
  uuid: string
  name: string
  description: string
  is_public: Flag
  version: number
  first_ms: number
  last_ms: number
}

type Bounds = Pick<ProjectRow, 'first_ms' | 'last_ms'>

/** The projects that hold a heartbeat, or time that was moved or added, most recently active first. */
export async function readProjectRows(db: Db, userId: number, uuid?: string): Promise<ProjectRow[]> {
  const { rows } = await sql<ProjectRow & { is_exact: Flag }>`
    select p.id, p.uuid, p.name, p.description, p.is_public, p.version, bounds.first_ms, bounds.last_ms,
      case when ${hasHeartbeatAt('bounds.first_ms')} and ${hasHeartbeatAt('bounds.last_ms')}
        then 1 else 0 end as is_exact
    from (
      select coalesce(merged_into, id) as id, min(first_heartbeat_ms) as first_ms, max(last_heartbeat_ms) as last_ms
      from projects where user_id = ${userId} group by coalesce(merged_into, id)
    ) bounds cross join projects p
    where p.user_id = ${userId} and p.id = bounds.id ${uuid === undefined ? sql`` : sql`and p.uuid = ${uuid}`}`.execute(
    db,
  )
  const corrected = await readCorrectedBounds(db, userId)

  const projects: ProjectRow[] = []
  for (const row of rows) {
    const known = [row.is_exact ? row : await narrow(db, userId, row), corrected.get(row.id)].filter(
      each => !!each,
    )
    if (known.length === 0) continue
    const first_ms = Math.min(...known.map(bounds => bounds.first_ms))
    projects.push({ ...row, first_ms, last_ms: Math.max(...known.map(bounds => bounds.last_ms)) })
  }
  return projects.sort((a, b) => b.last_ms - a.last_ms || (a.name < b.name ? -1 : 1))
}

export async function findProjectRow(db: Db, userId: number, uuid: string): Promise<ProjectRow> {
  const [row] = await readProjectRows(db, userId, uuid)
  if (!row) throw notFound('Project')
  return row
}

/** Also finds a project with no heartbeats left, so that an interrupted deletion can be completed. */
export async function findProjectId(db: Db, userId: number, uuid: string): Promise<number> {
  const { id } = await db
    .selectFrom('projects')
    .select('id')
    .where(where => where.and({ user_id: userId, uuid }))
    .where('merged_into', 'is', null)
    .executeTakeFirstOrThrow(() => notFound('Project'))
  return id
}

export async function changeProject(
  db: Db,
  userId: number,
  uuid: string,
  { description, isPublic, customerId, labels, color }: ProjectChange,
): Promise<void> {
  if ([description, isPublic, customerId, labels, color].every(value => value === undefined)) return
  await db
    .updateTable('projects')
    .set({ description, is_public: isPublic === undefined ? undefined : toFlag(isPublic) })
    .set(set => ({ version: set('version', '+', 1) }))
    .where(where => where.and({ user_id: userId, uuid }))
    .execute()
}

async function readCorrectedBounds(db: Db, userId: number): Promise<Map<number, Bounds>> {
  const { rows } = await sql<Bounds & { id: number }>`
    select id, min(start_ms) as first_ms, max(end_ms) as last_ms from (
      select c.project_id as id, k.start_ms, k.end_ms from contexts c cross join corrections k
      where c.user_id = ${userId} and c.correction_id is not null
        and k.user_id = c.user_id and k.id = coalesce(c.moved_by, c.correction_id)
      union all
      select coalesce(p.merged_into, p.id), k.start_ms, k.end_ms from corrections k cross join projects p
      where k.user_id = ${userId} and k.agent_session is not null and p.user_id = k.user_id and p.key = k.project_key
    ) corrected group by id`.execute(db)
  return new Map(rows.map(row => [row.id, row]))
}

function hasHeartbeatAt(column: string): RawBuilder<boolean> {
  return sql`exists (
    select 1 from heartbeats h
    where h.user_id = p.user_id and h.time_ms = ${sql.ref(column)}
      and (select c.project_id from contexts c where c.user_id = h.user_id and c.id = h.context_id) = p.id)`
}

/**
 * Finds a project's real first and last heartbeat, or null if it has none. The stored times can be too wide,
 * because a late upload can move a placeholder heartbeat to another project.
 */
async function narrow(db: Db, userId: number, project: ProjectRow): Promise<Bounds | null> {
  const contexts = await db
    .selectFrom('contexts')
    .select('id')
    .where(where => where.and({ user_id: userId, project_id: project.id }))
    .where('correction_id', 'is', null)
    .execute()
  if (contexts.length === 0) return null

  const heartbeats = db
    .selectFrom('heartbeats')
    .select('time_ms')
    .where('user_id', '=', userId)
    .where(where => where.between('time_ms', project.first_ms, project.last_ms))
    // The ids are inlined, because there can be more than a statement may bind.
    .where(sql<boolean>`context_id in (${sql.join(contexts.map(({ id }) => sql.lit(id)))})`)
    .limit(1)
  const last = await heartbeats.orderBy('time_ms', 'desc').executeTakeFirst()
  const first = last && (await heartbeats.orderBy('time_ms', 'asc').executeTakeFirst())
  return first ? { first_ms: first.time_ms, last_ms: last.time_ms } : null
}
