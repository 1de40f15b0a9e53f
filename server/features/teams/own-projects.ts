// What the sharing form tells a user about their own projects. No teammate sees any of it.
import type { ProjectChoices, SharingPreview } from '../../../src/shared/api/teams'
import { TEAM_LIST_MAX } from '../../../src/shared/team-limits'
import { readUser } from '../../core/accounts/users'
import { inByteOrder } from '../../platform/db/byte-order'
import type { Db } from '../../platform/db/schema'
import { fold } from '../../time/rule/names'
import { type Project, type Sharer, shownNames } from './sharing'
import { projectIdsWithTime } from './totals'

/** Most recently active first. Merged projects have no time of their own, so they are left out. */
async function projectsWithTime(db: Db, userId: number): Promise<(Project & { is_public: number })[]> {
  const ids = await projectIdsWithTime(db, userId)
  const rows = await db
    .selectFrom('projects')
    .select(['id', 'uuid', 'name', 'is_public'])
    .where('user_id', '=', userId)
    .orderBy('last_heartbeat_ms', 'desc')
    .orderBy(inByteOrder(db, 'key'))
    .execute()
  return rows.filter(row => ids.has(row.id))
}

export async function searchProjects(db: Db, userId: number, search: string): Promise<ProjectChoices> {
  const matches = (await projectsWithTime(db, userId)).filter(({ name }) => fold(name).includes(fold(search)))
  const projects = matches.slice(0, TEAM_LIST_MAX).map(({ uuid, name }) => ({ id: uuid, name }))
  return { projects, total: matches.length }
}

/** What the user's public profile shows, although their choices hide it from the team. */
export async function shownByProfileOnly(db: Db, sharer: Sharer): Promise<SharingPreview['publicProfile']> {
  const user = await readUser(db, sharer.userId)
  const shown = shownNames(sharer)
  const showsStats = user.is_public === 1 && user.show_stats === 1
  const projects = user.is_public ? await projectsWithTime(db, user.id) : []
  return {
    languages: showsStats && !sharer.languages,
    today: showsStats && sharer.delayed,
    agents: showsStats && user.show_agents === 1 && !sharer.agents,
    projects: projects
      .filter(project => project.is_public && !shown.has(project.id))
      .map(project => project.name),
  }
}
