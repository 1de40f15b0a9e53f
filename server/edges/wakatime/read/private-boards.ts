import { z } from 'zod'
import { IdParams } from '../../../../src/shared/api/envelope'
import type { MemberTime } from '../../../../src/shared/api/teams'
import { sumOf } from '../../../../src/shared/sum'
import { TEAM_MEMBERS_MAX } from '../../../../src/shared/team-limits'
import { forbidCaching } from '../../../core/accounts/subject'
import { readAllowance } from '../../../core/allowance/allowance'
import { memberIdsOf } from '../../../features/teams/access'
import { teamsOf } from '../../../features/teams/members'
import { TEAM_STATS } from '../../../features/teams/reads'
import type { Db } from '../../../platform/db/schema'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { usualLanguageKey } from '../../../time/rule/names'
import { tags } from '../shapes'
import { Board, BoardQuery, type Leader, toRunningTotal, weekUpTo } from './boards'
import { Paging, pagingOf } from './paging'
import { toPublicUser } from './user'
import { findOwner, UserParams, type Viewed } from './viewed'

const PrivateBoard = z.object({
  id: z.string().describe("The team's."),
  name: z.string(),
  members_count: z.int(),
  members_with_timezones_count: z.int().describe('All of them, as every account has a zone.'),
  can_edit: z.boolean(),
  can_delete: z.boolean(),
  has_available_seat: z.boolean(),
  time_range: z.literal('last_7_days'),
})
type PrivateBoard = z.infer<typeof PrivateBoard>

const PAGE_SIZE = 100

export function privateBoardRoutes(api: Api, services: Services): void {
  api.get(
    '/users/:user/leaderboards',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: 'List your teams as private leaderboards',
        params: UserParams,
        response: { 200: Paging.extend({ data: z.array(PrivateBoard) }) },
      },
    },
    async request => {
      const data = await listBoards(services.db, await findOwner(services, request))
      return { ...pagingOf(1, data.length), data }
    },
  )

  api.get(
    '/users/:user/leaderboards/:id',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: "Rank a team's members",
        description:
          "The last 7 days, as the team's page shows them. With `language`, only members who share their languages are ranked.",
        params: UserParams.extend(IdParams.shape),
        querystring: BoardQuery,
        response: { 200: Board },
      },
    },
    async request => {
      const { language, page = 1 } = request.query
      const { user, nowMs, today } = await findOwner(services, request)
      // The team's own read applies each member's choices, so this board cannot show more.
      const { data: stats } = await services.reader.read(TEAM_STATS, user.id, {
        userId: user.id,
        nowMs,
        params: { id: request.params.id },
        query: { period: '7days' },
      })
      const leaders = rank(stats.members, await readPictures(services.db, request.params.id), language)
      const own = leaders.find(leader => leader.user.username === user.username)
      return {
        data: leaders.slice((page - 1) * PAGE_SIZE, page * PAGE_SIZE),
        current_user: own
          ? { ...own, page: Math.ceil(own.rank / PAGE_SIZE) }
          : { rank: null, page: null, user: toPublicUser(user) },
        language: language ?? null,
        page,
        total_pages: pagingOf(page, leaders.length, PAGE_SIZE).total_pages,
        range: weekUpTo(today),
        timeout: null,
        writes_only: false as const,
      }
    },
  )
}

async function listBoards(db: Db, { user, nowMs }: Viewed): Promise<PrivateBoard[]> {
  const boards: PrivateBoard[] = []
  for (const { id, name, owner_id } of await teamsOf(db, user.id)) {
    const { length: count } = await memberIdsOf(db, id)
    const { teamSize } = await readAllowance(db, owner_id, nowMs)
    boards.push({
      id,
      name,
      members_count: count,
      members_with_timezones_count: count,
      can_edit: owner_id === user.id,
      can_delete: owner_id === user.id,
      has_available_seat: count < (teamSize ?? TEAM_MEMBERS_MAX),
      time_range: 'last_7_days',
    })
  }
  return boards
}

/** By username. A team is not given pictures, so these are only those of public profiles. */
async function readPictures(db: Db, teamId: string): Promise<Map<string, string>> {
  const rows = await db
    .selectFrom('team_members as m')
    .innerJoin('users as u', 'u.id', 'm.user_id')
    .select(['u.username', 'u.profile_picture'])
    .where(where => where.and({ 'm.team_id': teamId, 'u.is_public': 1, 'u.suspended_ms': null }))
    .execute()
  return new Map(rows.map(row => [row.username, row.profile_picture]))
}

function rank(members: MemberTime[], pictures: Map<string, string>, language: string | undefined): Leader[] {
  const timeOf = ({ duration, languages }: MemberTime): number => {
    if (language === undefined) return duration
    const matching = (languages ?? []).filter(
      ({ name }) => usualLanguageKey(name) === usualLanguageKey(language),
    )
    return sumOf(matching, time => time.duration)
  }
  const ranked = members
    .map(member => ({ ...member, duration: timeOf(member) }))
    .filter(({ duration }) => language === undefined || duration > 0)
    .sort((a, b) => b.duration - a.duration)
  return ranked.map(({ username, duration, languages }) => ({
    rank: ranked.findIndex(other => other.duration === duration) + 1,
    user: toPublicUser({ username, profile_picture: pictures.get(username) ?? '' }),
    running_total: toRunningTotal(duration, languages ?? []),
  }))
}
