/** The same screens show a user's own invoices and a team's. The address says which. */
import { computed } from 'nanostores'
import type { DraftForm } from '../../shared/api/invoice-form'
import type { Invoice, InvoiceList, InvoicesQuery, LastBilled, PdfQuery } from '../../shared/api/invoices'
import { APP_ROUTES } from '../../shared/routes'
import { call, callForData, callForFile } from '../core/api'
import { newIdempotencyKey } from '../core/idempotency'
import { $route } from '../core/router'

/** Undefined for the user's own invoices. */
export const $billingTeamId = computed($route, route =>
  route?.route === 'teamInvoices' || route?.route === 'teamInvoice' ? route.params.id : undefined,
)

export type Mark = 'paid' | 'unpaid' | 'void'

export interface Book {
  /** Of the list's screen. */
  path: string
  list: (query: Partial<InvoicesQuery>, signal: AbortSignal) => Promise<InvoiceList>
  lastBilled: (signal: AbortSignal) => Promise<LastBilled[]>
  create: (body: DraftForm, idempotencyKey: string) => Promise<Invoice>
  read: (id: string, signal?: AbortSignal) => Promise<Invoice>
  change: (id: string, body: DraftForm & { version?: number }) => Promise<Invoice>
  remove: (id: string) => Promise<unknown>
  issue: (id: string, version: number) => Promise<Invoice>
  /** Sends a new key each time: a mark is safe to repeat, and a stored answer could be out of date. */
  mark: (id: string, mark: Mark) => Promise<Invoice>
  pdf: (id: string, query: PdfQuery) => Promise<{ file: Blob; headers: Headers }>
}

const OWN_BOOK: Book = {
  path: APP_ROUTES.invoices,
  list: (query, signal) => call('GET /invoices', { query, signal }),
  lastBilled: signal => callForData('GET /invoices/last-billed', { signal }),
  create: (body, idempotencyKey) => callForData('POST /invoices', { body, idempotencyKey }),
  read: (id, signal) => callForData('GET /invoices/:id', { params: { id }, signal }),
  change: (id, body) => callForData('PUT /invoices/:id', { params: { id }, body }),
  remove: id => call('DELETE /invoices/:id', { params: { id } }),
  issue: (id, version) => callForData('POST /invoices/:id/issue', { params: { id }, query: { version } }),
  mark: (id, mark) =>
    callForData(`POST /invoices/:id/${mark}`, { params: { id }, idempotencyKey: newIdempotencyKey() }),
  pdf: (id, query) => callForFile('GET /invoices/:id/pdf', { params: { id }, query }),
}

function teamBook(id: string): Book {
  const team = { params: { id } }
  const one = (item: string): { params: { id: string; item: string } } => ({ params: { id, item } })
  return {
    path: APP_ROUTES.teamInvoices.replace(':id', () => encodeURIComponent(id)),
    list: (query, signal) => call('GET /teams/:id/invoices', { ...team, query, signal }),
    lastBilled: signal => callForData('GET /teams/:id/invoices/last-billed', { ...team, signal }),
    create: (body, idempotencyKey) =>
      callForData('POST /teams/:id/invoices', { ...team, body, idempotencyKey }),
    read: (item, signal) => callForData('GET /teams/:id/invoices/:item', { ...one(item), signal }),
    change: (item, body) => callForData('PUT /teams/:id/invoices/:item', { ...one(item), body }),
    remove: item => call('DELETE /teams/:id/invoices/:item', one(item)),
    issue: (item, version) =>
      callForData('POST /teams/:id/invoices/:item/issue', { ...one(item), query: { version } }),
    mark: (item, mark) =>
      callForData(`POST /teams/:id/invoices/:item/${mark}`, {
        ...one(item),
        idempotencyKey: newIdempotencyKey(),
      }),
    pdf: (item, query) => callForFile('GET /teams/:id/invoices/:item/pdf', { ...one(item), query }),
  }
}

/** An action takes its book before it waits for anything, because the user may leave the screen meanwhile. */
export function bookOf(teamId = $billingTeamId.get()): Book {
  return teamId === undefined ? OWN_BOOK : teamBook(teamId)
}
