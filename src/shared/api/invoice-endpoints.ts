import { z } from 'zod'
import { type EndpointTable, IdParams, SentVersion, Success, successWith } from './envelope'
import { InvoiceDetails, InvoiceForm, InvoiceSetup } from './invoice-form'
import { Invoice, InvoiceList, InvoicesQuery, IssueQuery, LastBilled, PdfQuery } from './invoices'

const Pdf = z.unknown().meta({ type: 'string', format: 'binary' })
export const PDF_RESPONSE = {
  200: { description: 'The file.', content: { 'application/pdf': { schema: Pdf } } },
}
const versioned = { version: SentVersion }
const ofOne = { params: IdParams, response: { 200: successWith(Invoice) } }

export const INVOICE_ENDPOINTS = {
  'GET /invoice-details': {
    summary: 'Read what your invoices say about you',
    response: { 200: successWith(InvoiceSetup) },
  },
  'PUT /invoice-details': {
    summary: 'Replace what your invoices say about you',
    body: InvoiceDetails.extend(versioned),
    response: { 200: successWith(InvoiceSetup) },
  },
  'GET /invoices': {
    summary: 'List your invoices, newest first',
    description: 'Those that you issued for a team are among them once you no longer own it.',
    querystring: InvoicesQuery,
    response: { 200: InvoiceList },
  },
  'POST /invoices': {
    summary: 'Make a draft from unbilled time',
    description: 'Needs a plan with invoices, as do changing and issuing a draft.',
    body: InvoiceForm,
    response: { 201: successWith(Invoice) },
  },
  'GET /invoices/last-billed': {
    summary: 'List the last billed day of each project',
    description: "Start a project's next invoice on the day after.",
    response: { 200: successWith(z.array(LastBilled)) },
  },
  'GET /invoices/:id': { ...ofOne, summary: 'Read an invoice and its timesheets' },
  'GET /invoices/:id/pdf': {
    summary: 'Download an invoice and its timesheet as a PDF',
    description:
      'A character that the font lacks is marked in the file. The header `Stint-Missing-Characters` then lists the code points, such as `U+6771, U+4EAC`.',
    params: IdParams,
    querystring: PdfQuery,
    response: PDF_RESPONSE,
  },
  'PUT /invoices/:id': {
    ...ofOne,
    summary: 'Change a draft, and measure its time again',
    description: 'To bring a draft up to date, send it back as it is.',
    body: InvoiceForm.extend(versioned),
  },
  'DELETE /invoices/:id': { summary: 'Delete a draft', params: IdParams, response: { 200: Success } },
  'POST /invoices/:id/issue': {
    ...ofOne,
    summary: 'Issue a draft: number it, freeze it and claim its time',
    description:
      'The figures never differ from those of the draft. If its time has since been billed, the answer is `already_billed`; if that time or its rounding has changed, `conflict`.',
    querystring: IssueQuery,
  },
  'POST /invoices/:id/paid': { ...ofOne, summary: 'Mark an invoice as paid' },
  'POST /invoices/:id/unpaid': { ...ofOne, summary: 'Take back the mark of an invoice as paid' },
  'POST /invoices/:id/void': {
    ...ofOne,
    summary: 'Void an invoice, which frees its time but not its number',
  },
} satisfies EndpointTable
