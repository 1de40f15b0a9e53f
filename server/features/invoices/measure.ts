import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import { INVOICE_DAYS_MAX, LATE_DAYS_MAX } from '../../../src/shared/invoice-limits'
import { dateToDay, DAY_MS } from '../../../src/shared/time'
import type { Db } from '../../platform/db/schema'
import { invalidInput } from '../../platform/http/errors'
import type { Interval } from '../../time/rule/corrections'
import { type Piece, readPiecesInPages } from '../../time/timeline/pieces'
import { findProject } from '../../time/timeline/projects'
import type { Timeline } from '../../time/timeline/timeline'
import { readTicketResolver } from '../tickets/resolver'
import { readBilledTurns } from './agent-turns'
import type { Bills } from './bills'
import { CustomerCovers } from './covers'
import { append, lengthOf, overlap, partsInside, partsOutside, unite } from './intervals'
import { type Ledger, readLedger } from './ledger'
import { periodOf } from './rows'
import { Tally } from './tally'
import { findUnbilledDays } from './unbilled-days'
import { readVoidedWork, type VoidedWork } from './voided'

/** What gets a timesheet: one of a user's projects, or all of theirs that are one project of a team. */
export interface Billable {
  name: string
  projectIds: number[]
}

export interface Measured {
  /** By a project's id, the name of the timesheet that takes its time. */
  sheetNames: Map<number, string>
  timesheets: Timesheet[]
  claims: Interval[]
  late: number
  /** The unbilled time on days that are covered for other customers only. */
  otherLate: { customers: Set<string>; duration: number; withinDates: number }
  voided: VoidedWork
  /** The time of the period that is left out, because it was billed as agent hours. */
  billedAsAgents: number
}

export function assertPeriod({ start, end }: InvoiceForm): void {
  if (end < start) throw invalidInput('end', 'End must not be before start')
  if (dateToDay(end) - dateToDay(start) >= INVOICE_DAYS_MAX) {
    throw invalidInput('end', `An invoice can cover at most ${INVOICE_DAYS_MAX} days`)
  }
}

/** The part of the ledger that bears on a draft. By default it is the user's own. */
export function readLedgerFor(db: Db, timeline: Timeline, form: InvoiceForm, bills?: Bills): Promise<Ledger> {
  assertPeriod(form)
  const { startMs, endMs } = periodOf(timeline.active, form)
  const marginMs = LATE_DAYS_MAX * DAY_MS
  return readLedger(db, timeline, { startMs: startMs - marginMs, endMs: endMs + marginMs }, bills)
}

/** Measures the unbilled time of the user's projects that a form names. `only` restricts it to those intervals. */
export async function measureUnbilled(
  db: Db,
  timeline: Timeline,
  form: InvoiceForm,
  ledger: Ledger,
  only?: Interval[],
): Promise<Measured> {
  const billables = new Map<number, Billable>()
  for (const asked of form.projects) {
    const project = await findProject(db, timeline.userId, asked)
    if (!project) throw invalidInput('projects', `You have no project called "${asked}"`)
    billables.set(project.id, { name: project.name, projectIds: [project.id] })
  }
  const scope = { billables: [...billables.values()], hasTickets: form.groupBy === 'ticket', only }
  return measureBillables(db, timeline, form, ledger, scope)
}

interface Scope {
  billables: Billable[]
  hasTickets: boolean
  only?: Interval[]
}

/** Reads heartbeats in pages, so call it outside any transaction. */
export async function measureBillables(
  db: Db,
  timeline: Timeline,
  form: InvoiceForm,
  ledger: Ledger,
  { billables, hasTickets, only }: Scope,
): Promise<Measured> {
  const calendar = timeline.active
  const period = periodOf(calendar, form)
  const ticketOf = hasTickets ? await readTicketResolver(db, timeline.userId) : undefined
  const lines = billables.map(({ name, projectIds }) => {
    const tally = new Tally(name, calendar, ledger.projects.get(name), ticketOf)
    const covers = new CustomerCovers(tally.ledger.covers, form)
    return { projectIds, tally, covers, offered: partsInside(unite([period, ...covers.all]), ledger.reach) }
  })
  const sheetNames = new Map(billables.flatMap(({ name, projectIds }) => projectIds.map(id => [id, name])))
  const linesByProject = new Map(lines.flatMap(line => line.projectIds.map(id => [id, line])))

  const voided = await readVoidedWork(ledger.bills, period)
  const claims: Interval[] = []
  const otherLate = { customers: new Set<string>(), duration: 0, withinDates: 0 }
  let late = 0
  let billedAsAgents = 0
  function take(piece: Piece, agentHours: Interval[]): void {
    const line = linesByProject.get(piece.projectId ?? NaN)
    if (!line) return
    const unclaimed = partsOutside(ledger.claims, piece)
    const asAgents = unclaimed.flatMap(part => partsInside(agentHours, part))
    billedAsAgents += lengthOf(partsInside(asAgents, period))
    const unbilled = unclaimed
      .flatMap(part => partsOutside(asAgents, part))
      .flatMap(part => partsInside(line.offered, part))
      .flatMap(part => (only ? partsInside(only, part) : part))
    for (const part of unbilled) {
      const [inside, outside] = [partsInside([period], part), partsOutside([period], part)]
      const lateIn = (set: Interval[]): Interval[] => outside.flatMap(each => partsInside(set, each))
      const ofOthers = partsInside(line.covers.others, part)
      late += lengthOf(lateIn(line.covers.own))
      otherLate.duration += lengthOf(lateIn(ofOthers))
      otherLate.withinDates += lengthOf(partsInside(ofOthers, period))
      for (const name of line.covers.customersOf(ofOthers)) otherLate.customers.add(name)
      for (const taken of unite([...inside, ...lateIn(line.covers.taken)])) {
        line.tally.add(piece, taken, voided.claims)
        append(claims, taken)
      }
    }
  }

  const days = await findUnbilledDays(db, timeline.userId, [...sheetNames.keys()], ledger)
  const offered = unite(lines.flatMap(line => line.offered))
  for (const span of offered.flatMap(each => partsInside(days, each))) {
    if (only && !overlap([span], only)) continue
    const startMs = Math.max(span.startMs, only?.[0]?.startMs ?? span.startMs)
    const agentHours = await readBilledTurns(db, timeline, ledger, span)
    for await (const page of readPiecesInPages(db, timeline, { ...span, startMs }))
      for (const piece of joinAlike(page)) take(piece, agentHours)
  }
  return {
    sheetNames,
    timesheets: lines.map(line => line.tally.toTimesheet(form.roundUpMinutes)),
    claims,
    late,
    otherLate,
    voided,
    billedAsAgents,
  }
}

/** Joins neighbours that differ only in what no invoice shows, such as the file, which leaves far fewer. */
function joinAlike(pieces: Piece[]): Piece[] {
  const joined: Piece[] = []
  for (const piece of pieces) {
    const last = joined.at(-1)
    const isAlike =
      last?.endMs === piece.startMs &&
      last.projectId === piece.projectId &&
      last.branch === piece.branch &&
      last.correctionId === piece.correctionId &&
      last.isAi === piece.isAi &&
      last.added?.id === piece.added?.id
    if (isAlike) last.endMs = piece.endMs
    else joined.push({ ...piece })
  }
  return joined
}
