import type { AnswerForm, Sharing } from '../../../src/shared/api/teams'
import type { Db } from '../../platform/db/schema'
import { ApiError, invalidInput } from '../../platform/http/errors'
import type { Membership } from './access'
import { type Link, readLinks, readTeamProjects } from './project-links'
import { readStoredProjects } from './stored-projects'

/** Which of a member's projects they have linked to each team project that they answered for. Sorted by name. */
export async function readAnswers(db: Db, teamId: string, userId: number): Promise<Sharing['answers']> {
  const answered = await db
    .selectFrom('team_members as m')
    .innerJoin('team_project_answers as a', 'a.member_id', 'm.id')
    .select('a.team_project_id')
    .where(where => where.and({ 'm.team_id': teamId, 'm.user_id': userId }))
    .execute()
  if (answered.length === 0) return []
  const links = await readLinks(db, teamId, userId)
  return (await readTeamProjects(db, teamId))
    .filter(({ id }) => answered.some(row => row.team_project_id === id))
    .map(({ id, name }) => ({
      id,
      name,
      projects: links
        .filter(link => link.teamProject.id === id)
        .map(({ project }) => ({ id: project.uuid, name: project.name })),
    }))
}

/** The links that some answers ask for, by the id of the user's own project after merges. */
export async function toLinks(
  db: Db,
  userId: number,
  answers: (AnswerForm & { name: string })[],
): Promise<Map<number, Link>> {
  const links = new Map<number, Link>()
  if (answers.length === 0) return links
  const rows = await db
    .selectFrom('projects')
    .select(['id', 'uuid', 'name', 'merged_into'])
    .where('user_id', '=', userId)
    .execute()
  const byId = new Map(rows.map(({ id, uuid, name }) => [id, { id, uuid, name }]))
  const byUuid = new Map(rows.map(row => [row.uuid, byId.get(row.merged_into ?? row.id)]))
  for (const { projects, ...teamProject } of answers) {
    for (const uuid of projects) {
      const project = byUuid.get(uuid)
      if (!project) throw invalidInput('projects', 'One of these projects does not exist')
      const earlier = links.get(project.id)
      if (earlier && earlier.teamProject.id !== teamProject.id) throw alreadyLinked(earlier)
      links.set(project.id, { teamProject, userId, project })
    }
  }
  return links
}

function alreadyLinked({ project, teamProject }: Link): ApiError {
  const message = `Your project "${project.name}" is already the team's "${teamProject.name}", and can be only one`
  return new ApiError(409, 'conflict', message, { field: 'projects' })
}

/** Replaces a member's answers for some of the team's projects. Needs the team's lock. */
export async function saveAnswers(tx: Db, membership: Membership, answers: AnswerForm[]): Promise<void> {
  if (answers.length === 0) return
  const { team, userId, memberId } = membership
  const names = new Map((await readTeamProjects(tx, team.id)).map(({ id, name }) => [id, name]))
  const named = answers.map(answer => {
    const name = names.get(answer.id)
    if (name === undefined) throw invalidInput('answers', "One of these is no longer a project of the team's")
    return { ...answer, name }
  })
  const answered = new Set(answers.map(({ id }) => id))
  await replaceLinks(tx, membership, answered, await toLinks(tx, userId, named))
  await tx
    .insertInto('team_project_answers')
    .values([...answered].map(id => ({ member_id: memberId, team_project_id: id })))
    .onConflict(conflict => conflict.doNothing())
    .execute()
}

/** A link that still holds keeps its row, which may be that of a merged project, so that an undo restores it. */
async function replaceLinks(
  tx: Db,
  membership: Membership,
  answered: Set<string>,
  wanted: Map<number, Link>,
): Promise<void> {
  const { team, userId, memberId } = membership
  const held = new Set<number>()
  for (const link of await readLinks(tx, team.id, userId)) {
    const next = wanted.get(link.project.id)
    if (next && !answered.has(link.teamProject.id)) throw alreadyLinked(link)
    if (next?.teamProject.id === link.teamProject.id || !answered.has(link.teamProject.id))
      held.add(link.project.id)
  }

  const stored = await readStoredProjects(tx, 'team_project_links', membership)
  const ended = stored.filter(({ id, merged_into }) => !held.has(merged_into ?? id)).map(({ id }) => id)
  if (ended.length > 0) {
    await tx
      .deleteFrom('team_project_links')
      .where('member_id', '=', memberId)
      .where('project_id', 'in', ended)
      .execute()
  }

  const rows = [...wanted]
    .filter(([id]) => !held.has(id))
    .map(([id, { teamProject }]) => ({
      member_id: memberId,
      team_project_id: teamProject.id,
      user_id: userId,
      project_id: id,
    }))
  if (rows.length > 0) await tx.insertInto('team_project_links').values(rows).execute()
}
