import { z } from 'zod'
import { NAME_MAX } from '../limits'
import { DayStart, Milliseconds, text } from './envelope'
import { Amount, ExtraItem } from './invoice-form'

export const Duration = Milliseconds.min(0)

const Member = z.object({ id: z.string(), username: z.string() })
export type Member = z.infer<typeof Member>

const Subjects = z.array(z.string()).optional().describe('Of its commits, under `includeCommits`.')

const TicketTime = z.object({
  ticket: z.string().nullable().describe('Null for time without a ticket.'),
  duration: Duration,
  billed: Duration.describe("Its share of the day's `billed`, in proportion to its `duration`."),
  subjects: Subjects,
})
export type TicketTime = z.infer<typeof TicketTime>

const TimesheetDay = z.object({
  date: z.iso.date(),
  timezone: text(NAME_MAX).describe('A day keeps the zone in which it was first billed.'),
  dayStartsAtHour: DayStart,
  isLate: z
    .boolean()
    .describe('Whether an earlier invoice covers this day, unless it bills voided work again.'),
  branches: z.array(
    z.object({
      name: z.string().describe('`Added by hand` for time that was.'),
      duration: Duration,
      subjects: Subjects,
    }),
  ),
  tickets: z
    .array(TicketTime)
    .optional()
    .describe("The same time by ticket. Set under `groupBy: ticket`, and on a team's invoice."),
  tracked: Duration.describe('The sum of `branches`, and of `tickets`, each a whole number of seconds.'),
  billed: Duration.describe('After rounding up, and less any rounding that was billed before.'),
})
export type TimesheetDay = z.infer<typeof TimesheetDay>

export const Timesheet = z.object({
  project: text(NAME_MAX),
  member: Member.optional().describe(
    "Set on a team's invoice. Members do not share `firstAt`, `ai`, `added`, or a day's `timezone` and `branches`, so those are null, 0 or empty.",
  ),
  firstAt: z.iso.datetime().nullable().describe('The first instant that it bills.'),
  ai: Duration.describe('Of its tracked time, what is AI activity.'),
  added: Duration.describe('Of its tracked time, what was added by hand.'),
  days: z.array(TimesheetDay),
})
export type Timesheet = z.infer<typeof Timesheet>

export const Figures = z.object({
  items: z
    .array(
      ExtraItem.extend({
        id: z.string(),
        amount: Amount,
        ticket: TicketTime.shape.ticket
          .optional()
          .describe("Marks a ticket's line. Null on the line of the time without one."),
        member: Member.optional().describe("Whose time a line of a team's invoice bills."),
        agents: z
          .object({ kind: z.enum(['hours', 'cost']), project: text(NAME_MAX) })
          .optional()
          .describe('Marks a line that sums one of `agentSheets`.'),
      }),
    )
    .describe(
      "A line per timesheet or per ticket, with hours as its quantity, then `extraItems`, then agents' lines.",
    ),
  subtotal: Amount,
  tax: Amount.describe('On the subtotal less the discount.'),
  total: z.int(),
})
export type Figures = z.infer<typeof Figures>
