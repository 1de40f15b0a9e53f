import { randomUUID } from 'node:crypto'
import { sql } from 'kysely'
import { inChunks } from '../db/database'
import type { Db, ProjectsTable } from '../db/schema'
import { upsert } from '../db/upsert'
import type { Heartbeat } from '../time-rule/heartbeat'
import { fold, projectName } from '../time-rule/names'
import type { Timeline } from './timeline'

type Sighting = Pick<ProjectsTable, 'name' | 'first_heartbeat_ms' | 'last_heartbeat_ms'>

export function projectKey(sent: string | null): string {
  return fold(projectName(sent))
}

/** Records the projects of these heartbeats, and returns their ids by key. */
export async function noteProjects(
  tx: Db,
  timeline: Timeline,
  heartbeats: Heartbeat[],
): Promise<Map<string, number>> {
  const sightings = new Map<string, Sighting>()
  for (const { context, timeMs } of heartbeats) {
    if (!context) continue
    const key = projectKey(context.project)
    const sighting = {
      name: projectName(context.project),
      first_heartbeat_ms: timeMs,
      last_heartbeat_ms: timeMs,
    }
    sightings.set(key, combine(sighting, sightings.get(key)))
  }

  const ids = new Map<string, number>()
  for (const chunk of inChunks([...sightings])) {
    const keys = chunk.map(([key]) => key)
    const stored = await tx
      .selectFrom('projects')
      .select(['id', 'uuid', 'key', 'name', 'first_heartbeat_ms', 'last_heartbeat_ms'])
      .where('user_id', '=', timeline.userId)
      .where('key', 'in', keys)
      .execute()
    const rows = chunk.map(([key, sighting]) => {
      const known = stored.find(project => project.key === key)
      const { id, uuid } = known ?? { id: ++timeline.lastId, uuid: randomUUID() }
      ids.set(key, id)
      return { user_id: timeline.userId, id, uuid, key, ...combine(sighting, known) }
    })
    await upsert(tx, 'projects', ['user_id', 'id'], rows)
  }
  return ids
}

export async function forgetUnusedProjects(tx: Db, userId: number): Promise<void> {
  await sql`
    delete from projects where user_id = ${userId} and id not in (
      select project_id from contexts where user_id = ${userId} and project_id is not null)`.execute(tx)
}

/** The earliest heartbeat spells the name, so the order of arrival does not. */
function combine(a: Sighting, b: Sighting = a): Sighting {
  const isFirst =
    a.first_heartbeat_ms === b.first_heartbeat_ms
      ? a.name < b.name
      : a.first_heartbeat_ms < b.first_heartbeat_ms
  const { name, first_heartbeat_ms } = isFirst ? a : b
  return { name, first_heartbeat_ms, last_heartbeat_ms: Math.max(a.last_heartbeat_ms, b.last_heartbeat_ms) }
}

/** The project that a name stands for today, after any merges. */
export function findProject(
  db: Db,
  userId: number,
  name: string,
): Promise<Pick<ProjectsTable, 'id' | 'uuid' | 'name'> | undefined> {
  return db
    .selectFrom('projects')
    .select(['id', 'uuid', 'name'])
    .where(where => where.and({ user_id: userId, key: projectKey(name) }))
    .executeTakeFirst()
}
