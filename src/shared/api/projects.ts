import { z } from 'zod'
import { NAME_MAX } from '../limits'
import { PROJECT_DESCRIPTION_MAX, PROJECT_PAGE_SIZE } from '../project-limits'
import { Loss } from './corrections'
import { LabelName, Labels } from './customers'
import {
  type EndpointTable,
  IdParams,
  Instant,
  Milliseconds,
  pageOf,
  SentVersion,
  Success,
  successWith,
  text,
  Version,
} from './envelope'
import { Revision } from './live'
import { Comparison, NamedSession, ShownFrom, Stats, StatsQuery } from './stats'

export const Color = z
  .string()
  .regex(/^#[\da-fA-F]{6}$/, 'must be a colour such as #7d67f8')
  .toLowerCase()

export const ProjectColor = z.object({
  name: z.string(),
  color: z.string().describe('Such as `#7d67f8`.'),
  isColorChosen: z.boolean().describe('False for a colour that Stint gave it.'),
})
export type ProjectColor = z.infer<typeof ProjectColor>

export const Project = z.object({
  id: z.string(),
  name: z.string(),
  description: z.string().optional(),
  isPublic: z.boolean().describe('Whether your profile shows it.'),
  ...ProjectColor.omit({ name: true }).shape,
  customer: z.object({ id: z.string(), name: z.string() }).nullable(),
  labels: z.array(z.string()).describe('Those of the projects that were merged into it too.'),
  version: Version,
  createdAt: Instant.describe('Its first heartbeat.'),
  stats: z
    .object({
      totalDuration: Milliseconds,
      agentDuration: Milliseconds.describe('Agent time, which is not a part of `totalDuration`.'),
      sessions: z.int().describe('Ended sessions that touch it. One session can touch several projects.'),
      totalLinesChanged: z.int(),
      lastActivity: Instant.describe('Its newest heartbeat.'),
    })
    .describe('Of all the time that your plan shows.'),
  shownFrom: ShownFrom,
  recentDays: z.array(Milliseconds).describe('Its time on each of the last 30 days, today last.'),
})
export type Project = z.infer<typeof Project>

const ProjectsQuery = z.object({
  label: LabelName.optional().describe('Only the projects with this label, in any case.'),
  page: z.coerce.number().int().min(1).default(1),
  limit: z.coerce.number().int().min(1).max(PROJECT_PAGE_SIZE.max).default(PROJECT_PAGE_SIZE.default),
})

export const ProjectList = pageOf(Project).extend({
  revision: Revision,
  range: Stats.shape.range.describe('The days of `recentDays`.'),
})
export type ProjectList = z.infer<typeof ProjectList>

export const ProjectChange = z.object({
  name: text(NAME_MAX)
    .trim()
    .min(1)
    .optional()
    .describe('Its name with other capitals. To rename it, make a `merge` correction.'),
  description: text(PROJECT_DESCRIPTION_MAX).trim().optional().describe('An empty one removes it.'),
  isPublic: z.boolean().optional(),
  color: Color.nullable().optional().describe('Such as `#7d67f8`. Null lets Stint give it one.'),
  customerId: IdParams.shape.id
    .nullable()
    .optional()
    .describe('Takes it from any other customer. Null for none.'),
  labels: Labels.optional().describe('Replaces its labels.'),
  version: SentVersion,
})
export type ProjectChange = z.infer<typeof ProjectChange>

export const ProjectFile = z.object({
  path: z.string().describe('Within the project. For a page or an application, its name.'),
  language: z.string().describe('The one with the most time in this file.'),
  duration: Milliseconds,
  linesChanged: z.int(),
})
export type ProjectFile = z.infer<typeof ProjectFile>

const ProjectStatsQuery = StatsQuery.omit({ project: true }).extend({ compare: Comparison })

export const ProjectStats = Stats.extend({
  codingStats: z.array(NamedSession).describe('As in the stats call, with their tickets.'),
  files: z.array(ProjectFile).describe('Most time first. They sum to `summary.totalDuration`.'),
})
export type ProjectStats = z.infer<typeof ProjectStats>

export const PROJECT_ENDPOINTS = {
  'GET /projects': {
    summary: 'List your projects',
    description: 'The most recently active come first. A project appears with its first heartbeat.',
    querystring: ProjectsQuery,
    response: { 200: ProjectList },
  },
  'GET /project-colors': {
    summary: "List all your projects' colours",
    description:
      'A colour that Stint gave changes only if two of your six largest projects of the last 30 days would look alike.',
    response: { 200: successWith(z.array(ProjectColor)) },
  },
  'GET /projects/:id': {
    summary: 'Read a project',
    params: IdParams,
    response: { 200: successWith(Project) },
  },
  'GET /projects/:id/stats': {
    summary: "Read a project's totals, breakdowns and files",
    description: 'What `/coding-stats/stats` gives for this project, and `files`.',
    params: IdParams,
    querystring: ProjectStatsQuery,
    response: { 200: successWith(ProjectStats) },
  },
  'PUT /projects/:id': {
    summary: 'Describe or label a project, or set its customer, colour, capitals or visibility',
    description: 'Takes any subset of the fields.',
    params: IdParams,
    body: ProjectChange,
    response: { 200: successWith(Project) },
  },
  'GET /projects/:id/deletion': {
    summary: 'Preview the deletion of a project',
    description: 'Changes nothing. A session that the project shares with others is cut where its time was.',
    params: IdParams,
    response: { 200: successWith(Loss) },
  },
  'DELETE /projects/:id': {
    summary: 'Delete a project',
    description: "Erases its names and time for good. Other projects' totals stay as they were.",
    params: IdParams,
    querystring: z.object({
      maxHeartbeats: z.coerce
        .number()
        .int()
        .min(0)
        .optional()
        .describe("The preview's `heartbeats`. If more would go by now, the answer is 409."),
    }),
    response: { 200: Success },
  },
} satisfies EndpointTable
