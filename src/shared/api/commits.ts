import { z } from 'zod'
import { COMMITS_PAGE_MAX, LEAD_IN_DAYS, REPLACES_MAX, SUBJECT_MAX } from '../commit-limits'
import { NAME_MAX } from '../limits'
import { type EndpointTable, Instant, Milliseconds, pageOf, Success, successWith, text } from './envelope'
import { LocalDate, ShownFrom, StatsQuery } from './stats'
import { SentTicket } from './tickets'

const MESSAGE_MAX = 65_536

export const CommitHash = z
  .string()
  .toLowerCase()
  .regex(/^[\da-f]{7,64}$/, 'must be 7 to 64 hexadecimal digits')

const Name = text(NAME_MAX)
  .trim()
  .overwrite(name => name.toWellFormed())

export const SentCommit = z.object({
  project: Name.min(1).describe('As your heartbeats name it.'),
  hash: CommitHash,
  branch: Name.normalize().nullish(),
  time: z.number().min(0).describe('Unix seconds. For a copy that a rebase made, its author date.'),
  subject: text(MESSAGE_MAX)
    .overwrite(message => (message.trim().split(/[\r\n]/, 1)[0] ?? '').slice(0, SUBJECT_MAX).toWellFormed())
    .default('')
    .describe(`Only the first line is kept, and ${SUBJECT_MAX} characters of it.`),
  replaces: z
    .array(CommitHash)
    .max(REPLACES_MAX)
    .default([])
    .describe('The commits that an amend or a rebase turned into this one. It takes over their time.'),
})
export type SentCommit = z.input<typeof SentCommit>

export const Commit = z.object({
  hash: z.string(),
  project: z.string(),
  branch: z.string().nullable(),
  ticket: z.string().nullable().describe('Of its branch.'),
  time: Instant,
  subject: z.string().describe('Empty if the editor withheld it.'),
  duration: Milliseconds.describe('Your time in its project and branch since the commit before it.'),
})
export type Commit = z.infer<typeof Commit>

export const CommitsQuery = StatsQuery.pick({ project: true, branch: true }).extend({
  ticket: SentTicket.optional(),
  start: LocalDate.optional().describe("First day, in the user's zone."),
  end: LocalDate.optional().describe('Last day, included.'),
  page: z.coerce.number().int().min(1).max(10_000).default(1),
  limit: z.coerce.number().int().min(1).max(COMMITS_PAGE_MAX).default(20),
})
export type CommitsQuery = z.infer<typeof CommitsQuery>

export const CommitList = pageOf(Commit).extend({ shownFrom: ShownFrom })
export type CommitList = z.infer<typeof CommitList>

export const COMMIT_ENDPOINTS = {
  'GET /commits': {
    summary: 'List your commits with their time',
    description: `The newest come first. One that was amended or rebased is listed once. Time from more than ${LEAD_IN_DAYS} days before a project's first commit belongs to none.`,
    querystring: CommitsQuery,
    response: { 200: CommitList },
  },
  'DELETE /commits/:hash': {
    summary: 'Erase a commit',
    description:
      "Its time stays, and counts for the branch's next commit. Sending it again does not restore it.",
    params: z.object({ hash: CommitHash }),
    response: { 200: Success },
  },
  'DELETE /commits': {
    summary: 'Erase all your commits',
    response: { 200: successWith(z.object({ erased: z.int() })) },
  },
} satisfies EndpointTable
