/** What a book's issued and paid invoices have billed of one person's work. */
import type { AgentWork } from '../../../src/shared/api/invoice-agents'
import type { TimesheetDay } from '../../../src/shared/api/invoice-figures'
import { type Calendar, calendarOf, isSameCalendar } from '../../../src/shared/timezone'
import type { Db } from '../../platform/db/schema'
import { inPages } from '../../platform/tasks/paging'
import type { Interval } from '../../time/rule/corrections'
import type { Timeline } from '../../time/timeline/timeline'
import { type AgentClaims, ClaimedWork, type ClaimKind, kindsOf, NO_AGENT_CLAIMS } from './agent-claims'
import { type Bills, ownBills } from './bills'
import type { Cover } from './covers'
import { unite } from './intervals'
import { BILLING, idsWithin, periodOf } from './rows'

export interface ProjectLedger {
  /** If covers overlap, the first one's calendar decides which day an instant is on. */
  covers: Cover[]
  days: Map<string, Pick<TimesheetDay, 'tracked' | 'billed'>>
  /** The periods of the invoices that billed agent hours, and of those that billed agent cost. */
  agentCovers: Record<ClaimKind, Cover[]>
  agentDays: Map<string, AgentWork>
}

interface Claimant {
  id: string
  number: string
  claims: Interval[]
  /** Whether agents' heartbeats earned some of `claims`. */
  countsAgents: boolean
  /** If `claims` were measured on a timeline shared with agents, whether AI activity counted on it. */
  sharedAi: boolean | undefined
}

export interface Ledger {
  bills: Bills
  reach: Interval
  invoices: Claimant[]
  claims: Interval[]
  agents: ClaimedWork
  /** Keyed by each project's current name. */
  projects: Map<string, ProjectLedger>
}

/** The ids of a user's own issued and paid invoices that overlap an interval, oldest first. */
export function claimantIds(db: Db, userId: number, reach: Interval): Promise<string[]> {
  return idsWithin(db, userId, BILLING, reach)
}

/** Yields to other requests after each invoice, so call this outside any transaction. */
export async function readLedger(
  db: Db,
  timeline: Timeline,
  reach: Interval,
  bills: Bills = ownBills(db, timeline),
): Promise<Ledger> {
  const invoiceIds = await bills.idsWithin(BILLING, reach)
  const customerToday = await bills.customerRenames?.()
  const invoices: Claimant[] = []
  const agentClaims: AgentClaims[] = []
  const projects = new Map<string, ProjectLedger>()
  const coversToday: [ProjectLedger, Cover][] = []

  for await (const id of inPages(invoiceIds)) {
    const { terms, timesheets, agentSheets, ...bill } = await bills.read(id)
    const coverOf = (calendar: Calendar, dates: { start: string; end: string }): Cover => ({
      ...periodOf(calendar, dates),
      calendar: calendarOf(calendar),
      customer: customerToday?.(terms.customer.name) ?? terms.customer.name,
    })
    // Version 0.1.0 always shared the timeline, so its invoices hold agents' time if they hold AI activity.
    const countsAgents = terms.countsAgents ?? timesheets.some(sheet => sheet.ai > 0)
    const sharedAi = terms.countsAgents === false ? undefined : (terms.countsAi ?? countsAgents)
    invoices.push({ id, number: bill.number, claims: bill.claims, countsAgents, sharedAi })
    agentClaims.push(bill.agentClaims ?? NO_AGENT_CLAIMS)
    for (const [index, sheet] of timesheets.entries()) {
      const name = await bills.currentName(sheet)
      if (name === undefined) continue
      const project = projects.get(name) ?? emptyProjectLedger()
      projects.set(name, project)
      for (const { date, tracked, billed, ...calendar } of sheet.days) {
        const before = project.days.get(date) ?? { tracked: 0, billed: 0 }
        project.days.set(date, { tracked: before.tracked + tracked, billed: before.billed + billed })
        const isInPeriod = isSameCalendar(calendar, terms) && terms.start <= date && date <= terms.end
        if (!isInPeriod) project.covers.push(coverOf(calendar, { start: date, end: date }))
      }
      project.covers.push(coverOf(terms, terms))
      coversToday.push([project, coverOf(timeline.active, terms)])

      for (const kind of kindsOf(terms))
        project.agentCovers[kind].push(coverOf(terms, terms), coverOf(timeline.active, terms))
      for (const { date, duration, tokens } of agentSheets?.[index]?.days ?? []) {
        const before = project.agentDays.get(date) ?? { duration: 0, tokens: 0 }
        project.agentDays.set(date, { duration: before.duration + duration, tokens: before.tokens + tokens })
      }
    }
  }
  // Periods are also covered in the current calendar, or a new zone or day start would leave hours between them unbilled.
  for (const [project, cover] of coversToday) project.covers.push(cover)
  const claims = unite(invoices.flatMap(invoice => invoice.claims))
  return { bills, reach, invoices, claims, agents: new ClaimedWork(agentClaims), projects }
}

function emptyProjectLedger(): ProjectLedger {
  return { covers: [], days: new Map(), agentCovers: { hours: [], cost: [] }, agentDays: new Map() }
}
