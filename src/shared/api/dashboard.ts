import { z } from 'zod'
import { UNITS } from '../periods'
import { CHARTED_PROJECTS } from '../project-colors'
import { type EndpointTable, Instant, Milliseconds, successWith } from './envelope'
import { LiveSession, Revision } from './live'
import { ReportStatsQuery } from './reports'
import { NamedSession, ShownFrom, Stats, StatsQuery } from './stats'
import { WorkBlock } from './timeline'

const Durations = z.array(Milliseconds).describe('One for each of `bars`.')

export const ProjectBars = z.object({
  unit: z.enum(['hour', ...UNITS]),
  bars: z.array(
    z.object({
      date: z.string().describe('Its first day within the range.'),
      hour: z.int().optional().describe('As the clock shows it.'),
    }),
  ),
  projects: z
    .array(z.object({ name: z.string(), durations: Durations }))
    .describe(`The ${CHARTED_PROJECTS} largest, largest first.`),
  rest: z.object({ count: z.int(), durations: Durations }).describe('All other projects.'),
})
export type ProjectBars = z.infer<typeof ProjectBars>

export const ProjectSeries = ProjectBars.extend({
  revision: Revision,
  range: Stats.shape.range,
  shownFrom: ShownFrom,
})
export type ProjectSeries = z.infer<typeof ProjectSeries>

export const Today = z.object({
  revision: Revision,
  range: Stats.shape.range,
  start: Instant.describe('When the day began.'),
  end: Instant,
  now: Instant,
  duration: Milliseconds,
  usual: z
    .object({
      duration: Milliseconds,
      byNow: Milliseconds.describe('Up to this time of day.'),
      days: z.int().describe('How many days the means are of.'),
    })
    .nullable()
    .describe(
      'The mean of this weekday in the last eight weeks, over the days that have time. Null with fewer than two.',
    ),
  blocks: z.array(WorkBlock).describe('In order. They sum to `duration`.'),
  day: ProjectBars.describe('Today, as one bar.'),
  week: ProjectBars.extend({
    previousDuration: Milliseconds.describe('Of the week before, up to this weekday and time of day.'),
  }).describe('This week up to today, by day.'),
  liveSession: LiveSession.extend({
    branch: z.string().nullable(),
    ticket: z.string().nullable(),
  }).nullable(),
  lastHeartbeatAt: Instant.nullable(),
  hasGoals: z.boolean(),
  hasCustomers: z.boolean(),
})
export type Today = z.infer<typeof Today>

export const DASHBOARD_ENDPOINTS = {
  'GET /dashboard/today': {
    summary: 'Read today against a usual day, and this week by project',
    response: { 200: successWith(Today) },
  },
  'GET /dashboard/series': {
    summary: 'Read your time by project, in bars that suit the range',
    description:
      'One day comes by the hour, up to 92 by day, up to 731 by week, up to 3,660 by month, and more by year. It takes the ranges and filters of a report.',
    querystring: ReportStatsQuery.omit({ limit: true, compare: true }),
    response: { 200: successWith(ProjectSeries) },
  },
  'GET /dashboard/sessions': {
    summary: 'List your newest sessions, with their tickets',
    description:
      'Those that began in the range and have ended. Each is named by the project with the most time in it, and by a file of that project.',
    querystring: StatsQuery.pick({ period: true, start: true, end: true }).extend({
      limit: z.coerce.number().int().min(1).max(50).default(8),
    }),
    response: {
      200: successWith(
        z.object({ revision: Revision, range: Stats.shape.range, sessions: z.array(NamedSession) }),
      ),
    },
  },
} satisfies EndpointTable
