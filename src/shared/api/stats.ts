import { z } from 'zod'
import { DIMENSIONS, PERIODS } from '../choices'
import { NAME_MAX } from '../limits'
import { DayStart, type EndpointTable, Instant, Milliseconds, pageOf, successWith, text } from './envelope'
import { LiveSession, Revision } from './live'

export const LocalDate = z.iso
  .date('must be a date such as 2026-01-31')
  .refine(date => date >= '1970-01-01' && date <= '2099-12-31', 'must lie between 1970 and 2099')

const FilterValue = text(NAME_MAX).trim().min(1).optional()

export const StatsQuery = z.object({
  period: z
    .enum(PERIODS)
    .optional()
    .describe(
      'Ends today, except `yesterday`, `lastWeek` and `lastMonth`. `30days` when no period or range is given.',
    ),
  start: LocalDate.optional().describe("First day, in the user's zone. Needs `end`."),
  end: LocalDate.optional().describe('Last day, included.'),
  project: FilterValue,
  language: FilterValue,
  editor: FilterValue,
  machine: FilterValue,
  branch: FilterValue,
  category: FilterValue,
})
export type StatsQuery = z.infer<typeof StatsQuery>

const BREAKDOWN_ROWS_MAX = 1000
const RowLimit = z.coerce.number().int().min(1).max(BREAKDOWN_ROWS_MAX)

export const Comparison = z
  .enum(['days', 'calendar'])
  .optional()
  .describe(
    'With `calendar`, a `start` and `end` that span one whole month or year are compared with the one before, whatever its length.',
  )

export const LimitedStatsQuery = StatsQuery.extend({
  compare: Comparison,
  limit: RowLimit.optional().describe(
    'Lists only this many of the largest rows of each breakdown, and sums the others in `rest`.',
  ),
})
export type LimitedStatsQuery = z.infer<typeof LimitedStatsQuery>

export const Summary = z.object({
  totalDuration: Milliseconds,
  totalLinesChanged: z.int().describe("Yours and your agents' together."),
  totalCharactersTyped: z.int(),
  totalSessions: z.int().describe('Sessions that began in the range and have ended.'),
  averageSessionDuration: Milliseconds.describe('Under a filter, of the time that matches it.'),
  totalFiles: z.int(),
  aiLinesChanged: z.int(),
  humanLinesChanged: z.int().describe('The rest of `totalLinesChanged`.'),
})
export type Summary = z.infer<typeof Summary>

export const PreviousByNow = z.object({
  summary: Summary.describe("The last day's counts are estimated, in proportion to its time."),
  later: z
    .array(z.object({ project: z.string(), duration: Milliseconds }))
    .describe('The time that is left out, by project.'),
})
export type PreviousByNow = z.infer<typeof PreviousByNow>

export const Breakdown = z.record(z.string(), z.object({ duration: Milliseconds, files: z.int() }))
export type Breakdown = z.infer<typeof Breakdown>

const Rest = z.object({ count: z.int(), duration: Milliseconds })
export type Rest = z.infer<typeof Rest>

export const CodingSession = z.object({
  fileName: z.string().describe('The file with the most time in the session.'),
  language: z.string(),
  folder: z.string(),
  project: z.string(),
  branch: z
    .string()
    .nullable()
    .describe("Of `project`'s branches, the one with the most time in the session."),
  duration: Milliseconds,
  addedDuration: Milliseconds.describe('The part of `duration` that was added by hand.'),
  timestamp: Instant.describe('When the session began.'),
  linesChanged: z.int(),
  charactersTyped: z.int(),
})
export type CodingSession = z.infer<typeof CodingSession>

export const NamedSession = CodingSession.extend({
  ticket: z.string().nullable().describe("Of `branch`'s tickets, the one with the most time in the session."),
})
export type NamedSession = z.infer<typeof NamedSession>

export const ShownFrom = z
  .string()
  .optional()
  .describe('Present when your plan hides days that were asked for: the first day that is counted.')

export const Stats = z.object({
  revision: Revision,
  range: z.object({ start: z.string(), end: z.string(), timezone: z.string(), dayStartsAtHour: DayStart }),
  shownFrom: ShownFrom,
  summary: Summary,
  previousSummary: Summary.nullable().describe(
    'Of `previousRange`. Null for `all`, and when your plan hides any of its days.',
  ),
  previousByNow: PreviousByNow.optional().describe(
    'For a calendar period that is under way: `previousRange` up to this time of day on its last day. The hour that is under way counts in proportion.',
  ),
  previousRange: z
    .object({ start: z.string(), end: z.string() })
    .nullable()
    .describe(
      'For a calendar period, the same part of the one before. Otherwise as many days just before the range.',
    ),
  projectStats: Breakdown,
  languageStats: Breakdown,
  folderStats: Breakdown,
  editorStats: Breakdown,
  machineStats: Breakdown,
  branchStats: Breakdown,
  categoryStats: Breakdown,
  operatingSystemStats: Breakdown,
  rest: z
    .record(z.enum(DIMENSIONS), Rest)
    .optional()
    .describe('With `limit`: the rows that each breakdown leaves out.'),
  daily: z.array(z.object({ date: z.string(), duration: Milliseconds })),
  hourly: z.array(z.object({ hour: z.int(), duration: Milliseconds })),
  weekdayHourly: z
    .array(z.array(Milliseconds))
    .describe('Seven rows, Monday first, of 24 hours. Empty on a plan without advanced analytics.'),
  codingStats: z
    .array(CodingSession)
    .describe(
      'The newest 50 sessions that have ended. Under a filter, names and durations are of the time that matches it; the start and the edits are of the whole session.',
    ),
  liveSession: LiveSession.nullable(),
  lastHeartbeatAt: Instant.nullable().describe('Of the whole account, whatever the range and filters.'),
})
export type Stats = z.infer<typeof Stats>

const Dashboard = z.object({
  ide_stats: z.object({ totalTime: Milliseconds, sessions: z.int() }).describe('Of all time.'),
  shownFrom: ShownFrom,
})

export const STATS_ENDPOINTS = {
  'GET /coding-stats/stats': {
    summary: 'Read your totals and their breakdowns',
    description:
      'Every breakdown, with its `rest`, sums to `summary.totalDuration`. Filters, and a range other than a calendar week or month, need a plan that has them.',
    querystring: LimitedStatsQuery,
    response: { 200: successWith(Stats) },
  },
  'GET /coding-stats/breakdowns/:dimension': {
    summary: 'List the rows of one breakdown',
    description: 'The largest first. It takes the ranges and filters of the stats call.',
    params: z.object({ dimension: z.enum(DIMENSIONS) }),
    querystring: StatsQuery.extend({
      page: z.coerce.number().int().min(1).max(100_000).default(1),
      limit: RowLimit.default(100),
    }),
    response: {
      200: pageOf(Breakdown.valueType.extend({ name: z.string() })).extend({
        revision: Revision,
        shownFrom: ShownFrom,
      }),
    },
  },
  'GET /dashboard': {
    summary: 'Read your time and sessions of all time',
    response: { 200: successWith(Dashboard) },
  },
} satisfies EndpointTable
