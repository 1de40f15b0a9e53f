import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import { toInstant } from '../../../src/shared/time'
import type { Services } from '../../services'
import { readTimeline } from '../../time/timeline/timeline'
import { countsAgents } from './agent-turns'
import { readCompany } from './details'
import { figuresOf } from './figures'
import { findEarlierBills } from './left-out'
import { measureUnbilled, readLedgerFor } from './measure'
import { measureAgents } from './measure-agents'
import { type BodyColumns, periodOf, toColumns } from './rows'
import { describeWithCommits } from './subjects'
import { findUnbilledBefore } from './unbilled-before'

export async function measureOwnDraft(
  services: Services,
  userId: number,
  form: InvoiceForm,
): Promise<BodyColumns> {
  const { db, clock } = services
  const measuredAt = toInstant(clock.now())
  const timeline = await readTimeline(db, userId)
  const ledger = await readLedgerFor(db, timeline, form)
  const own = await measureUnbilled(db, timeline, form, ledger)
  const { timesheets, claims, late } = own
  const agents = await measureAgents(services, timeline, form, { ledger, own })
  const leftOut = {
    invoices: await findEarlierBills(db, timeline, periodOf(timeline.active, form), ledger, own),
    agents: agents?.billed ?? { duration: 0, tokens: 0 },
    billedAsOwn: agents?.billedAsOwn ?? 0,
    billedAsAgents: own.billedAsAgents,
  }
  const otherLate = {
    ...own.otherLate,
    customers: [...new Set([...own.otherLate.customers, ...(agents?.otherLate.customers ?? [])])],
    agents: agents?.otherLate.work ?? { duration: 0, tokens: 0 },
  }
  const described = await describeWithCommits(db, userId, form, own)
  const content = {
    ...form,
    ...figuresOf(form, timesheets, agents?.sheets),
    projects: timesheets.map(sheet => sheet.project),
    company: await readCompany(db, userId),
    timezone: timeline.active.timezone,
    dayStartsAtHour: timeline.active.dayStartsAtHour || undefined,
    late,
    agentLate: agents?.late,
    countsAgents: countsAgents(timeline.active),
    countsAi: timeline.active.countAiActivity,
    leftOut,
    otherLate: otherLate.customers.length > 0 ? otherLate : undefined,
    unbilledBefore: await findUnbilledBefore(services, timeline, form, { ledger, own }),
    commits: described.count || undefined,
    measuredAt,
    date: null,
    dueDate: null,
  }
  return toColumns(content, form.includeCommits ? described.timesheets : timesheets, claims, agents)
}
