import type { BranchAssignment, ProjectLink, TicketSettings } from '../../../src/shared/api/tickets'
import { ASSIGNED_BRANCHES_MAX, TICKET_LINKS_MAX } from '../../../src/shared/tickets'
import { countRows } from '../../platform/db/count-rows'
import type { Db } from '../../platform/db/schema'
import { invalidInput, limitReached } from '../../platform/http/errors'
import { sameProjectKeys } from '../../time/rule/merges'
import { projectKey, UNKNOWN } from '../../time/rule/names'
import { loadMerges } from '../../time/timeline/correction-rows'
import { withProjects } from './of-projects'
import { readTicketRules } from './rules'
import type { OfProject } from './tables'

type Table = 'ticket_branches' | 'ticket_links'

/** Projects are named as they are shown, and of two rows that a merge brought together, only the one that holds. */
export async function readTicketSettings(db: Db, userId: number): Promise<TicketSettings> {
  const branches = await db.selectFrom('ticket_branches').selectAll().where('user_id', '=', userId).execute()
  const links = await db.selectFrom('ticket_links').selectAll().where('user_id', '=', userId).execute()

  async function shown<Row extends OfProject>(rows: Row[], nameOf: (row: Row) => string): Promise<Row[]> {
    const named = (await withProjects(db, userId, rows)).map(row => ({
      ...row,
      project: row.shownUnder?.name ?? row.project,
    }))
    const byName = new Map(named.map(row => [`${row.project}\0${nameOf(row)}`, row]))
    return [...byName].sort(([a], [b]) => (a < b ? -1 : 1)).map(([, row]) => row)
  }
  return {
    ...(await readTicketRules(db, userId)),
    branches: (await shown(branches, row => row.branch)).map(({ project, branch, ticket }) => ({
      project,
      branch,
      ticket,
    })),
    links: (await shown(links, () => '')).map(({ project, url }) => ({ project, url })),
  }
}

export async function assignBranch(tx: Db, userId: number, assignment: BranchAssignment): Promise<void> {
  const { project, branch, ticket } = assignment
  if (branch === UNKNOWN)
    throw invalidInput('branch', 'Time without a branch cannot be assigned. Move it with a ticket instead')
  await unassignBranch(tx, userId, assignment)
  await assertRoom(tx, userId, 'ticket_branches')
  await tx
    .insertInto('ticket_branches')
    .values({ ...ofProject(userId, project), branch, ticket })
    .execute()
}

/** Returns whether the branch was assigned. */
export async function unassignBranch(
  tx: Db,
  userId: number,
  { project, branch }: Omit<BranchAssignment, 'ticket'>,
): Promise<boolean> {
  const { numDeletedRows } = await tx
    .deleteFrom('ticket_branches')
    .where(where => where.and({ user_id: userId, branch }))
    .where('project_key', 'in', await keysOf(tx, userId, project))
    .executeTakeFirst()
  return numDeletedRows > 0
}

export async function setLink(tx: Db, userId: number, { project, url }: ProjectLink): Promise<void> {
  await removeLink(tx, userId, project)
  await assertRoom(tx, userId, 'ticket_links')
  await tx
    .insertInto('ticket_links')
    .values({ ...ofProject(userId, project), url })
    .execute()
}

/** Returns whether the project had one. */
export async function removeLink(tx: Db, userId: number, project: string): Promise<boolean> {
  const { numDeletedRows } = await tx
    .deleteFrom('ticket_links')
    .where('user_id', '=', userId)
    .where('project_key', 'in', await keysOf(tx, userId, project))
    .executeTakeFirst()
  return numDeletedRows > 0
}

export function ofProject(userId: number, project: string): OfProject {
  return { user_id: userId, project_key: projectKey(project), project }
}

const LIMITS: Record<Table, [max: number, what: string]> = {
  ticket_branches: [ASSIGNED_BRANCHES_MAX, 'assigned branches'],
  ticket_links: [TICKET_LINKS_MAX, 'link templates'],
}

export async function assertRoom(tx: Db, userId: number, table: Table): Promise<void> {
  const [max, what] = LIMITS[table]
  const count = await countRows(tx.selectFrom(table).where('user_id', '=', userId))
  if (count >= max)
    throw limitReached(`An account can hold ${max.toLocaleString('en')} ${what}. Remove one first`)
}

async function keysOf(tx: Db, userId: number, project: string): Promise<string[]> {
  return sameProjectKeys(await loadMerges(tx, userId), projectKey(project))
}
