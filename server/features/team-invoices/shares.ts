/** What a team may bill today. */
import type { Member } from '../../../src/shared/api/invoice-figures'
import type { InvoiceContent } from '../../../src/shared/api/invoices'
import type { Db } from '../../platform/db/schema'
import { projectKey } from '../../time/rule/names'
import { localDay, startOfDay } from '../../time/rule/zone'
import { readTeamProjectLinks } from '../teams/project-links'
import { readSharers } from '../teams/sharing'

export interface TeamProject {
  id: string
  name: string
}

/** The projects of a member that are one project of the team. */
export interface Link extends TeamProject {
  projectIds: number[]
}

export interface Share {
  userId: number
  member: Member
  links: Link[]
  /** The start of their today, if they share a day only once it has ended. Otherwise infinity. */
  untilMs: number
}

export interface Shares {
  projects: TeamProject[]
  /** Every member, by username. */
  members: Map<number, Share>
}

export async function readShares(db: Db, teamId: string, nowMs: number): Promise<Shares> {
  const projects = await readTeamProjectLinks(db, teamId)
  const sharers = (await readSharers(db, teamId)).sort((a, b) => a.username.localeCompare(b.username, 'en'))
  const members = new Map<number, Share>()
  for (const { userId, username, delayed, calendar } of sharers) {
    const untilMs = delayed ? startOfDay(calendar, localDay(calendar, nowMs)) : Infinity
    members.set(userId, { userId, member: { id: String(userId), username }, links: [], untilMs })
  }
  for (const { id, name, ...project } of projects)
    for (const { userId, projectIds } of project.members)
      members.get(userId)?.links.push({ id, name, projectIds })
  return { projects, members }
}

export function findByName(projects: TeamProject[], name: string): TeamProject | undefined {
  const key = projectKey(name)
  return projects.find(project => projectKey(project.name) === key)
}

/** A billed project is followed through a rename. If it was deleted, a new one of its name takes its place. */
export function findToday(projects: TeamProject[], { id, name }: TeamProject): TeamProject | undefined {
  return projects.find(project => project.id === id) ?? findByName(projects, name)
}

/** The names that an invoice's projects have today, less those that are gone. */
export function namesToday(
  projects: TeamProject[],
  invoice: Pick<InvoiceContent, 'projects' | 'team'>,
): string[] {
  const ids = invoice.team?.projectIds ?? []
  const found = invoice.projects.map((name, index) => findToday(projects, { id: ids[index] ?? '', name }))
  return [...new Set(found.flatMap(project => project?.name ?? []))]
}
