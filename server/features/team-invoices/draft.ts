import type { LeftOut } from '../../../src/shared/api/invoice-agents'
import type { Member, Timesheet } from '../../../src/shared/api/invoice-figures'
import type { DraftForm } from '../../../src/shared/api/invoice-form'
import type { InvoiceContent } from '../../../src/shared/api/invoices'
import { groupBy } from '../../../src/shared/group-by'
import { sumOf } from '../../../src/shared/sum'
import { dayToDate, toInstant } from '../../../src/shared/time'
import { calendarOf } from '../../../src/shared/timezone'
import { invalidInput } from '../../platform/http/errors'
import { inPages } from '../../platform/tasks/paging'
import type { Services } from '../../services'
import { localDay } from '../../time/rule/zone'
import { readTimeline } from '../../time/timeline/timeline'
import type { MeasuredDraft } from '../invoices/book'
import { readCompany } from '../invoices/details'
import { figuresOf } from '../invoices/figures'
import { findEarlierBills } from '../invoices/left-out'
import { assertPeriod, type Measured } from '../invoices/measure'
import { periodOf, toColumns } from '../invoices/rows'
import { findUnbilledBefore } from '../invoices/unbilled-before'
import type { Membership } from '../teams/access'
import { measureMember, sharingChanged } from './measure-member'
import { isStillShared, type Part, replaceParts } from './parts'
import { findByName, readShares, type Share, type Shares, type TeamProject } from './shares'

const NO_AGENT_WORK = { duration: 0, tokens: 0 }

interface MemberDraft extends Pick<Measured, 'late' | 'otherLate'>, Pick<InvoiceContent, 'unbilledBefore'> {
  member: Member
  part: Part
  earlierBills: LeftOut['invoices']
}

export async function measureTeamDraft(
  services: Services,
  { team, userId }: Membership,
  form: DraftForm,
): Promise<MeasuredDraft> {
  const { db, clock } = services
  const nowMs = clock.now()
  assertPeriod(form)
  const shares = await readShares(db, team.id, nowMs)
  const projects = chosenProjects(form, shares)
  assertRatesAreOfMembers(form, shares)

  const drafts: MemberDraft[] = []
  const book = { id: team.id, projects: shares.projects }
  for await (const share of inPages(shares.members.values())) {
    const links = share.links.filter(link => projects.some(({ id }) => id === link.id))
    if (links.length > 0) drafts.push(await draftOfMember(services, book, form, { ...share, links }))
  }
  const sheets = groupBy(drafts.flatMap(sharedSheets), sheet => sheet.project)
  const timesheets = projects.flatMap(({ name }) => sheets.get(name) ?? [])
  const content: InvoiceContent = {
    ...form,
    ...figuresOf(form, timesheets),
    projects: projects.map(({ name }) => name),
    team: { name: team.name, projectIds: projects.map(({ id }) => id) },
    company: await readCompany(db, userId),
    ...calendarOf((await readTimeline(db, userId)).active),
    ...notesOf(drafts),
    measuredAt: toInstant(nowMs),
    date: null,
    dueDate: null,
  }
  const parts = drafts.map(({ part }) => part)
  return {
    columns: toColumns(content, timesheets, []),
    async saveParts(tx, { serial }) {
      const latest = await readShares(tx, team.id, clock.now())
      if (!parts.every(part => isStillShared(part, latest))) throw sharingChanged()
      await replaceParts(tx, serial, parts)
    },
  }
}

function chosenProjects(form: DraftForm, { projects }: Shares): TeamProject[] {
  const chosen = form.projects.map(name => {
    const project = findByName(projects, name)
    if (!project) throw invalidInput('projects', `The team has no project called "${name}"`)
    return project
  })
  return [...new Set(chosen)]
}

function assertRatesAreOfMembers({ memberRates = {} }: DraftForm, { members }: Shares): void {
  const stranger = Object.keys(memberRates).find(id => members.get(Number(id))?.member.id !== id)
  if (stranger !== undefined)
    throw invalidInput('memberRates', `No member of the team has the id "${stranger}"`)
}

/** Every figure stops at `untilMs`, the warnings too, or they would give away a day that is held back. */
async function draftOfMember(
  services: Services,
  team: { id: string; projects: TeamProject[] },
  form: DraftForm,
  { userId, member, links, untilMs }: Share,
): Promise<MemberDraft> {
  const { db, clock } = services
  const only = [{ startMs: 0, endMs: untilMs }]
  const { timeline, ledger, own } = await measureMember(db, team, form, { userId, links, only })
  const { timesheets, claims, late, otherLate } = own
  const calendar = calendarOf(timeline.active)
  const { start, end, customer } = form
  const period = periodOf(calendar, form)
  const shared = { startMs: Math.min(period.startMs, untilMs), endMs: Math.min(period.endMs, untilMs) }
  const sharedStart = dayToDate(localDay(calendar, shared.startMs))
  return {
    member,
    part: {
      userId,
      links,
      untilMs: Math.min(untilMs, Math.max(clock.now(), claims.at(-1)?.endMs ?? 0)),
      terms: { start, end, customer: { name: customer.name }, ...calendar },
      timesheets,
      claims,
    },
    late,
    otherLate,
    earlierBills: await findEarlierBills(db, timeline, shared, ledger, own),
    unbilledBefore: await findUnbilledBefore(
      services,
      timeline,
      { ...form, start: sharedStart },
      { ledger, own },
    ),
  }
}

/** A member shares their time per day and ticket. Each field is named, so that nothing else can slip through. */
function sharedSheets({ member, part }: MemberDraft): Timesheet[] {
  return part.timesheets
    .filter(sheet => sheet.days.length > 0)
    .map(({ project, days }) => ({
      project,
      member,
      firstAt: null,
      ai: 0,
      added: 0,
      days: days.map(({ date, isLate, tickets, tracked, billed }) => ({
        date,
        timezone: '',
        isLate,
        branches: [],
        tickets,
        tracked,
        billed,
      })),
    }))
}

/** Sums the members' warnings into those of one draft. */
function notesOf(
  drafts: MemberDraft[],
): Pick<InvoiceContent, 'late' | 'leftOut' | 'otherLate' | 'unbilledBefore'> {
  const bills = groupBy(
    drafts.flatMap(draft => draft.earlierBills),
    bill => bill.id,
  )
  const invoices = Array.from(bills, ([id, parts]) => ({
    id,
    number: parts[0]?.number ?? '',
    duration: sumOf(parts, part => part.duration),
    isRecounted: false,
  }))
  const otherLate = {
    customers: [...new Set(drafts.flatMap(draft => [...draft.otherLate.customers]))],
    duration: sumOf(drafts, draft => draft.otherLate.duration),
    withinDates: sumOf(drafts, draft => draft.otherLate.withinDates),
    agents: NO_AGENT_WORK,
  }
  const before = drafts.flatMap(draft => draft.unbilledBefore ?? [])
  const [start] = before.map(each => each.start).sort()
  return {
    late: sumOf(drafts, draft => draft.late),
    leftOut: { invoices, agents: NO_AGENT_WORK, billedAsOwn: 0, billedAsAgents: 0 },
    otherLate: otherLate.customers.length > 0 ? otherLate : undefined,
    unbilledBefore:
      start === undefined
        ? undefined
        : { start, duration: sumOf(before, each => each.duration), agents: NO_AGENT_WORK },
  }
}
