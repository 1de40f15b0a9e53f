import { type Api, ok, OK } from '../../platform/http/api'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import type { Book } from './book'
import { changeDetails, readSetup } from './details'
import { changeDraft, createDraft, deleteDraft } from './drafts'
import { issueInvoice, markInvoice, MARKS } from './issue'
import { listLastBilled } from './last-billed'
import { ownBook } from './own-book'
import { PDF_ROUTE_OPTIONS, sendPdf, stopPdfThreads } from './pdf-sender'
import { listInvoices, readInvoice } from './read'

export function invoiceRoutes(api: Api, services: Services): void {
  const { db } = services
  const bookOf = (userId: number): Book => ownBook(services, userId)
  api.addHook('onClose', () => stopPdfThreads(services))

  route(api, 'GET /invoices', ({ userId, query }) => listInvoices(bookOf(userId), query))

  route(api, 'POST /invoices', { config: perMinute(60) }, async ({ userId, body }, reply) =>
    reply.code(201).send(ok(await createDraft(bookOf(userId), body))),
  )

  route(api, 'GET /invoices/last-billed', async ({ userId }) => ok(await listLastBilled(db, userId)))

  route(api, 'GET /invoices/:id', async ({ userId, params }) =>
    ok(await readInvoice(db, bookOf(userId), params.id)),
  )

  route(api, 'GET /invoices/:id/pdf', PDF_ROUTE_OPTIONS, ({ userId, params, query }, reply) =>
    sendPdf(bookOf(userId), params.id, query, reply),
  )

  route(
    api,
    'PUT /invoices/:id',
    { config: perMinute(60) },
    async ({ userId, params, body: { version, ...form } }) =>
      ok(await changeDraft(bookOf(userId), params.id, form, version)),
  )

  route(api, 'DELETE /invoices/:id', async ({ userId, params }) => {
    await deleteDraft(bookOf(userId), params.id)
    return OK
  })

  route(api, 'POST /invoices/:id/issue', { config: perMinute(60) }, async ({ userId, params, query }) =>
    ok(await issueInvoice(bookOf(userId), params.id, query.version)),
  )

  for (const [path, status] of MARKS) {
    route(api, `POST /invoices/:id/${path}`, async ({ userId, params }) =>
      ok(await markInvoice(bookOf(userId), params.id, status)),
    )
  }
}

export function detailsRoutes(api: Api, services: Services): void {
  route(api, 'GET /invoice-details', async ({ userId }) => ok(await readSetup(services, userId)))

  route(api, 'PUT /invoice-details', async ({ userId, body: { version, ...details } }) =>
    ok(await changeDetails(services, userId, details, version)),
  )
}
