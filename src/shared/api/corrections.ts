import { z } from 'zod'
import { CORRECTION_NOTE_MAX, SUSPECT_SESSION_HOURS } from '../correction-limits'
import { NAME_MAX } from '../limits'
import {
  type EndpointTable,
  IdParams,
  Instant,
  Milliseconds,
  pageOf,
  SentInstant,
  Success,
  successWith,
  text,
} from './envelope'
import { SentTicket } from './tickets'

/** No database can store half a surrogate pair, and time must be measured under the name that is read back. */
const ProjectName = text(NAME_MAX)
  .trim()
  .min(1)
  .overwrite(name => name.toWellFormed())
const Note = text(CORRECTION_NOTE_MAX).trim().default('')

const AgentSession = text(NAME_MAX)
  .trim()
  .min(1)
  .overwrite(name => name.toWellFormed())
  .optional()
  .describe("An `ai_session`. Corrects that agent session's time and tokens, and leaves yours alone.")
const Interval = z.object({ start: SentInstant, end: SentInstant.describe('Not part of the interval.') })

export const NewCorrection = z.discriminatedUnion(
  'kind',
  [
    z.object({
      kind: z.literal('merge'),
      from: ProjectName,
      into: ProjectName.describe('A name that no project has renames `from`.'),
    }),
    Interval.extend({
      kind: z.literal('move'),
      project: ProjectName.describe('Where the time goes.'),
      from: ProjectName.optional().describe("Moves only this project's time."),
      agentSession: AgentSession,
      ticket: SentTicket.nullish().describe(
        'Files the time under this ticket, whatever its branch. With one, `project` may equal `from`.',
      ),
      note: Note,
    }),
    Interval.extend({
      kind: z.literal('remove'),
      project: ProjectName.optional().describe("Removes only this project's time."),
      sparesAdded: z.boolean().optional().describe('Leaves time that was added by hand alone.'),
      agentSession: AgentSession,
      note: Note,
    }),
    Interval.extend({
      kind: z.literal('add'),
      project: ProjectName,
      ticket: SentTicket.nullish(),
      note: Note,
    }),
  ],
  'must be merge, move, remove or add',
)
export type NewCorrection = z.input<typeof NewCorrection>

const PreviewQuery = z.object({
  preview: z.stringbool().default(false).describe('Answers with the effect, and changes nothing.'),
})

export const Correction = z.object({
  id: z.uuid(),
  kind: z.enum(['merge', 'move', 'remove', 'add']),
  start: Instant.nullable().describe('Null for a merge, as is `end`.'),
  end: Instant.nullable(),
  project: z.string().nullable().describe('As it was sent. Null for a merge.'),
  from: z.string().nullable(),
  into: z.string().nullable(),
  agentSession: z.string().nullable().describe('Null if it corrects your own time.'),
  sparesAdded: z.boolean(),
  ticket: z.string().nullable(),
  note: z.string(),
  createdAt: Instant,
})
export type Correction = z.infer<typeof Correction>

const Change = z.object({ before: Milliseconds, after: Milliseconds })

export const TimeChange = z.object({
  total: Change.describe('Of the interval. For a merge, of all time in the projects concerned.'),
  projects: z.array(Change.extend({ project: z.string() })).describe('Those whose time changes.'),
})
export type TimeChange = z.infer<typeof TimeChange>

export const Effect = TimeChange.extend({
  added: Change.optional().describe('The part of `total` that was added by hand, if there was any before.'),
  tickets: z
    .array(Change.extend({ ticket: z.string() }))
    .optional()
    .describe('The time that corrections give to each ticket, if any of it changes.'),
  agents: TimeChange.optional().describe('The same for agent time, if any changes or if agents lose tokens.'),
})
export type Effect = z.infer<typeof Effect>

export const CorrectionMade = Correction.extend({
  id: z.uuid().nullable().describe('Null in a preview.'),
  effect: Effect,
  hasMatch: z
    .boolean()
    .describe(
      'False if a move or removal changes nothing today, or if no project has the name that is merged.',
    ),
})
export type CorrectionMade = z.infer<typeof CorrectionMade>

export const CorrectionsQuery = z.object({
  start: SentInstant.optional().describe(
    'Only those that end after this. A merge has no times, and is left out.',
  ),
  end: SentInstant.optional().describe('Only those that start before this.'),
  page: z.coerce.number().int().min(1).max(10_000).default(1),
  limit: z.coerce.number().int().min(1).max(200).default(50),
})
export type CorrectionsQuery = z.infer<typeof CorrectionsQuery>

export const CorrectionList = pageOf(Correction)
export type CorrectionList = z.infer<typeof CorrectionList>

export const Erasure = Interval.extend({
  project: ProjectName.optional().describe("Erases only this project's heartbeats."),
  prefersAdded: z
    .boolean()
    .optional()
    .describe('If time added by hand covers the whole interval, erases only that, and no heartbeat.'),
  maxHeartbeats: z
    .int()
    .min(0)
    .optional()
    .describe("The preview's `heartbeats`. If more would go by now, the answer is 409."),
})
export type Erasure = z.infer<typeof Erasure>

export const Loss = z.object({
  heartbeats: z.int().describe('How many are erased.'),
  commits: z.int().optional().describe('The same, if there are any.'),
  effect: Effect,
  range: z
    .object({ start: Instant, end: Instant })
    .nullable()
    .describe('From the first instant that loses anything to the last. Null if none does.'),
  hidden: z
    .object({ own: Milliseconds, agents: Milliseconds })
    .describe(
      'Recorded time that is erased too, but is in no total because it was removed or lies under added time.',
    ),
  sessions: z.object({
    lost: z.int().describe('How many of your sessions go whole.'),
    gained: z.int().describe('How many more there are because others are cut in parts.'),
  }),
})
export type Loss = z.infer<typeof Loss>

export const Erased = Loss.extend({
  isAddedTime: z.boolean().describe('Whether only time added by hand is erased.'),
  corrections: z.int().describe('How many corrections go too, because nothing that stays needs them.'),
})
export type Erased = z.infer<typeof Erased>

export const SuspectSession = z.object({
  start: Instant,
  end: Instant.describe('So far, if it is still running.'),
  duration: Milliseconds,
  addedDuration: Milliseconds.describe('The part that was added by hand.'),
})
export type SuspectSession = z.infer<typeof SuspectSession>

const KeptSession = z.object({ start: SentInstant.describe('Any instant of the session.') })

export const CORRECTION_ENDPOINTS = {
  'POST /corrections': {
    summary: 'Move, remove or add time, or merge two projects',
    description:
      'Corrections apply in order of creation, after gaps are measured, and merges resolve last. Added time replaces what it overlaps. No heartbeat changes.',
    querystring: PreviewQuery,
    body: NewCorrection,
    response: { 200: successWith(CorrectionMade).describe('A preview.'), 201: successWith(CorrectionMade) },
  },
  'GET /corrections': {
    summary: 'List your corrections',
    description: 'The newest come first.',
    querystring: CorrectionsQuery,
    response: { 200: CorrectionList },
  },
  'DELETE /corrections/:id': {
    summary: 'Undo a correction',
    description: 'The others are applied as if it had never been made.',
    params: IdParams,
    querystring: PreviewQuery,
    response: { 200: successWith(Effect) },
  },
  'POST /timeline/erase': {
    summary: 'Erase the heartbeats of an interval, or added time, for good',
    description:
      'Heartbeats leave nameless markers, so they cannot be uploaded again. Each takes its whole gap, so `range` can differ from the interval. One at `end` goes too if it earns no time. Without `prefersAdded`, time added by hand stays, and the heartbeats under it go. So do the commits from `start` to `end`.',
    querystring: PreviewQuery,
    body: Erasure,
    response: { 200: successWith(Erased) },
  },
  'GET /suspect-sessions': {
    summary: 'List the very long sessions that you have not kept',
    description: `The newest 20 with more than ${SUSPECT_SESSION_HOURS} hours of tracked time. A \`remove\` correction takes one out.`,
    response: { 200: successWith(z.array(SuspectSession)) },
  },
  'POST /suspect-sessions/keep': {
    summary: 'Keep a very long session',
    body: KeptSession,
    response: { 200: Success },
  },
} satisfies EndpointTable
