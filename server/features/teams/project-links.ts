import { inByteOrder } from '../../platform/db/byte-order'
import type { Db } from '../../platform/db/schema'

export interface TeamProjectLinks {
  id: string
  name: string
  /** Those who have linked a project, oldest member first. The ids are after merges. */
  members: { userId: number; projectIds: number[] }[]
}

/** Says that one of a member's projects, after merges, is a certain project of the team. */
export interface Link {
  teamProject: { id: string; name: string }
  userId: number
  project: { id: number; uuid: string; name: string }
}

export interface TeamProjectRow {
  id: string
  name: string
  key: string
  version: number
}

/** Sorted by name. */
export function readTeamProjects(db: Db, teamId: string): Promise<TeamProjectRow[]> {
  return db
    .selectFrom('team_project_names')
    .select(['id', 'name', 'key', 'version'])
    .where('team_id', '=', teamId)
    .orderBy(inByteOrder(db, 'key'))
    .execute()
}

/** All of a team's projects, by name. No project of a member is in two of them. */
export async function readTeamProjectLinks(db: Db, teamId: string): Promise<TeamProjectLinks[]> {
  const members = new Map<string, Map<number, number[]>>()
  for (const { teamProject, userId, project } of await readLinks(db, teamId)) {
    const byUser = members.get(teamProject.id) ?? new Map<number, number[]>()
    members.set(teamProject.id, byUser.set(userId, [...(byUser.get(userId) ?? []), project.id]))
  }
  return (await readTeamProjects(db, teamId)).map(({ id, name }) => ({
    id,
    name,
    members: [...(members.get(id) ?? [])].map(([userId, projectIds]) => ({ userId, projectIds })),
  }))
}

/**
 * The links of a team's members, or only of the member with `userId`. A link is ignored while its project is merged,
 * because the member has said nothing about the other project.
 */
export async function readLinks(db: Db, teamId: string, userId?: number): Promise<Link[]> {
  const rows = await db
    .selectFrom('team_members as m')
    .innerJoin('team_project_links as l', 'l.member_id', 'm.id')
    .innerJoin('team_project_names as n', 'n.id', 'l.team_project_id')
    .innerJoin('projects as p', join =>
      join.onRef('p.user_id', '=', 'l.user_id').onRef('p.id', '=', 'l.project_id'),
    )
    .select(['l.team_project_id', 'n.name as teamName', 'l.user_id', 'p.id', 'p.uuid', 'p.name'])
    .where('p.merged_into', 'is', null)
    .where('m.team_id', '=', teamId)
    .$if(userId !== undefined, one => one.where('m.user_id', '=', Number(userId)))
    .orderBy('m.id')
    .orderBy('l.project_id')
    .execute()
  return rows.map(({ team_project_id, teamName, user_id, ...project }) => ({
    teamProject: { id: team_project_id, name: teamName },
    userId: user_id,
    project,
  }))
}
