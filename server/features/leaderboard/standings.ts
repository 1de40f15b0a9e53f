import { type RawBuilder, sql } from 'kysely'
import type {
  BoardQuery,
  LeaderboardPage,
  LeaderboardQuery,
  OwnStanding,
  Standing,
} from '../../../src/shared/api/leaderboard'
import type { LeaderboardRange } from '../../../src/shared/choices'
import { readUser, type UserRow } from '../../core/accounts/users'
import type { Db } from '../../platform/db/schema'
import { usualLanguageKey } from '../../time/rule/names'
import { ALL_LANGUAGES, languageName } from './scores'
import type { LeaderboardScoresTable } from './tables'

export const PAGE_ROWS = 50
const LISTED_LANGUAGES = 60

type ScoreRow = Pick<LeaderboardScoresTable, 'score' | 'duration_ms' | 'languages'> &
  Pick<UserRow, 'username' | 'profile_picture'>

/** The scores (`s`) of public users (`u`). Privacy is checked on every read, so a change applies at once. */
function listedIn(range: LeaderboardRange): RawBuilder<unknown> {
  return sql`
    from leaderboard_scores s cross join users u
    where s.period = ${range} and u.id = s.user_id and u.is_public = 1 and u.show_stats = 1
      and u.suspended_ms is null`
}

function keyOf({ language }: BoardQuery): string {
  return language === undefined ? ALL_LANGUAGES : usualLanguageKey(language)
}

async function countAbove(tx: Db, board: BoardQuery, score: number): Promise<number> {
  const { rows } = await sql<{ users: number }>`
    select count(*) as users ${listedIn(board.range)}
      and s.language_key = ${keyOf(board)} and s.score > ${score}`.execute(tx)
  return rows[0]?.users ?? 0
}

function toStanding(row: ScoreRow, rank: number): Standing {
  return {
    rank,
    username: row.username,
    profilePicture: row.profile_picture || undefined,
    languages: JSON.parse(row.languages) as string[],
    duration: row.duration_ms,
    score: row.score,
  }
}

export async function readPage(tx: Db, query: LeaderboardQuery): Promise<LeaderboardPage> {
  const offset = (query.page - 1) * PAGE_ROWS
  const { rows } = await sql<ScoreRow>`
    select u.username, u.profile_picture, s.score, s.duration_ms, s.languages ${listedIn(query.range)}
      and s.language_key = ${keyOf(query)}
    order by s.score desc, s.duration_ms desc, s.user_id limit ${PAGE_ROWS} offset ${offset}`.execute(tx)

  // A tie may have begun on an earlier page.
  const aboveFirst = rows[0] ? await countAbove(tx, query, rows[0].score) : 0
  const data = rows.map(row => {
    const firstOfTie = rows.findIndex(other => other.score === row.score)
    return toStanding(row, 1 + (firstOfTie === 0 ? aboveFirst : offset + firstOfTie))
  })
  const total = await countAbove(tx, query, -1)
  return { success: true, data, page: query.page, totalPages: Math.ceil(total / PAGE_ROWS), total }
}

export async function readOwnStanding(tx: Db, userId: number, board: BoardQuery): Promise<OwnStanding> {
  const { username, profile_picture, is_public, show_stats } = await readUser(tx, userId)
  const row = await tx
    .selectFrom('leaderboard_scores')
    .selectAll()
    .where(where => where.and({ user_id: userId, period: board.range, language_key: keyOf(board) }))
    .executeTakeFirst()
  return {
    isListed: is_public === 1 && show_stats === 1,
    standing: row
      ? toStanding({ ...row, username, profile_picture }, 1 + (await countAbove(tx, board, row.score)))
      : null,
  }
}

/** The languages with the most listed users, sorted by name. */
export async function readLanguages(db: Db, range: LeaderboardRange): Promise<string[]> {
  const { rows } = await sql<{ language_key: string }>`
    select s.language_key ${listedIn(range)} and s.language_key <> ${ALL_LANGUAGES}
    group by s.language_key order by count(*) desc, s.language_key limit ${LISTED_LANGUAGES}`.execute(db)
  return rows
    .map(row => row.language_key)
    .sort()
    .map(languageName)
}
