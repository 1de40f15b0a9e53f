import { z } from 'zod'
import { ACHIEVEMENT_IDS } from '../achievements'
import { ROLLING_PERIODS } from '../choices'
import { type EndpointTable, Instant, Milliseconds, successWith } from './envelope'
import { Settings } from './settings'
import { Stats } from './stats'

export const MAX_LANGUAGES = 50
export const MAX_PROJECTS = 100
export const MAX_AGENT_NAMES = 20

/** Any text is taken, so that a name which cannot exist gets the same 404 as one that does not. */
const UsernameParams = z.object({ username: z.string() })

const AchievementId = z.enum(ACHIEVEMENT_IDS)

export const ProfileAgents = z.object({
  duration: Milliseconds.describe('Of all time. Sessions that overlap each count in full.'),
  names: z.array(z.string()).describe(`The ${MAX_AGENT_NAMES} with most time.`),
})
export type ProfileAgents = z.infer<typeof ProfileAgents>

export const ProfileStats = z.object({
  totalDuration: Milliseconds,
  activeDays: z.int().describe('Days with any time.'),
  longestStreak: z.int(),
  languages: z
    .array(z.object({ name: z.string(), duration: Milliseconds }))
    .describe(`Sums to the total. Those after the first ${MAX_LANGUAGES} count as \`Other\`.`),
  daily: Stats.shape.daily.describe("The last 365 days, in the owner's zone."),
  achievements: z.array(
    z.object({
      id: AchievementId,
      earnedOn: z.string().describe('The day on which the history reached it.'),
    }),
  ),
  agents: ProfileAgents.optional().describe('Only with `showAgents`, and if agents have time.'),
})
export type ProfileStats = z.infer<typeof ProfileStats>

export const PublicProject = z.object({
  name: z.string(),
  description: z.string(),
  duration: Milliseconds.optional().describe('Only with `showStats`.'),
  languages: z.array(z.string()).optional().describe('The three with most time. Only with `showStats`.'),
})
export type PublicProject = z.infer<typeof PublicProject>

export const Profile = z.object({
  username: z.string(),
  profilePicture: z.string(),
  createdAt: Instant,
  email: z.string().optional().describe('Only with `showEmail`.'),
  streak: z
    .int()
    .optional()
    .describe(
      "Days in a row with time, in the owner's zone, ending today or yesterday. Only with `showStats`.",
    ),
  stats: ProfileStats.optional().describe('Of all time and all projects. Only with `showStats`.'),
  projects: z.array(PublicProject).describe(`Those that the owner marks public, up to ${MAX_PROJECTS}.`),
})
export type Profile = z.infer<typeof Profile>

export const OwnProfile = Profile.extend({
  privacy: Settings.shape.privacy,
  progress: z
    .array(z.object({ id: AchievementId, value: z.int(), target: z.int() }))
    .describe('The achievements not yet earned, in milliseconds, days or languages.'),
})
export type OwnProfile = z.infer<typeof OwnProfile>

export const CardQuery = z.object({ theme: z.enum(['dark', 'light']).default('dark') })
export type CardTheme = z.infer<typeof CardQuery>['theme']

const ShieldQuery = z.object({ period: z.enum(ROLLING_PERIODS).default('all') })

/** The shape that Shields.io's endpoint badge reads. */
export const Shield = z.object({
  schemaVersion: z.literal(1),
  label: z.string(),
  message: z.string(),
  color: z.string(),
})
export type Shield = z.infer<typeof Shield>

export const SVG_RESPONSE = {
  description: 'The image.',
  content: { 'image/svg+xml': { schema: z.string() } },
}

const badge = {
  description:
    'For a public profile that shows its statistics, or with the token of a card link in place of the username. Any other name gets the same 404.',
  params: UsernameParams,
}
const card = {
  ...badge,
  querystring: CardQuery,
  response: { 200: SVG_RESPONSE },
}

export const PROFILE_ENDPOINTS = {
  'GET /profiles/:username': {
    summary: 'Read a public profile',
    description: 'A private profile and an unknown name get the same 404.',
    params: UsernameParams,
    response: { 200: successWith(Profile) },
  },
  'GET /user/profile/overview': {
    summary: 'Read your own profile, public or not',
    description: 'It always has `streak` and `stats`, and adds your progress toward achievements.',
    response: { 200: successWith(OwnProfile) },
  },
} satisfies EndpointTable

export const BADGE_ENDPOINTS = {
  'GET /badges/:username/time.svg': { ...card, summary: "Draw a card of a user's time and streak" },
  'GET /badges/:username/languages.svg': { ...card, summary: "Draw a card of a user's top languages" },
  'GET /badges/:username/shields.json': {
    ...badge,
    summary: "Read a user's time as a Shields.io endpoint",
    querystring: ShieldQuery,
    response: { 200: Shield },
  },
} satisfies EndpointTable
