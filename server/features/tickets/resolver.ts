import { ticketInBranch } from '../../../src/shared/tickets'
import type { Db } from '../../platform/db/schema'
import { UNKNOWN } from '../../time/rule/names'
import { withProjects } from './of-projects'
import { readTicketRules } from './rules'

export interface TicketSource {
  /** After merges, as in `contexts.project_id`. */
  projectId: number | null
  /** As stored, or as labelled. */
  branch: string | null
  /** As in `contexts.correction_id`. Agents' time has none. */
  correctionId?: string | null
}

/** The ticket that a correction gave, or else the branch's by hand, or else the one in the branch's name. */
export type TicketResolver = (source: TicketSource) => string | null

/** A resolver that can also say where a ticket came from. */
export interface TicketReader {
  resolve: TicketResolver
  isCorrected: (source: TicketSource) => boolean
  isAssigned: (source: TicketSource) => boolean
}

export async function readTicketResolver(db: Db, userId: number): Promise<TicketResolver> {
  return (await openTicketReader(db, userId)).resolve
}

export async function openTicketReader(db: Db, userId: number): Promise<TicketReader> {
  const rules = await readTicketRules(db, userId)
  const given = await readGivenTickets(db, userId)
  const assigned = await readAssignedBranches(db, userId)
  const inNames = new Map<string, string | null>()

  return {
    resolve({ projectId, branch, correctionId }) {
      const ofCorrection = correctionId && given.get(correctionId)
      if (ofCorrection) return ofCorrection
      if (!branch || branch === UNKNOWN) return null
      const byHand = assigned.get(projectId)?.get(branch)
      if (byHand !== undefined) return byHand
      let ticket = inNames.get(branch)
      if (ticket === undefined) inNames.set(branch, (ticket = ticketInBranch(branch, rules)))
      return ticket
    },
    isCorrected: ({ correctionId }) => given.has(correctionId ?? ''),
    isAssigned: ({ projectId, branch }) => assigned.get(projectId)?.has(branch ?? '') ?? false,
  }
}

async function readGivenTickets(db: Db, userId: number): Promise<Map<string, string | null>> {
  const rows = await db
    .selectFrom('corrections')
    .select(['id', 'ticket'])
    .where('user_id', '=', userId)
    .where('ticket', 'is not', null)
    .execute()
  return new Map(rows.map(({ id, ticket }) => [id, ticket]))
}

type TicketsByBranch = Map<string, string | null>

async function readAssignedBranches(db: Db, userId: number): Promise<Map<number | null, TicketsByBranch>> {
  const rows = await db.selectFrom('ticket_branches').selectAll().where('user_id', '=', userId).execute()
  const byProject = new Map<number | null, TicketsByBranch>()
  for (const { shownUnder, branch, ticket } of await withProjects(db, userId, rows)) {
    if (!shownUnder) continue
    const tickets = byProject.get(shownUnder.id) ?? new Map<string, string | null>()
    byProject.set(shownUnder.id, tickets.set(branch, ticket))
  }
  return byProject
}
