import { z } from 'zod'
import { type EndpointTable, IdParams, SentVersion, Success, successWith } from './envelope'
import { PDF_RESPONSE } from './invoice-endpoints'
import { InvoiceForm, MemberRates } from './invoice-form'
import { Invoice, InvoiceList, InvoicesQuery, IssueQuery, LastBilled, PdfQuery } from './invoices'
import { TeamItemParams } from './teams'

/** A team sees none of its members' commits, tokens or costs. */
export const TeamInvoiceForm = InvoiceForm.omit({
  agentHourlyRate: true,
  includeAgentCost: true,
  exchangeRate: true,
  includeCommits: true,
}).extend({
  projects: InvoiceForm.shape.projects.describe("The team's projects, by name."),
  start: InvoiceForm.shape.start.describe("First day, in each member's own calendar."),
  memberRates: MemberRates.default({}),
})
export type TeamInvoiceForm = z.infer<typeof TeamInvoiceForm>

export const LastTerms = z.object({
  customer: z.string(),
  currency: z.string(),
  projects: z.array(z.string()).describe('By the names that they have now.'),
  memberRates: MemberRates,
})
export type LastTerms = z.infer<typeof LastTerms>

const ofOne = { params: TeamItemParams, response: { 200: successWith(Invoice) } }

export const TEAM_INVOICE_ENDPOINTS = {
  'GET /teams/:id/invoices': {
    summary: "List a team's invoices, newest first",
    description: "Only the team's owner can make these calls.",
    params: IdParams,
    querystring: InvoicesQuery,
    response: { 200: InvoiceList },
  },
  'POST /teams/:id/invoices': {
    summary: "Make a draft from the members' unbilled time",
    description:
      'It takes the time that members have linked to these projects. Your plan must include invoices.',
    params: IdParams,
    body: TeamInvoiceForm,
    response: { 201: successWith(Invoice) },
  },
  'GET /teams/:id/invoices/last-billed': {
    summary: "List the last billed day of each of a team's projects",
    params: IdParams,
    response: { 200: successWith(z.array(LastBilled)) },
  },
  'GET /teams/:id/invoices/last-terms': {
    summary: 'List the projects and rates that a team last billed to each customer',
    params: IdParams,
    response: { 200: successWith(z.array(LastTerms)) },
  },
  'GET /teams/:id/invoices/:item': { ...ofOne, summary: "Read a team's invoice and its timesheets" },
  'GET /teams/:id/invoices/:item/pdf': {
    summary: "Download a team's invoice and its timesheet as a PDF",
    params: TeamItemParams,
    querystring: PdfQuery,
    response: PDF_RESPONSE,
  },
  'PUT /teams/:id/invoices/:item': {
    ...ofOne,
    summary: "Change a team's draft, and measure its time again",
    description: 'To bring a draft up to date, send it back as it is.',
    body: TeamInvoiceForm.extend({ version: SentVersion }),
  },
  'DELETE /teams/:id/invoices/:item': {
    summary: "Delete a team's draft",
    params: TeamItemParams,
    response: { 200: Success },
  },
  'POST /teams/:id/invoices/:item/issue': {
    ...ofOne,
    summary: "Issue a team's draft: number it, freeze it and claim each member's time",
    description:
      'It bears your details, and takes the next of your own numbers. If its time has since been billed by the team, the answer is `already_billed`; if that time has changed or is no longer shared, `conflict`.',
    querystring: IssueQuery,
  },
  'POST /teams/:id/invoices/:item/paid': { ...ofOne, summary: "Mark a team's invoice as paid" },
  'POST /teams/:id/invoices/:item/unpaid': {
    ...ofOne,
    summary: "Take back the mark of a team's invoice as paid",
  },
  'POST /teams/:id/invoices/:item/void': {
    ...ofOne,
    summary: "Void a team's invoice, which frees its time but not its number",
  },
} satisfies EndpointTable
