import type { BoardQuery as OwnBoard, Standing } from '../../../../src/shared/api/leaderboard'
import { IDLE_TIMEOUT_MINUTES } from '../../../../src/shared/limits'
import { DAY_MS } from '../../../../src/shared/time'
import { readUser } from '../../../core/accounts/users'
import { ALL_LANGUAGES, languageName, refreshScores } from '../../../features/leaderboard/scores'
import { PAGE_ROWS, readOwnStanding, readPage } from '../../../features/leaderboard/standings'
import { inByteOrder } from '../../../platform/db/byte-order'
import { snapshot } from '../../../platform/db/database'
import type { Db } from '../../../platform/db/schema'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { fold } from '../../../time/rule/names'
import { tags } from '../shapes'
import { Board, BoardQuery, type Leader, toRunningTotal, weekUpTo } from './boards'
import { toPublicUser } from './user'
import { OPEN_OPTIONS } from './viewed'

export function leadersRoute(api: Api, services: Services): void {
  api.get(
    '/leaders',
    {
      ...OPEN_OPTIONS,
      schema: {
        tags,
        summary: "Read the week's leaders",
        description: 'The weekly leaderboard: the last 7 days in UTC, with the 15-minute timeout.',
        querystring: BoardQuery,
        response: { 200: Board },
      },
    },
    async ({ userId, query: { language, page = 1 } }) => {
      await refreshScores(services)
      const board = { range: 'weekly', language } as const
      const today = Math.floor(services.clock.now() / DAY_MS)
      return snapshot(services.db, async tx => {
        const { data, totalPages } = await readPage(tx, { ...board, page })
        return {
          data: await toLeaders(tx, data),
          current_user: userId === 0 ? null : await readOwnPlace(tx, userId, board),
          language: language ?? null,
          page,
          total_pages: Math.max(1, totalPages),
          range: weekUpTo(today),
          timeout: IDLE_TIMEOUT_MINUTES.default,
          writes_only: false as const,
        }
      })
    },
  )
}

async function readOwnPlace(tx: Db, userId: number, board: OwnBoard): Promise<Board['current_user']> {
  const { isListed, standing } = await readOwnStanding(tx, userId, board)
  const [leader] = isListed && standing ? await toLeaders(tx, [standing]) : []
  if (leader) return { ...leader, page: Math.ceil(leader.rank / PAGE_ROWS) }
  return { rank: null, page: null, user: toPublicUser(await readUser(tx, userId)) }
}

async function toLeaders(tx: Db, standings: Standing[]): Promise<Leader[]> {
  if (standings.length === 0) return []
  const rows = await tx
    .selectFrom('users as u')
    .innerJoin('leaderboard_scores as s', 's.user_id', 'u.id')
    .select(['u.username', 'u.profile_picture', 's.language_key', 's.duration_ms'])
    .where(
      'u.username_key',
      'in',
      standings.map(({ username }) => fold(username)),
    )
    .where('s.period', '=', 'weekly')
    .orderBy('s.duration_ms', 'desc')
    .orderBy(inByteOrder(tx, 's.language_key'))
    .execute()
  return standings.map(({ rank, username, duration }) => {
    const scores = rows.filter(row => row.username === username)
    const languages = scores
      .filter(row => row.language_key !== ALL_LANGUAGES)
      .map(row => ({ name: languageName(row.language_key), duration: row.duration_ms }))
    return {
      rank,
      user: toPublicUser({ username, profile_picture: scores[0]?.profile_picture ?? '' }),
      running_total: toRunningTotal(duration, languages),
    }
  })
}
