import type { CustomerDetails, Unbilled } from '../../../src/shared/api/customers'
import type { UnbilledBefore } from '../../../src/shared/api/invoice-agents'
import { InvoiceForm } from '../../../src/shared/api/invoice-form'
import { INVOICE_DAYS_MAX } from '../../../src/shared/invoice-limits'
import { sumOf } from '../../../src/shared/sum'
import { dateToDay, type Day, DAY_MS, dayToDate } from '../../../src/shared/time'
import { agentTotal, timeOf } from '../../../src/shared/timesheets'
import type { DayRange } from '../../core/stats/range'
import { notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { localDay, startOfDay } from '../../time/rule/zone'
import { type Timeline, withSnapshot } from '../../time/timeline/timeline'
import { readAssignments } from '../customers/assignments'
import { detailsOf, findCustomerRow } from '../customers/rows'
import { figuresOf } from '../invoices/figures'
import { readLedger } from '../invoices/ledger'
import { measureUnbilled, readLedgerFor } from '../invoices/measure'
import { measureAgents } from '../invoices/measure-agents'
import { findUnbilledBefore } from '../invoices/unbilled-before'

const NOTHING = {
  duration: 0,
  hours: 0,
  agentHours: 0,
  agentCost: 0,
  subtotal: 0,
  tax: 0,
  total: 0,
  draft: null,
  earlier: null,
}

/**
 * Chooses a customer's next draft and measures it as a draft is measured. It runs from their first unbilled day
 * to today. If that is too long for one invoice, it is the latest stretch that has something to bill.
 */
export async function readUnbilled(services: Services, userId: number, id: string): Promise<Unbilled> {
  const { timeline, row, projects } = await withSnapshot(services.db, userId, async ({ tx, timeline }) => {
    const row = await findCustomerRow(tx, userId, id)
    if (!row) throw notFound('Customer')
    const known = (await readAssignments(tx, userId)).of(id).filter(project => project.id !== undefined)
    return { timeline, row, projects: known.map(({ name }) => name) }
  })
  const details = detailsOf(row)
  const billFrom = row.bill_from === null ? 0 : dateToDay(row.bill_from)
  let end = localDay(timeline.active, services.clock.now())
  if (projects.length === 0 || end < billFrom) return { ...NOTHING, currency: details.currency }

  const findBefore = (day: Day): Promise<UnbilledBefore | null> =>
    findOlderWork(services, timeline, formOf(details, projects, { start: day, end: day }), billFrom)
  let earlier = await findBefore(end)
  for (;;) {
    const first = earlier ? dateToDay(earlier.start) : end
    const start = Math.max(first, end - INVOICE_DAYS_MAX + 1)
    const figures = await measureDraft(services, timeline, formOf(details, projects, { start, end }))
    earlier = start > first ? await findBefore(start) : null
    if (figures.draft || !earlier) return { ...figures, earlier }
    end = start - 1
  }
}

function formOf(details: CustomerDetails, projects: string[], { start, end }: DayRange): InvoiceForm {
  return InvoiceForm.parse({
    ...details,
    customer: details,
    projects,
    start: dayToDate(start),
    end: dayToDate(end),
  })
}

/** The unbilled work from `billFrom` up to a form's first day, on days that no invoice covers. */
async function findOlderWork(
  services: Services,
  timeline: Timeline,
  form: InvoiceForm,
  billFrom: Day,
): Promise<UnbilledBefore | null> {
  const calendar = timeline.active
  const endMs = startOfDay(calendar, dateToDay(form.start))
  const ledger = await readLedger(services.db, timeline, { startMs: 0, endMs })
  // Restricted to no interval, this finds the projects and reads no heartbeat.
  const own = await measureUnbilled(services.db, timeline, form, ledger, [])
  // The days before `billFrom` are passed off as covered, which leaves them out.
  const settled = {
    startMs: -DAY_MS,
    endMs: startOfDay(calendar, billFrom),
    calendar,
    customer: form.customer.name,
  }
  for (const name of form.projects) {
    const covers = ledger.projects.get(name)?.covers ?? []
    ledger.projects.set(name, {
      covers: [settled, ...covers],
      days: new Map(),
      agentCovers: { hours: [], cost: [] },
      agentDays: new Map(),
    })
  }
  return (await findUnbilledBefore(services, timeline, form, { ledger, own })) ?? null
}

async function measureDraft(
  services: Services,
  timeline: Timeline,
  form: InvoiceForm,
): Promise<Omit<Unbilled, 'earlier'>> {
  const ledger = await readLedgerFor(services.db, timeline, form)
  const own = await measureUnbilled(services.db, timeline, form, ledger)
  const { sheets = [] } = (await measureAgents(services, timeline, form, { ledger, own })) ?? {}
  const { items, ...money } = figuresOf(form, own.timesheets, sheets)
  const hoursIn = (kind: 'hours' | undefined): number =>
    sumOf(items, item => (item.agents?.kind === kind ? Math.round(item.quantity * 100) : 0)) / 100
  const [hours, agentHours] = [hoursIn(undefined), hoursIn('hours')]
  const hasWork = hours + agentHours > 0 || sheets.some(sheet => agentTotal(sheet, 'tokens') > 0)
  return {
    ...money,
    currency: form.currency,
    duration: sumOf(own.timesheets, sheet => timeOf(sheet, 'tracked')),
    hours,
    agentHours,
    agentCost: sumOf(items, item => (item.agents?.kind === 'cost' ? item.amount : 0)),
    draft: hasWork ? form : null,
  }
}
