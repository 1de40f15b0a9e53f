import type { PreviewForm, Sharing, SharingForm } from '../../../src/shared/api/teams'
import type { Calendar } from '../../../src/shared/timezone'
import { inByteOrder } from '../../platform/db/byte-order'
import { type Db, toFlag } from '../../platform/db/schema'
import { invalidInput } from '../../platform/http/errors'
import { assertVersion } from '../../platform/http/versions'
import { fold } from '../../time/rule/names'
import type { Membership } from './access'
import { readAnswers, saveAnswers, toLinks } from './answers'
import { type Link, readLinks } from './project-links'
import { readStoredProjects } from './stored-projects'

export interface Project {
  id: number
  uuid: string
  name: string
}

/** What a user lets a team see beyond their totals. */
export interface Choice {
  languages: boolean
  projects: Project[]
  agents: boolean
  delayed: boolean
  links: Link[]
}

export interface Sharer extends Choice {
  userId: number
  username: string
  calendar: Calendar
}

/** A team's members with their sharing settings, or only the member with `userId`. */
export async function readSharers(db: Db, teamId: string, userId?: number): Promise<Sharer[]> {
  const members = db
    .selectFrom('team_members as m')
    .where('m.team_id', '=', teamId)
    .$if(userId !== undefined, one => one.where('m.user_id', '=', Number(userId)))
  const rows = await members
    .innerJoin('users as u', 'u.id', 'm.user_id')
    .innerJoin('timelines as t', 't.user_id', 'm.user_id')
    .select([
      'm.user_id',
      'm.shares_languages',
      'm.shares_agents',
      'm.is_delayed',
      'u.username',
      't.timezone',
      't.day_start_hour',
    ])
    .execute()
  const projects = await members
    .innerJoin('team_projects as s', 's.member_id', 'm.id')
    .innerJoin('projects as p', join =>
      join.onRef('p.user_id', '=', 's.user_id').onRef('p.id', '=', 's.project_id'),
    )
    .select(['p.user_id', 'p.id', 'p.uuid', 'p.name'])
    .where('p.merged_into', 'is', null)
    .orderBy(inByteOrder(db, 'p.key'))
    .execute()
  const links = await readLinks(db, teamId, userId)
  return rows.map(row => ({
    userId: row.user_id,
    username: row.username,
    calendar: { timezone: row.timezone, dayStartsAtHour: row.day_start_hour },
    languages: row.shares_languages === 1,
    agents: row.shares_agents === 1,
    delayed: row.is_delayed === 1,
    projects: projects.filter(project => project.user_id === row.user_id),
    links: links.filter(link => link.userId === row.user_id),
  }))
}

/**
 * What the team calls each project that a member lets it see, by the project's id. A linked one has the team
 * project's name, and so has one that is shared under that name in another case.
 */
export function shownNames({ projects, links }: Choice): Map<number | null | undefined, string> {
  const spellings = new Map(links.map(({ teamProject: { name } }) => [fold(name), name]))
  return new Map([
    ...projects.map(({ id, name }) => [id, spellings.get(fold(name)) ?? name] as const),
    ...links.map(({ project, teamProject }) => [project.id, teamProject.name] as const),
  ])
}

export async function readSharing(db: Db, teamId: string, userId: number): Promise<Sharing> {
  const [own] = await readSharers(db, teamId, userId)
  const { languages = false, agents = false, delayed = false, projects = [] } = own ?? {}
  const member = await db
    .selectFrom('team_members')
    .select('sharing_version')
    .where(where => where.and({ team_id: teamId, user_id: userId }))
    .executeTakeFirst()
  const version = member?.sharing_version ?? 0
  return {
    languages,
    agents,
    delayed,
    version,
    projects: projects.map(({ uuid, name }) => ({ id: uuid, name })),
    answers: await readAnswers(db, teamId, userId),
  }
}

/** What a form would share, if it were saved. */
export async function readChoice(db: Db, userId: number, form: PreviewForm): Promise<Choice> {
  const links = await toLinks(db, userId, form.answers ?? [])
  return { ...form, projects: await readProjects(db, userId, form.projects), links: [...links.values()] }
}

async function readProjects(db: Db, userId: number, ids: string[]): Promise<Project[]> {
  const uuids = [...new Set(ids)]
  const own = db.selectFrom('projects').select(['id', 'uuid', 'name']).where('user_id', '=', userId)
  const projects = uuids.length > 0 ? await own.where('uuid', 'in', uuids).execute() : []
  if (projects.length < uuids.length) throw invalidInput('projects', 'One of these projects does not exist')
  return projects
}

/** Runs `save` unless `version` is stale, and returns the choice as it is then. */
export async function changeSharing(
  tx: Db,
  { team, userId }: Membership,
  version: number | undefined,
  save: () => Promise<void>,
): Promise<Sharing> {
  const stored = await readSharing(tx, team.id, userId)
  await assertVersion(version, stored.version, () => stored)
  await save()
  return readSharing(tx, team.id, userId)
}

export async function raiseSharingVersion(tx: Db, { memberId }: Membership): Promise<void> {
  await tx
    .updateTable('team_members')
    .set(set => ({ sharing_version: set('sharing_version', '+', 1) }))
    .where('id', '=', memberId)
    .execute()
}

export async function saveSharing(tx: Db, membership: Membership, form: SharingForm): Promise<void> {
  const { userId, memberId } = membership
  const { languages, agents, delayed, answers = [] } = form
  const projects = await readProjects(tx, userId, form.projects)
  await saveAnswers(tx, membership, answers)
  await raiseSharingVersion(tx, membership)
  await tx
    .updateTable('team_members')
    .set({ shares_languages: toFlag(languages), shares_agents: toFlag(agents), is_delayed: toFlag(delayed) })
    .where('id', '=', memberId)
    .execute()
  const chosen = new Set(projects.map(({ id }) => id))
  // A project that was shared before its rename keeps its entry, so that it is still shared after an undo.
  for (const { id, merged_into } of await readStoredProjects(tx, 'team_projects', membership))
    if (merged_into !== null && chosen.has(merged_into)) chosen.add(id)
  await tx.deleteFrom('team_projects').where('member_id', '=', memberId).execute()
  const rows = [...chosen].map(id => ({ member_id: memberId, user_id: userId, project_id: id }))
  if (rows.length > 0) await tx.insertInto('team_projects').values(rows).execute()
}
