import type { TeamReportQuery } from '../../../src/shared/api/team-reports'
import type { PreviewForm, SharingPreview, TeamSpan } from '../../../src/shared/api/teams'
import { readUser } from '../../core/accounts/users'
import { ownerRead, type Viewer } from '../../core/stats/owner-read'
import { ok } from '../../platform/http/api'
import type { NamedRead } from '../../platform/reads/named-read'
import { readTimeline } from '../../time/timeline/timeline'
import { type CsvFile, toCsvFile } from '../reports/table/csv'
import { findMembership } from './access'
import { shownByProfileOnly } from './own-projects'
import { listTeamProjects } from './projects'
import { groupTeamTime, toTeamReport } from './report'
import { readChoice, readSharers, type Sharer } from './sharing'
import { teamStats } from './stats'
import { resolveTeamRange } from './windows'

interface Request<Query> {
  userId: number
  nowMs: number
  query: Query
}

/** Membership, choices and time come from one snapshot, so nothing is read under a choice that has ended. */
async function readTeammates({ tx, timeline }: Viewer, teamId: string): Promise<Sharer[]> {
  await findMembership(tx, teamId, timeline.userId)
  return readSharers(tx, teamId)
}

export const TEAM_PROJECTS = ownerRead('GET /teams/:id/projects', async ({ tx, timeline }, { params }) =>
  ok(await listTeamProjects(tx, await findMembership(tx, params.id, timeline.userId))),
)

export const TEAM_STATS = ownerRead('GET /teams/:id/stats', async (viewer, { params, query }) => {
  const sharers = await readTeammates(viewer, params.id)
  return ok(await teamStats(viewer, sharers, await resolveTeamRange(viewer, sharers, query)))
})

export const TEAM_REPORT = ownerRead('GET /teams/:id/reports', async (viewer, { params, query }) => {
  const sharers = await readTeammates(viewer, params.id)
  const range = await resolveTeamRange(viewer, sharers, query)
  return ok(toTeamReport(await groupTeamTime(viewer, sharers, range, query), range, query))
})

export const TEAM_REPORT_CSV: NamedRead<Request<TeamReportQuery> & { params: { id: string } }, CsvFile> = {
  name: "a team's report as CSV",
  async run(tx, { userId, nowMs, params, query }) {
    const viewer = { tx, timeline: await readTimeline(tx, userId), nowMs }
    const sharers = await readTeammates(viewer, params.id)
    const range = await resolveTeamRange(viewer, sharers, query)
    return toCsvFile(await groupTeamTime(viewer, sharers, range, query), range, { withCosts: false })
  },
}

/** Runs the team's own code on one member, so that it cannot differ from what the team gets. */
export const SHARING_PREVIEW: NamedRead<Request<TeamSpan> & { form: PreviewForm }, SharingPreview> = {
  name: 'a preview of sharing',
  async run(tx, { userId, nowMs, query, form }) {
    const viewer = { tx, timeline: await readTimeline(tx, userId), nowMs }
    const { username } = await readUser(tx, userId)
    const sharer = {
      ...(await readChoice(tx, userId, form)),
      userId,
      username,
      calendar: viewer.timeline.active,
    }
    const range = await resolveTeamRange(viewer, [sharer], query)
    const byTicket = await groupTeamTime(viewer, [sharer], range, { groupBy: ['ticket'] })
    const { rows } = toTeamReport(byTicket, range, {})
    return {
      stats: await teamStats(viewer, [sharer], range),
      tickets: rows.flatMap(({ ticket, duration }) => (ticket ? { name: ticket, duration } : [])),
      publicProfile: await shownByProfileOnly(tx, sharer),
    }
  },
}

export const TEAM_READS = [TEAM_PROJECTS, TEAM_STATS, TEAM_REPORT, TEAM_REPORT_CSV, SHARING_PREVIEW]
