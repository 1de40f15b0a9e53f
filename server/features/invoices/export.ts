import { InvoiceDetails } from '../../../src/shared/api/invoice-form'
import { checked, keysetPages, type Section } from '../../core/export-section'
import { findDetails, saveDetails } from './details'
import { lastNumbers } from './numbering'
import { InvoiceLine, LastNumberLine, restoreInvoice, restoreLastNumber } from './restore'
import { agentClaimsOf, toInvoice } from './rows'

const LAST_NUMBERS: Section = {
  kind: 'invoiceNumber',

  async *pages({ services, userId }) {
    yield (await lastNumbers(services.db, userId)).sort((a, b) => (a.prefix < b.prefix ? -1 : 1))
  },

  restore: checked(LastNumberLine, ({ services, userId }, line) =>
    restoreLastNumber(services.db, userId, line),
  ),
}

const DETAILS: Section = {
  kind: 'invoiceDetails',

  async *pages({ services, userId }) {
    const details = await findDetails(services.db, userId)
    if (details) yield [details]
  },

  restore: checked(InvoiceDetails, async ({ services: { db }, userId }, details) => {
    if (!(await findDetails(db, userId))) await saveDetails(db, userId, details)
    return null
  }),
}

/** A line holds a whole invoice, so none is ever restored without its timesheets or claims. */
const INVOICES: Section = {
  kind: 'invoice',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db
        .selectFrom('invoices')
        .selectAll()
        .where(where => where.and({ user_id: userId, is_team: 0 })),
      { by: 'serial', size: 5 },
      row => ({
        ...toInvoice(row),
        prefix: row.prefix,
        sequence: row.sequence,
        claims: row.claims,
        agentClaims: agentClaimsOf(row),
      }),
    ),

  restore: checked(InvoiceLine, ({ services, userId }, line) => restoreInvoice(services.db, userId, line)),
}

export const INVOICE_SECTIONS: Section[] = [LAST_NUMBERS, DETAILS, INVOICES]
