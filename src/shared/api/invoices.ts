import { z } from 'zod'
import { LOCALES } from '../choices'
import { NAME_MAX } from '../limits'
import { DayStart, Instant, pageOf, text } from './envelope'
import { AgentSheet, AgentWork, LeftOut, OtherLate, UnbilledBefore } from './invoice-agents'
import { Duration, Figures, Timesheet } from './invoice-figures'
import { Company, InvoiceForm, MemberRates } from './invoice-form'
import { LocalDate } from './stats'

export const InvoiceContent = InvoiceForm.extend(Figures.shape).extend({
  company: Company,
  timezone: text(NAME_MAX).describe('The zone of `start` and `end`.'),
  dayStartsAtHour: DayStart,
  late: Duration.describe('The time that `includeLate` adds, or would add.'),
  agentLate: AgentWork.optional().describe('The agent work that `includeLate` adds, or would add.'),
  countsAgents: z.boolean().optional().describe("Whether agents' heartbeats counted as your time."),
  countsAi: z.boolean().optional().describe('Whether AI activity did.'),
  leftOut: LeftOut.optional().describe(
    'What a draft leaves out of its projects and dates, as already billed.',
  ),
  otherLate: OtherLate.optional().describe(
    'Set on a draft whose projects have unbilled work on days billed to other customers.',
  ),
  unbilledBefore: UnbilledBefore.optional().describe(
    'Set on a draft whose projects have unbilled work before `start`, on days that no invoice covers.',
  ),
  commits: z
    .int()
    .optional()
    .describe('Set on a draft if `includeCommits` adds subjects, or would: how many different ones.'),
  team: z
    .object({ name: z.string(), projectIds: z.array(z.string()).describe('Of `projects`.') })
    .optional()
    .describe("Set on a team's invoice, as is `memberRates`."),
  memberRates: MemberRates.optional(),
  isOutdated: z
    .boolean()
    .optional()
    .describe(
      "Set on a team's draft that lost the time of a member who no longer shares it. Update the draft.",
    ),
  measuredAt: z.iso.datetime().describe('Time that arrived after this is not on the invoice.'),
  date: LocalDate.nullable().describe('The day of issue. Null in a draft, as are `dueDate` and `number`.'),
  dueDate: z.iso.date().nullable(),
})
export type InvoiceContent = z.infer<typeof InvoiceContent>

export const InvoiceStatus = z.enum(['draft', 'issued', 'paid', 'void'])
export type InvoiceStatus = z.infer<typeof InvoiceStatus>

export const Invoice = z.object({
  id: z.string(),
  number: z.string().nullable(),
  status: InvoiceStatus,
  version: z.int().describe('Rises with each change of a draft.'),
  createdAt: Instant,
  isReadOnly: z.boolean().optional().describe('You issued it for a team that now has another owner.'),
  ...InvoiceContent.shape,
  timesheets: z.array(Timesheet),
  agentSheets: z.array(AgentSheet).optional().describe('One per project, if agent hours or cost are billed.'),
})
export type Invoice = z.infer<typeof Invoice>

export const InvoiceSummary = Invoice.pick({
  id: true,
  number: true,
  status: true,
  customer: true,
  start: true,
  end: true,
  date: true,
  dueDate: true,
  currency: true,
  total: true,
  team: true,
}).extend({ isOverdue: z.boolean() })
export type InvoiceSummary = z.infer<typeof InvoiceSummary>

export const LastBilled = z.object({ project: z.string(), end: z.iso.date() })
export type LastBilled = z.infer<typeof LastBilled>

export const InvoicesQuery = z.object({
  status: InvoiceStatus.optional(),
  page: z.coerce.number().int().min(1).max(10_000).default(1),
  limit: z.coerce.number().int().min(1).max(100).default(20),
})
export type InvoicesQuery = z.infer<typeof InvoicesQuery>

export const InvoiceList = pageOf(InvoiceSummary)
export type InvoiceList = z.infer<typeof InvoiceList>

export const PdfQuery = z.object({
  language: z
    .enum(LOCALES)
    .optional()
    .describe("Of its words, numbers and dates. By default, the account's."),
  timesheet: z.stringbool().default(true).describe('Whether the timesheet follows the invoice.'),
})

export type PdfQuery = z.infer<typeof PdfQuery>

export const IssueQuery = z.object({
  version: z.coerce
    .number()
    .int()
    .optional()
    .describe('Refuses a draft that has changed since this version.'),
})
