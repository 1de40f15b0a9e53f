import { z } from 'zod'
import { NAME_MAX } from '../limits'
import {
  AGENT_LANES_MAX,
  BLOCK_PROJECTS_MAX,
  LANES_MAX,
  PROMPT_MARKS_MAX,
  REMOVALS_MAX,
  STRETCH_HOURS_MAX,
  STRETCH_NAMES_MAX,
  STRETCHES_MAX,
} from '../timeline-limits'
import { AgentFigures } from './agents'
import { Correction } from './corrections'
import {
  DayStart,
  type EndpointTable,
  Instant,
  Milliseconds,
  SentInstant,
  successWith,
  text,
} from './envelope'
import { Revision } from './live'
import { LocalDate } from './stats'

const BoundedInstant = SentInstant.refine(
  instant => instant >= '1969-12-31' && instant < '2100-01-02',
  'must lie between 1970 and 2099',
)

const SessionId = text(NAME_MAX).trim().min(1).optional()

export const DayQuery = z.object({
  date: LocalDate.optional().describe("In the user's zone. Today when neither this nor `at` is given."),
  at: BoundedInstant.optional().describe('Without `date`, asks for the day that holds this instant.'),
  agentSession: SessionId.describe('An `ai_session` that gets a lane even if it is among the smallest.'),
})
export type DayQuery = z.infer<typeof DayQuery>

export const Stretch = z.object({
  start: Instant,
  end: Instant,
  duration: Milliseconds.describe('Less than its length where it bridges pauses or other projects.'),
  isMoved: z.boolean().describe('Some of it was moved here.'),
  added: z.object({ id: z.uuid(), note: z.string() }).nullable().describe('The correction that added it.'),
})
export type Stretch = z.infer<typeof Stretch>

export const Lane = z.object({ project: z.string(), duration: Milliseconds, stretches: z.array(Stretch) })
export type Lane = z.infer<typeof Lane>

export const AgentStretch = Stretch.omit({ added: true }).extend({
  end: Instant.describe(
    'Just after its last heartbeat, so that a correction takes the tokens of that one too.',
  ),
  project: z.string().nullable().describe('Null where a crowded day joins stretches of several projects.'),
})
export type AgentStretch = z.infer<typeof AgentStretch>

export const AgentLane = z.object({
  id: z.string().describe('Its `ai_session`.'),
  agent: z.string().describe('The one that the whole session used most, as is `model`.'),
  model: z.string(),
  duration: Milliseconds,
  stretches: z
    .array(AgentStretch)
    .describe(`In order. All agent lanes together have at most ${STRETCHES_MAX}.`),
  prompts: z
    .array(Instant)
    .describe(
      `In order. Above ${PROMPT_MARKS_MAX} in all lanes together, those that lie closest are left out.`,
    ),
  promptCount: z.int().describe('With those that `prompts` leaves out.'),
  removals: z
    .array(Correction)
    .describe(`Those that name this session, newest first. All lanes together have at most ${REMOVALS_MAX}.`),
})
export type AgentLane = z.infer<typeof AgentLane>

export const AgentDay = z.object({
  total: Milliseconds.describe("That day's `duration` in the agents' statistics. It can exceed 24 hours."),
  lanes: z.array(AgentLane).describe(`The ${AGENT_LANES_MAX} sessions with most time, largest first.`),
  rest: z.object({ sessions: z.int(), duration: Milliseconds }).describe('What has no lane.'),
  isShared: z.boolean().describe("True if your settings count agents' heartbeats towards your own time too."),
})
export type AgentDay = z.infer<typeof AgentDay>

export const TimelineDay = z.object({
  revision: Revision,
  date: z.string(),
  today: z.string(),
  timezone: z.string(),
  dayStartsAtHour: DayStart,
  start: Instant.describe("The day's first instant, which is not always 00:00."),
  end: Instant.describe("The next day's first instant."),
  isShown: z
    .boolean()
    .describe("False before the plan's history begins. The day then has no time and no removals."),
  total: Milliseconds,
  lanes: z.array(Lane).describe(`The ${LANES_MAX} projects with most time, largest first.`),
  rest: z.object({ projects: z.int(), duration: Milliseconds }).describe('What has no lane.'),
  removals: z
    .array(Correction)
    .describe(
      `The newest ${REMOVALS_MAX} \`remove\` corrections of your own time that overlap the day, newest first. They are not cut to it.`,
    ),
  agents: AgentDay,
  earlier: z.string().nullable().describe('The nearest earlier date on which you or an agent worked.'),
  later: z.string().nullable(),
})
export type TimelineDay = z.infer<typeof TimelineDay>

export const StretchQuery = z.object({
  start: BoundedInstant,
  end: BoundedInstant.describe(`Not part of it. At most ${STRETCH_HOURS_MAX} hours after \`start\`.`),
  project: text(NAME_MAX).trim().min(1).optional().describe('All projects when it is missing.'),
  agentSession: SessionId.describe("An `ai_session`. Reads that session's time instead of yours."),
})
export type StretchQuery = z.infer<typeof StretchQuery>

const Shares = z
  .array(z.object({ name: z.string().nullable(), duration: Milliseconds }))
  .describe(
    `Sums to \`duration\`. After the largest ${STRETCH_NAMES_MAX}, one entry with no name has the rest.`,
  )
export type Shares = z.infer<typeof Shares>

export const StretchUsage = AgentFigures.pick({
  prompts: true,
  inputTokens: true,
  cachedInputTokens: true,
  outputTokens: true,
  costMicros: true,
  unpricedTokens: true,
  subscriptionCostMicros: true,
})
export type StretchUsage = z.infer<typeof StretchUsage>

export const StretchDetails = z.object({
  duration: Milliseconds,
  aiDuration: Milliseconds,
  movedDuration: Milliseconds,
  addedDuration: Milliseconds,
  notes: z.array(z.string()).describe(`Of the time added by hand, the first ${STRETCH_NAMES_MAX}.`),
  projects: Shares,
  files: Shares.describe('Like `projects`, less `addedDuration`. So are the three that follow.'),
  branches: Shares,
  editors: Shares,
  machines: Shares,
  tickets: Shares.describe('Of the time that has one.'),
  usage: StretchUsage.optional().describe('Only with `agentSession`.'),
})
export type StretchDetails = z.infer<typeof StretchDetails>

const WeekQuery = z.object({
  date: LocalDate.optional().describe("Any date of the week, in the user's zone. Today when it is missing."),
})

export const WorkBlock = Stretch.pick({ start: true, end: true, duration: true }).extend({
  projects: Shares.describe(
    `Sums to \`duration\`. After the largest ${BLOCK_PROJECTS_MAX}, one entry with no name has the rest.`,
  ),
})
export type WorkBlock = z.infer<typeof WorkBlock>

export const WeekDay = TimelineDay.pick({ date: true, start: true, end: true, total: true }).extend({
  isShown: z.boolean().describe("False before the plan's history begins. The day then has no time."),
  agentTotal: AgentDay.shape.total,
  blocks: z.array(WorkBlock).describe('In order. They never overlap, and they sum to `total`.'),
})
export type WeekDay = z.infer<typeof WeekDay>

export const TimelineWeek = TimelineDay.pick({
  revision: true,
  today: true,
  timezone: true,
  dayStartsAtHour: true,
  total: true,
  earlier: true,
  later: true,
}).extend({
  start: Instant.describe("The week's first instant."),
  end: Instant.describe("The next week's first instant."),
  days: z.array(WeekDay).describe("Seven, from the first day of the user's week."),
  projects: Shares.describe(
    `Sums to \`total\`. After the largest ${STRETCH_NAMES_MAX}, one entry with no name has the rest.`,
  ),
})
export type TimelineWeek = z.infer<typeof TimelineWeek>

export const TIMELINE_ENDPOINTS = {
  'GET /timeline': {
    summary: 'Read a day as a lane per project and per agent session',
    description:
      'The lanes and `rest` sum to `total`, which is the total of that day in the statistics. Those under `agents` sum to a total of their own.',
    querystring: DayQuery,
    response: { 200: successWith(TimelineDay) },
  },
  'GET /timeline/week': {
    summary: 'Read a week as blocks of work, day by day',
    description: 'Quick switching between projects is one block, which gives the time of each.',
    querystring: WeekQuery,
    response: { 200: successWith(TimelineWeek) },
  },
  'GET /timeline/stretch': {
    summary: 'Read what the time of an interval went into',
    description: "Time from before the plan's history begins is left out.",
    querystring: StretchQuery,
    response: { 200: successWith(StretchDetails) },
  },
} satisfies EndpointTable
