import { randomUUID } from 'node:crypto'
import type { TeamProject } from '../../../src/shared/api/team-projects'
import type { ProjectQuestion } from '../../../src/shared/api/teams'
import { TEAM_PROJECTS_MAX } from '../../../src/shared/team-limits'
import type { Db } from '../../platform/db/schema'
import { ApiError, limitReached, notFound } from '../../platform/http/errors'
import { projectKey } from '../../time/rule/names'
import { createProjectFinder } from '../../time/timeline/projects'
import type { Membership } from './access'
import { readLinks, readTeamProjects } from './project-links'

/** Returns the new project's id. */
export async function addTeamProject(tx: Db, teamId: string, name: string): Promise<string> {
  if ((await readTeamProjects(tx, teamId)).length >= TEAM_PROJECTS_MAX) {
    throw limitReached(`The team has ${TEAM_PROJECTS_MAX} projects, which is the limit. Delete one first`)
  }
  const id = randomUUID()
  await tx
    .insertInto('team_project_names')
    .values({ id, team_id: teamId, name, key: await freeKey(tx, teamId, id, name) })
    .execute()
  return id
}

export async function renameTeamProject(tx: Db, teamId: string, id: string, name: string): Promise<void> {
  await tx
    .updateTable('team_project_names')
    .set({ name, key: await freeKey(tx, teamId, id, name) })
    .set(set => ({ version: set('version', '+', 1) }))
    .where('id', '=', id)
    .execute()
}

async function freeKey(tx: Db, teamId: string, id: string, name: string): Promise<string> {
  const key = projectKey(name)
  if ((await readTeamProjects(tx, teamId)).some(other => other.key === key && other.id !== id))
    throw new ApiError(409, 'conflict', 'The team already has a project of this name', { field: 'name' })
  return key
}

/** What a user is asked, on joining or later. A suggestion is for that user's eyes only. */
export async function readQuestions(db: Db, teamId: string, userId: number): Promise<ProjectQuestion[]> {
  const findOwn = await createProjectFinder(db, userId)
  return (await readTeamProjects(db, teamId)).map(({ id, name }) => {
    const own = findOwn(name)
    return { id, name, suggestion: own ? { id: own.uuid, name: own.name } : null }
  })
}

/** A team's projects as one member sees them. Nobody sees what another member's own projects are called. */
export async function listTeamProjects(db: Db, { team, userId }: Membership): Promise<TeamProject[]> {
  const isOwner = team.owner_id === userId
  const seen = db
    .selectFrom('team_members as m')
    .where('m.team_id', '=', team.id)
    .$if(!isOwner, own => own.where('m.user_id', '=', userId))
  const members = await seen
    .innerJoin('users as u', 'u.id', 'm.user_id')
    .select(['u.id', 'u.username'])
    .orderBy('m.id')
    .execute()
  const answers = await seen
    .innerJoin('team_project_answers as a', 'a.member_id', 'm.id')
    .select(['m.user_id', 'a.team_project_id'])
    .execute()
  const links = await readLinks(db, team.id, isOwner ? undefined : userId)
  const versions = new Map((await readTeamProjects(db, team.id)).map(({ id, version }) => [id, version]))

  return (await readQuestions(db, team.id, userId)).map(question => {
    const { id } = question
    const answered = new Set(answers.filter(row => row.team_project_id === id).map(row => row.user_id))
    const given = links.filter(link => link.teamProject.id === id)
    const own = given
      .filter(link => link.userId === userId)
      .map(({ project }) => ({ id: project.uuid, name: project.name }))
    const linked = new Set(given.map(link => link.userId))
    const usernames = (test: (userId: number) => boolean): string[] =>
      isOwner ? members.filter(member => test(member.id)).map(member => member.username) : []
    return {
      ...question,
      version: versions.get(id) ?? 0,
      answer: answered.has(userId) ? own : null,
      linked: usernames(each => linked.has(each)),
      unanswered: usernames(each => !answered.has(each)),
    }
  })
}

export async function findTeamProject(db: Db, membership: Membership, id: string): Promise<TeamProject> {
  const project = (await listTeamProjects(db, membership)).find(each => each.id === id)
  if (!project) throw notFound('Project')
  return project
}
