import type { Invoice, InvoiceList, InvoicesQuery, InvoiceSummary } from '../../../src/shared/api/invoices'
import { dayToDate } from '../../../src/shared/time'
import { countRows } from '../../platform/db/count-rows'
import type { Db } from '../../platform/db/schema'
import { inPages, PAGE_BUDGET_MS } from '../../platform/tasks/paging'
import { localDay } from '../../time/rule/zone'
import { readTimeline } from '../../time/timeline/timeline'
import type { Book } from './book'
import { readCompany } from './details'
import { contentOf, findRow, numberOf, readRow } from './rows'

/** A draft shows the reader's current details until it is issued. */
export async function readInvoice(db: Db, book: Book, id: string): Promise<Invoice> {
  const invoice = await book.show(db, await readRow(db, book, id))
  return invoice.status === 'draft' ? { ...invoice, company: await readCompany(db, book.userId) } : invoice
}

export async function listInvoices(book: Book, query: InvoicesQuery): Promise<InvoiceList> {
  const { db, clock } = book.services
  const { page, limit } = query
  const today = dayToDate(localDay((await readTimeline(db, book.userId)).active, clock.now()))
  const all = db.selectFrom('invoices').where(book.holds)
  const matching = query.status ? all.where('status', '=', query.status) : all
  const total = await countRows(matching)
  const rows = await matching
    .select(['id', 'number', 'inherited_number', 'draft_team_id', 'status', 'content'])
    .orderBy('created_ms', 'desc')
    .orderBy('serial', 'desc')
    .limit(limit)
    .offset((page - 1) * limit)
    .execute()
  const data: InvoiceSummary[] = []
  for await (const row of inPages(rows, PAGE_BUDGET_MS)) {
    const { id, status } = row
    // The total of a team's draft depends on what its members still share.
    const teamDraft = row.draft_team_id === null ? undefined : await findRow(db, book, id)
    const content = teamDraft ? await book.show(db, teamDraft) : contentOf(row)
    const isOverdue = status === 'issued' && (content.dueDate ?? today) < today
    data.push({ ...content, id, number: numberOf(row), status, isOverdue })
  }
  return { success: true, data, page, limit, total }
}
