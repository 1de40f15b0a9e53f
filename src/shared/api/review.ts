import { z } from 'zod'
import { REVIEW_LINKS_MAX, REVIEW_PROJECTS_MAX, REVIEW_YEARS } from '../review-limits'
import { type EndpointTable, IdParams, Instant, Milliseconds, Success, successWith } from './envelope'
import { ShownFrom, Stats } from './stats'

const Months = z.array(Milliseconds).describe('Twelve, from January.')
const Named = z.object({ name: z.string(), duration: Milliseconds })
const Project = Named.extend({ color: z.string() })

const Language = Named.extend({
  monthly: Months,
  change: z
    .number()
    .nullable()
    .describe(
      'Its share of the later half of the active days, less its share of the earlier half: 0.1 is ten points more. Null for `Other`, and below 14 active days.',
    ),
})

export const SharedReview = z.object({
  username: z.string(),
  year: z.int(),
  range: z.object({ start: z.string(), end: z.string() }).describe('The current year ends today.'),
  isFinished: z.boolean(),
  totalDuration: Milliseconds,
  totalSessions: z.int().describe('Sessions that began in the range and have ended.'),
  activeDays: z.int(),
  longestStreak: z
    .object({ days: z.int(), start: z.string(), end: z.string() })
    .nullable()
    .describe('Within the range. Of equal records, this and the next two give the first.'),
  longestSession: z.object({ date: z.string(), duration: Milliseconds }).nullable(),
  bestDay: z.object({ date: z.string(), duration: Milliseconds }).nullable(),
  daily: Stats.shape.daily,
  monthly: Months,
  weekdays: z.array(Milliseconds).describe('Seven, from Monday.'),
  hourly: Stats.shape.hourly,
  languages: z.array(Language).describe('The six largest, and then `Other` for the rest.'),
  agents: z
    .object({
      duration: Milliseconds.describe('Never a part of `totalDuration`, unless `agentTime` is `shared`.'),
      sessions: z.int(),
      prompts: z.int(),
      monthly: Months,
      names: z.array(z.string()).describe('Of the three agents with the most time.'),
    })
    .nullable()
    .describe('Null if agents had no time, or the link leaves them out.'),
  projects: z.array(Project).describe('Only those that the owner picked, the largest first.'),
})
export type SharedReview = z.infer<typeof SharedReview>

export const Review = SharedReview.extend({
  range: Stats.shape.range,
  shownFrom: ShownFrom,
  projects: z.array(Project.extend({ id: z.uuid() })).describe('All that have time, the largest first.'),
  previousDuration: Milliseconds.nullable().describe(
    'Of the same part of the year before. Null when your plan hides any of its days.',
  ),
  years: z.array(z.int()).describe('Those in which your plan shows time, the newest first.'),
})
export type Review = z.infer<typeof Review>

export const ReviewLinkForm = z.object({
  year: z.int().min(REVIEW_YEARS.first).max(REVIEW_YEARS.last),
  projects: z
    .array(IdParams.shape.id)
    .max(REVIEW_PROJECTS_MAX)
    .default([])
    .describe('The ids of the projects that the link may name.'),
  showsAgents: z.boolean().default(true),
})
export type ReviewLinkForm = z.infer<typeof ReviewLinkForm>

export const ReviewLink = z.object({
  id: z.uuid(),
  year: z.int(),
  token: z.string(),
  url: z.string().describe('The page that opens with the token.'),
  projects: z
    .array(z.object({ id: z.uuid(), name: z.string() }))
    .describe('A project drops out when it is erased, and while it is merged into another.'),
  showsAgents: z.boolean(),
  createdAt: Instant,
})
export type ReviewLink = z.infer<typeof ReviewLink>

export const REVIEW_ENDPOINTS = {
  'GET /reviews/:year': {
    summary: 'Read your year in review',
    description: 'Its figures equal those of the stats call for the same days.',
    params: z.object({ year: z.coerce.number().int().min(REVIEW_YEARS.first).max(REVIEW_YEARS.last) }),
    response: { 200: successWith(Review) },
  },
  'GET /review-links': {
    summary: 'List the links to your years in review',
    description: 'The newest first. An API key cannot list, make or revoke links.',
    response: { 200: successWith(z.array(ReviewLink)) },
  },
  'POST /review-links': {
    summary: 'Share a year in review by a link',
    description: `An account can hold ${REVIEW_LINKS_MAX}. A link cannot be changed: make another, and revoke it.`,
    body: ReviewLinkForm,
    response: { 201: successWith(ReviewLink) },
  },
  'DELETE /review-links/:id': {
    summary: 'Revoke a link to a year in review',
    params: IdParams,
    response: { 200: Success },
  },
  'GET /shared-reviews/:token': {
    summary: 'Read a year in review by its link',
    description:
      'It is worked out on each read, so it follows corrections and erasure. A private server asks for a sign-in.',
    params: z.object({ token: z.string().max(100) }),
    response: { 200: successWith(SharedReview) },
  },
} satisfies EndpointTable
