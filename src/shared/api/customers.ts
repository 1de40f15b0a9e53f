import { z } from 'zod'
import {
  BUDGET_HOURS,
  BUDGET_PERIODS,
  CUSTOMER_PROJECTS_MAX,
  LABEL_MAX,
  PROJECT_LABELS_MAX,
} from '../customer-limits'
import { NAME_MAX } from '../limits'
import { hasDecimals } from '../money'
import { isTicketTemplate, TICKET_URL_MAX } from '../ticket-links'
import { AgentFigures } from './agents'
import {
  type EndpointTable,
  IdParams,
  Milliseconds,
  SentVersion,
  Success,
  successWith,
  text,
  Version,
} from './envelope'
import { UnbilledBefore } from './invoice-agents'
import { Figures } from './invoice-figures'
import { InvoiceForm, Party, Terms } from './invoice-form'
import { Revision } from './live'
import { LocalDate, Stats } from './stats'

const TicketUrl = text(TICKET_URL_MAX)
  .trim()
  .refine(isTicketTemplate, 'must be an http or https address with {ticket} after its host')
  .describe('A link template such as `https://example.com/browse/{ticket}`.')

export const Budget = z.object({
  period: z.enum(BUDGET_PERIODS).describe('Each calendar month, or in total.'),
  hours: z
    .number()
    .min(BUDGET_HOURS.min)
    .max(BUDGET_HOURS.max)
    .refine(
      hours => hasDecimals(hours, BUDGET_HOURS.decimals),
      `must have at most ${BUDGET_HOURS.decimals} decimals`,
    ),
  start: LocalDate.optional().describe('The first day that counts. Leave it out to count all time.'),
})
export type Budget = z.infer<typeof Budget>

/** What an invoice takes from a customer. */
export const CustomerDetails = Party.extend(Terms.shape)
export type CustomerDetails = z.infer<typeof CustomerDetails>

export const CustomerForm = CustomerDetails.extend({
  projects: z
    .array(text(NAME_MAX).trim().min(1))
    .max(CUSTOMER_PROJECTS_MAX)
    .optional()
    .describe('By name, even before their first heartbeat. A project has at most one customer.'),
  ticketUrl: TicketUrl.nullable().optional(),
  budget: Budget.nullable().optional(),
  billFrom: LocalDate.nullable().optional().describe('Work before this day is not shown as unbilled.'),
})
export type CustomerForm = z.infer<typeof CustomerForm>

export const Customer = CustomerDetails.extend({
  id: z.string(),
  version: Version,
  projects: z.array(z.string()).describe('By the names that they have now, after any merges.'),
  ticketUrl: z.string().nullable(),
  budget: Budget.nullable(),
  billFrom: z.iso.date().nullable(),
})
export type Customer = z.infer<typeof Customer>

export const Balance = z.object({
  customer: Customer,
  duration: Milliseconds.describe('Your time in their projects this month.'),
  agents: AgentFigures.describe("Your agents' work in their projects this month."),
  budgetUsed: Milliseconds.nullable().describe(
    'The time that counts against their budget, if they have one.',
  ),
})
export type Balance = z.infer<typeof Balance>

export const BalanceList = z.object({
  revision: Revision,
  range: Stats.shape.range.describe('This calendar month.'),
  balances: z.array(Balance).describe("By the customer's name."),
})
export type BalanceList = z.infer<typeof BalanceList>

export const Unbilled = Figures.omit({ items: true }).extend({
  currency: z.string(),
  duration: Milliseconds.describe('Your unbilled time, as it was tracked.'),
  hours: z.number().describe('The hours that the draft bills for that time, after rounding up.'),
  agentHours: z.number().describe("The agent hours that it bills, if the customer's terms have them."),
  agentCost: z.int().describe('The part of `subtotal` that is estimated agent cost.'),
  draft: InvoiceForm.nullable().describe('Send it to `POST /invoices`. Null if there is nothing to bill.'),
  earlier: UnbilledBefore.nullable().describe('Work that is too old to fit on the same invoice.'),
})
export type Unbilled = z.infer<typeof Unbilled>

export const LabelName = text(LABEL_MAX).trim().min(1)
export const Labels = z.array(LabelName).max(PROJECT_LABELS_MAX)

export const Label = z.object({ name: z.string(), projects: z.array(z.string()) })
export type Label = z.infer<typeof Label>

export const CUSTOMER_ENDPOINTS = {
  'GET /customers': {
    summary: 'List your saved customers',
    response: { 200: successWith(z.array(Customer)) },
  },
  'POST /customers': {
    summary: 'Save a customer and their terms',
    description: 'Answers 409 `conflict` if the name is taken, or another customer has one of the projects.',
    body: CustomerForm,
    response: { 201: successWith(Customer) },
  },
  'PUT /customers/:id': {
    summary: 'Change a saved customer',
    description: '`projects`, `ticketUrl`, `budget` and `billFrom` stay as they are if you leave them out.',
    params: IdParams,
    body: CustomerForm.extend({ version: SentVersion }),
    response: { 200: successWith(Customer) },
  },
  'DELETE /customers/:id': {
    summary: 'Delete a saved customer, but not their invoices',
    description: 'Their projects and time stay. Goals that name them are deleted.',
    params: IdParams,
    response: { 200: Success },
  },
  'GET /balances': {
    summary: "List each customer's month, agent cost and budget",
    response: { 200: successWith(BalanceList) },
  },
  'GET /customers/:id/unbilled': {
    summary: 'Measure what a draft for a customer would bill now',
    description:
      'Changes nothing. Needs a plan with invoices. A draft reserves no time, so it does not lower this.',
    params: IdParams,
    response: { 200: successWith(Unbilled) },
  },
  'GET /labels': {
    summary: 'List the labels of your projects',
    description: 'Set them with `PUT /projects/{id}`.',
    response: { 200: successWith(z.array(Label)) },
  },
} satisfies EndpointTable
