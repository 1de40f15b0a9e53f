import { z } from 'zod'
import { NAME_MAX } from '../limits'
import {
  LINKED_PROJECTS_MAX,
  SHARED_PROJECTS_MAX,
  TEAM_LIST_MAX,
  TEAM_NAME_MAX,
  TEAM_PROJECTS_MAX,
} from '../team-limits'
import { Username } from './accounts'
import { IdParams, Instant, Milliseconds, SentVersion, text, Version } from './envelope'
import { StatsQuery } from './stats'

const Id = IdParams.shape.id

export const TeamItemParams = IdParams.extend({ item: Id })
export const TeamForm = z.object({ name: text(TEAM_NAME_MAX).trim().min(1) })
export const TeamChange = TeamForm.extend({ version: SentVersion })
export const InviteeForm = z.object({ username: Username })
export const OwnerForm = z.object({ member: Id.describe("The new owner's `id` among the members.") })

export const AnswerForm = z.object({
  id: Id.describe("Of the team's project."),
  projects: z
    .array(Id)
    .max(LINKED_PROJECTS_MAX)
    .describe('The ids of your own projects that are this one. Empty says that none is.'),
})
export type AnswerForm = z.infer<typeof AnswerForm>

export const TeamProjectForm = z.object({ name: text(NAME_MAX).trim().min(1) })

export const SharingForm = z.object({
  languages: z.boolean().default(false).describe('Your time per language, over all your projects.'),
  projects: z.array(Id).max(SHARED_PROJECTS_MAX).default([]).describe('The ids of the projects to share.'),
  agents: z
    .boolean()
    .default(false)
    .describe("Your agents' time, in total and in the projects that you share."),
  delayed: z.boolean().default(false).describe('Holds back each day until it has ended in your zone.'),
  answers: z
    .array(AnswerForm)
    .max(TEAM_PROJECTS_MAX)
    .optional()
    .describe("For the team's projects. An answer that you leave out stays as it is."),
})
export type SharingForm = z.infer<typeof SharingForm>

export const SharingChange = SharingForm.extend({ version: SentVersion })

export const PreviewForm = SharingForm.extend({
  answers: z
    .array(AnswerForm.extend(TeamProjectForm.shape))
    .max(TEAM_PROJECTS_MAX)
    .optional()
    .describe("For the team's projects, each with its name."),
})
export type PreviewForm = z.infer<typeof PreviewForm>

export const ProjectChoice = z.object({ id: z.string(), name: z.string() })
export type ProjectChoice = z.infer<typeof ProjectChoice>

export const ProjectQuestion = z.object({
  id: z.string(),
  name: z.string(),
  suggestion: ProjectChoice.nullable().describe('Your own project of this name. Only you see it.'),
})
export type ProjectQuestion = z.infer<typeof ProjectQuestion>

export const ProjectSearch = z.object({ search: text(NAME_MAX).default('') })
export const ProjectChoices = z.object({
  projects: z.array(ProjectChoice).describe(`The ${TEAM_LIST_MAX} matches that were active last.`),
  total: z.int().describe('Of all matches.'),
})
export type ProjectChoices = z.infer<typeof ProjectChoices>

export const Sharing = z.object({
  languages: z.boolean(),
  projects: z.array(ProjectChoice),
  agents: z.boolean(),
  delayed: z.boolean(),
  answers: z
    .array(z.object({ id: z.string(), name: z.string(), projects: z.array(ProjectChoice) }))
    .describe("The team's projects that you have answered for, with yours that they are, after merges."),
  version: Version,
})
export type Sharing = z.infer<typeof Sharing>

export const TeamSummary = z.object({
  id: z.string(),
  name: z.string(),
  owner: z.string().describe('A username.'),
  isOwner: z.boolean(),
  size: z.int(),
  version: Version.describe('Rises with each rename. Send it with the next one.'),
  sharing: Sharing.describe('What you share with it, beyond your totals.'),
})
export type TeamSummary = z.infer<typeof TeamSummary>

const Expiring = z.object({ id: z.string(), expiresAt: Instant })

export const TeamList = z.object({
  teams: z.array(TeamSummary),
  invitations: z
    .array(Expiring.extend({ name: z.string(), owner: z.string() }))
    .describe(`The newest ${TEAM_LIST_MAX} that you have not answered.`),
})
export type TeamList = z.infer<typeof TeamList>

export const Handover = z.object({
  member: z.string().describe('The `id` of the member to whom the team is offered.'),
  username: z.string(),
  expiresAt: Instant,
})
export type Handover = z.infer<typeof Handover>

export const Team = TeamSummary.extend({
  members: z.array(
    z.object({
      id: z.string(),
      username: z.string(),
      isOwner: z.boolean(),
      isSuspended: z.boolean().nullable().describe('Null unless you own the team, or this member does.'),
    }),
  ),
  invitations: z.array(Expiring.extend({ username: z.string() })).describe('Empty unless you own the team.'),
  links: z.array(Expiring).describe('Empty unless you own the team.'),
  handover: Handover.nullable().describe('The open offer of the team, if you made it or got it.'),
})
export type Team = z.infer<typeof Team>

export const NewTeamLink = Expiring.extend({ token: z.string(), url: z.string() })
export type NewTeamLink = z.infer<typeof NewTeamLink>

export const InvitationRef = z.object({
  token: text(200).optional().describe('Of an invitation link.'),
  invitation: text(200).optional().describe('The id of an invitation to you, in place of `token`.'),
})
export type InvitationRef = z.infer<typeof InvitationRef>

export const JoinForm = InvitationRef.extend({ sharing: SharingForm.prefault({}) })

export const Offer = TeamSummary.pick({ id: true, name: true, owner: true, size: true }).extend({
  isMember: z.boolean(),
  projects: z.array(ProjectQuestion).describe("The team's projects, which you can answer for as you join."),
})
export type Offer = z.infer<typeof Offer>

export const TeamSpan = StatsQuery.pick({ period: true, start: true, end: true })
export type TeamSpan = z.infer<typeof TeamSpan>

const NamedTime = z.object({ name: z.string(), duration: Milliseconds })
export type NamedTime = z.infer<typeof NamedTime>

export const MemberTime = z.object({
  id: z.string(),
  username: z.string(),
  rank: z.int().describe('By `duration`. Equal times have the same rank.'),
  duration: Milliseconds,
  addedDuration: Milliseconds.describe('The part of `duration` that was added by hand.'),
  activeDays: z.int(),
  durations: z.array(Milliseconds).describe('One for each of `dates`.'),
  languages: z.array(NamedTime).nullable().describe('Null unless the member shares them.'),
  projects: z
    .array(NamedTime)
    .describe(
      "Those that the member shares and that have time in the range. A linked one has the team's name.",
    ),
  teamProjects: z
    .array(NamedTime.extend({ id: z.string() }))
    .describe("The part of `projects` that the member has linked to the team's projects."),
  agents: z
    .object({
      duration: Milliseconds.describe('Over all projects. It does not count for `rank`.'),
      projects: z.array(NamedTime).describe('Only those that the member shares.'),
    })
    .nullable()
    .describe("The time of the member's agents. Null unless the member shares it."),
})
export type MemberTime = z.infer<typeof MemberTime>

export const TeamStats = z.object({
  range: z.object({ start: z.string(), end: z.string() }).describe("Dates, in each member's own zone."),
  unit: z.enum(['day', 'month', 'year']).describe('Days up to 366 days, then months up to 3,660 days.'),
  dates: z.array(z.string()).describe('The first date in the range of each day, month or year.'),
  members: z.array(MemberTime).describe('By rank, then by username.'),
})
export type TeamStats = z.infer<typeof TeamStats>

export const SharingPreview = z.object({
  stats: TeamStats.describe('As a team would get them, with you as the only member.'),
  tickets: z.array(NamedTime).describe("Those that the team's report would show, longest first."),
  publicProfile: z
    .object({
      languages: z.boolean(),
      today: z.boolean(),
      agents: z.boolean(),
      projects: z.array(z.string()),
    })
    .describe('What your public profile shows to anyone, and this choice does not.'),
})
export type SharingPreview = z.infer<typeof SharingPreview>
