/** Sharing less takes effect at once, so a stored draft loses the time of a member who no longer shares it. */
import type { Timesheet } from '../../../src/shared/api/invoice-figures'
import type { Invoice, InvoiceContent } from '../../../src/shared/api/invoices'
import { locked } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { figuresOf } from '../invoices/figures'
import { contentOf, type InvoiceRow, timesheetsOf, toInvoice, updateRow } from '../invoices/rows'
import { isStillShared, readConsents } from './parts'
import { findByName, namesToday, type Shares } from './shares'

/** A draft as the team may see it now. Nothing is stored, so it is whole again if the member shares again. */
export async function showDraft(db: Db, row: InvoiceRow, shares: Shares): Promise<Invoice> {
  const withdrawn = (await readConsents(db, row.serial)).filter(consent => !isStillShared(consent, shares))
  const stored = toInvoice(row)
  const ids = new Set(withdrawn.map(({ userId }) => String(userId)))
  const draft = ids.size > 0 ? { ...stored, ...withoutMembers(stored, stored.timesheets, ids) } : stored
  // The draft can be sent back as it is, so it names only today's projects and members.
  const rates = Object.entries(draft.memberRates ?? {}).filter(([id]) => shares.members.has(Number(id)))
  const projects = namesToday(shares.projects, draft)
  const projectIds = projects.flatMap(name => findByName(shares.projects, name)?.id ?? [])
  return {
    ...draft,
    projects,
    team: draft.team && { ...draft.team, projectIds },
    memberRates: Object.fromEntries(rates),
  }
}

/** Deletes a member's time from every draft that holds some. */
export async function withdrawFromDrafts(tx: Db, userId: number): Promise<void> {
  const serials = tx.selectFrom('team_invoice_parts').select('invoice_serial').where('user_id', '=', userId)
  const drafts = tx
    .selectFrom('invoices')
    .selectAll()
    .where('status', '=', 'draft')
    .where('serial', 'in', serials)
  for (const row of await locked(tx, drafts.orderBy('serial')).execute()) {
    const content = contentOf(row)
    const { timesheets, ...change } = withoutMembers(content, timesheetsOf(row), new Set([String(userId)]))
    await updateRow(tx, row, {
      content: JSON.stringify({ ...content, ...change }),
      timesheets: JSON.stringify(timesheets),
    })
  }
}

/** The warnings go too, because they are sums over all members. */
function withoutMembers(
  content: InvoiceContent,
  all: Timesheet[],
  ids: Set<string>,
): Partial<InvoiceContent> & { timesheets: Timesheet[] } {
  const timesheets = all.filter(sheet => !ids.has(sheet.member?.id ?? ''))
  const discount = Math.min(content.discount, figuresOf({ ...content, discount: 0 }, timesheets).subtotal)
  return {
    timesheets,
    discount,
    ...figuresOf({ ...content, discount }, timesheets),
    late: 0,
    leftOut: undefined,
    otherLate: undefined,
    unbilledBefore: undefined,
    isOutdated: true,
  }
}
