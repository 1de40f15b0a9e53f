import { z } from 'zod'
import { NAME_MAX } from '../limits'
import { isTicketTemplate, TICKET_URL_MAX } from '../ticket-links'
import {
  ASSIGNED_BRANCHES_MAX,
  BRANCHES_LISTED_MAX,
  spellTicket,
  TICKET_LINKS_MAX,
  TICKET_MAX,
  TICKET_PREFIX_PATTERN,
  TICKET_PREFIXES_MAX,
} from '../tickets'
import { type EndpointTable, Milliseconds, pageOf, SentVersion, successWith, text, Version } from './envelope'
import { ShownFrom, StatsQuery } from './stats'

export const SentTicket = text(TICKET_MAX)
  .overwrite(ticket => spellTicket(ticket.toWellFormed()))
  .min(1)
  .refine(ticket => !/\p{Cc}/u.test(ticket), 'must be one line')
  // A browser would take these for a part of the path in the ticket's address.
  .refine(ticket => ticket !== '.' && ticket !== '..', 'must not be only dots')

const Name = text(NAME_MAX)
  .trim()
  .min(1)
  .overwrite(name => name.toWellFormed())

const Times = z.object({ duration: Milliseconds, agentDuration: Milliseconds })

const Url = z.string().nullable().describe("From the project's link template, or else from its customer's.")

export const TicketBranch = Times.extend({
  project: z.string(),
  branch: z.string().nullable().describe('Null for time without one, such as time added by hand.'),
  isAssigned: z.boolean().describe('The branch was assigned by hand.'),
  isCorrected: z.boolean().describe('This time got its ticket when it was added or moved.'),
})
export type TicketBranch = z.infer<typeof TicketBranch>

export const TicketRow = Times.extend({
  ticket: z.string(),
  url: Url,
  projects: z.array(z.string()).describe('Largest first. A plain number has a row for each project.'),
  branch: z.string().nullable().describe('The one with most time.'),
  lastDate: z.string(),
})
export type TicketRow = z.infer<typeof TicketRow>

export const TicketsQuery = StatsQuery.pick({ period: true, start: true, end: true }).extend({
  q: text(NAME_MAX)
    .trim()
    .optional()
    .describe("Part of a ticket's name, or of one of its branches or projects."),
  project: Name.optional().describe("Only this project's time, also in the sums. Every plan allows it."),
  sort: z.enum(['recent', 'time']).default('recent'),
  page: z.coerce.number().int().min(1).max(10_000).default(1),
  limit: z.coerce.number().int().min(1).max(200).default(50),
})
export type TicketsQuery = z.infer<typeof TicketsQuery>

export const TicketList = pageOf(TicketRow).extend({
  range: z.object({ start: z.string(), end: z.string() }),
  shownFrom: ShownFrom,
  withTicket: Times.extend({ tickets: z.int() }).describe('Of the whole range, whatever `q` is.'),
  withoutTicket: Times.extend({
    branches: z.array(TicketBranch).describe(`The ${BRANCHES_LISTED_MAX} largest that match \`q\`.`),
  }).describe("With `withTicket`, it sums to the range's total."),
})
export type TicketList = z.infer<typeof TicketList>

export const Ticket = Times.extend({
  ticket: z.string(),
  url: Url,
  branches: z.array(TicketBranch).describe('Largest first. They sum to the times of the ticket.'),
  days: z.array(Times.extend({ date: z.string() })).describe('Those that have time, oldest first.'),
  shownFrom: ShownFrom,
})
export type Ticket = z.infer<typeof Ticket>

export const TicketRulesForm = z.object({
  prefixes: z
    .array(
      z
        .string()
        .trim()
        .toUpperCase()
        .regex(TICKET_PREFIX_PATTERN, 'must be a letter and up to 19 more letters or digits, such as ACME'),
    )
    .max(TICKET_PREFIXES_MAX)
    .describe('Keys with these prefixes match in any case, and come before other keys.'),
  plainNumbers: z.boolean().describe('Also reads `123-fix` and `issue-123` as the ticket `123`.'),
})

export const BranchAssignment = z.object({
  project: Name,
  branch: Name.normalize(),
  ticket: SentTicket.nullable().describe('Null gives the branch no ticket, whatever its name.'),
})
export type BranchAssignment = z.infer<typeof BranchAssignment>

export const ProjectLink = z.object({
  project: Name,
  url: text(TICKET_URL_MAX)
    .trim()
    .overwrite(url => url.toWellFormed())
    .refine(isTicketTemplate, 'must be an http or https address with {ticket} after its host'),
})
export type ProjectLink = z.infer<typeof ProjectLink>

export const TicketSettings = z.object({
  prefixes: z.array(z.string()),
  plainNumbers: z.boolean(),
  version: Version.describe('Of `prefixes` and `plainNumbers`. Send it with the next save.'),
  branches: z.array(z.object({ project: z.string(), branch: z.string(), ticket: z.string().nullable() })),
  links: z.array(z.object({ project: z.string(), url: z.string() })),
})
export type TicketSettings = z.infer<typeof TicketSettings>

const SETTINGS = { 200: successWith(TicketSettings) }

export const TICKET_ENDPOINTS = {
  'GET /tickets': {
    summary: 'List the tickets of a range',
    querystring: TicketsQuery,
    response: { 200: TicketList },
  },
  'GET /tickets/:ticket': {
    summary: 'Read all the time of a ticket',
    description: 'A ticket that has no time answers with zeros.',
    params: z.object({ ticket: SentTicket }),
    querystring: StatsQuery.pick({ project: true }),
    response: { 200: successWith(Ticket) },
  },
  'GET /ticket-settings': {
    summary: 'Read your ticket rules, assigned branches and links',
    response: SETTINGS,
  },
  'PUT /ticket-settings': {
    summary: 'Change how tickets are read from branch names',
    description: 'It applies to all history at once. A field that is left out stays as it is.',
    body: TicketRulesForm.partial().extend({ version: SentVersion }),
    response: SETTINGS,
  },
  'PUT /ticket-settings/branches': {
    summary: 'Assign a branch to a ticket by hand',
    description: `An account can assign ${ASSIGNED_BRANCHES_MAX} branches.`,
    body: BranchAssignment,
    response: SETTINGS,
  },
  'DELETE /ticket-settings/branches': {
    summary: "Read a branch's ticket from its name again",
    querystring: BranchAssignment.omit({ ticket: true }),
    response: SETTINGS,
  },
  'PUT /ticket-settings/links': {
    summary: "Set a project's link template",
    description: `An account can hold ${TICKET_LINKS_MAX}.`,
    body: ProjectLink,
    response: SETTINGS,
  },
  'DELETE /ticket-settings/links': {
    summary: "Remove a project's link template",
    querystring: ProjectLink.omit({ url: true }),
    response: SETTINGS,
  },
} satisfies EndpointTable
