import type { Stint } from '../../server/app'
import { findUser } from '../../server/core/accounts/users'
import { findDetails, saveDetails } from '../../server/features/invoices/details'
import { createDraft } from '../../server/features/invoices/drafts'
import { issueInvoice, markInvoice } from '../../server/features/invoices/issue'
import { ownBook } from '../../server/features/invoices/own-book'
import { localDay } from '../../server/time/rule/zone'
import { InvoiceDetails, InvoiceForm } from '../../src/shared/api/invoice-form'
import { dateToDay, dayToDate } from '../../src/shared/time'
import { MAIN_ACCOUNT } from './accounts'
import { RETAIL } from './customers'

const DETAILS = InvoiceDetails.parse({
  name: 'Demo Software Studio',
  email: 'billing@studio.example',
  phone: '+91 00000 00000',
  address: '1 Sample Street\nDemo Nagar 000001\nIndia',
  taxId: 'DEMO-TAX-0001',
  paymentDetails: 'Example Bank, account 0000 0000 0000\nPlease quote the invoice number.',
})

/** Bills last month, once. The details are saved first, so they mark an account that has had its invoice. */
export async function seedInvoices({ services }: Stint): Promise<void> {
  const { db, clock } = services
  const user = await findUser(db, MAIN_ACCOUNT.username)
  if (!user || (await findDetails(db, user.id))) return
  await saveDetails(db, user.id, DETAILS)

  const form = InvoiceForm.parse({
    ...RETAIL,
    customer: RETAIL,
    projects: ['storefront', 'billing-api'],
    ...lastMonth(clock.now()),
    extraItems: [{ description: 'Staging server, one month', quantity: 1, unitPrice: 4000_00 }],
    discount: 2000_00,
    notes: 'A demo invoice: both companies are made up.',
  })
  const book = ownBook(services, user.id)
  const { id } = await createDraft(book, form)
  await issueInvoice(book, id)
  await markInvoice(book, id, 'paid')
}

export function lastMonth(nowMs: number): { start: string; end: string } {
  const firstOfMonth = (day: number): string => `${dayToDate(day).slice(0, 8)}01`
  const lastDay = dateToDay(firstOfMonth(localDay(MAIN_ACCOUNT, nowMs))) - 1
  return { start: firstOfMonth(lastDay), end: dayToDate(lastDay) }
}
