import { z } from 'zod'
import { CURRENCIES } from '../currencies'
import {
  AMOUNT_MAX,
  DUE_DAYS,
  EXCHANGE_RATE,
  EXTRA_ITEMS_MAX,
  FIRST_NUMBER_MAX,
  INVOICE_GROUPS,
  INVOICE_PROJECTS_MAX,
  INVOICE_TEXT_MAX as MAX,
  QUANTITY_DECIMALS,
  QUANTITY_MAX,
  ROUND_UP_MINUTES_MAX,
  TAX_RATE_DECIMALS,
  TAX_RATE_MAX,
} from '../invoice-limits'
import { NAME_MAX } from '../limits'
import { hasDecimals } from '../money'
import { TEAM_MEMBERS_MAX } from '../team-limits'
import { text, Version } from './envelope'
import { LocalDate } from './stats'

const optionalText = (max: number): z.ZodDefault<z.ZodString> => text(max).trim().default('')

function decimal(max: number, decimals: number): z.ZodNumber {
  return z
    .number()
    .min(0)
    .max(max)
    .refine(value => hasDecimals(value, decimals), `must have at most ${decimals} decimals`)
}

export const Amount = z.int().min(0).max(AMOUNT_MAX).describe('Whole minor units.')

export const Party = z.object({
  name: text(MAX.name).trim().min(1),
  email: optionalText(MAX.email),
  phone: optionalText(MAX.phone),
  address: optionalText(MAX.address),
  taxId: optionalText(MAX.taxId),
})
export type Party = z.infer<typeof Party>

export const Company = Party.extend({
  paymentDetails: optionalText(MAX.paymentDetails).describe('How to pay you.'),
})

export const InvoiceDetails = Company.extend({
  numberPrefix: text(MAX.numberPrefix).trim().default('INV-').describe('Each has a sequence of its own.'),
  firstNumber: z
    .int()
    .min(1)
    .max(FIRST_NUMBER_MAX)
    .default(1)
    .describe('Ignored once the sequence is past it.'),
})
export type InvoiceDetails = z.infer<typeof InvoiceDetails>

export const InvoiceSetup = InvoiceDetails.extend({
  version: Version,
  isSaved: z.boolean().describe('Until then, invoices bear your username.'),
  nextNumber: z.string(),
  isAllowed: z.boolean().describe('Whether your plan lets you make and issue invoices.'),
})
export type InvoiceSetup = z.infer<typeof InvoiceSetup>

export const Terms = z.object({
  hourlyRate: Amount,
  currency: z
    .string()
    .toUpperCase()
    .refine(code => CURRENCIES.includes(code), 'must be an ISO 4217 code such as USD')
    .describe('An ISO 4217 code.'),
  roundUpMinutes: z.int().min(0).max(ROUND_UP_MINUTES_MAX).default(0).describe('Per project and day.'),
  taxRate: decimal(TAX_RATE_MAX, TAX_RATE_DECIMALS).default(0).describe('A percentage.'),
  dueDays: z.int().min(0).max(DUE_DAYS.max).default(DUE_DAYS.default).describe('From the day of issue.'),
  agentHourlyRate: Amount.optional().describe('Bills agent hours at this rate. Leave it out to bill none.'),
  includeAgentCost: z.boolean().optional().describe("Bills the estimated cost of agents' tokens."),
  exchangeRate: decimal(EXCHANGE_RATE.max, EXCHANGE_RATE.decimals)
    .min(EXCHANGE_RATE.min)
    .optional()
    .describe('Units of `currency` per US dollar. Agent cost needs it in any other currency.'),
})
export type Terms = z.infer<typeof Terms>

export const ExtraItem = z.object({
  description: text(MAX.description).trim().min(1),
  quantity: decimal(QUANTITY_MAX, QUANTITY_DECIMALS),
  unitPrice: Amount,
})

export const InvoiceForm = Terms.extend({
  customer: Party,
  projects: z.array(text(NAME_MAX).trim().min(1)).max(INVOICE_PROJECTS_MAX).describe('By name.'),
  start: LocalDate.describe('First day, in your zone.'),
  end: LocalDate.describe('Last day, included.'),
  groupBy: z
    .enum(INVOICE_GROUPS)
    .default('project')
    .describe('What the lines and the timesheet go by. Time is rounded per project and day either way.'),
  includeCommits: z
    .boolean()
    .optional()
    .describe("Describes the timesheet's rows with your commits' subjects."),
  includeLate: z
    .boolean()
    .default(true)
    .describe('Adds unbilled work outside these dates, on days billed to this customer.'),
  includeOtherLate: z.boolean().optional().describe('Adds the same for days billed to other customers.'),
  extraItems: z
    .array(ExtraItem)
    .max(EXTRA_ITEMS_MAX)
    .default([])
    .describe('Lines that are not tracked time.'),
  discount: Amount.default(0),
  notes: optionalText(MAX.notes),
})
export type InvoiceForm = z.infer<typeof InvoiceForm>

export const MemberRates = z
  .record(z.string().max(20), Amount)
  .refine(
    rates => Object.keys(rates).length <= TEAM_MEMBERS_MAX,
    `must have at most ${TEAM_MEMBERS_MAX} rates`,
  )
  .describe("Hourly rates by a member's `id`. A member without one is billed at `hourlyRate`.")
export type MemberRates = z.infer<typeof MemberRates>

/** The form of a user's own draft, or of a team's. */
export type DraftForm = InvoiceForm & { memberRates?: MemberRates }
