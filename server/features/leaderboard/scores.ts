import { LEADERBOARD_RANGES, type LeaderboardRange } from '../../../src/shared/choices'
import { DAILY_SCORE_MAX } from '../../../src/shared/limits'
import { sum, sumOf } from '../../../src/shared/sum'
import { type Day, DAY_MS, MINUTE_MS } from '../../../src/shared/time'
import { inChunks, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { repeatInPages } from '../../platform/tasks/paging'
import type { Services } from '../../services'
import { addTo } from '../../time/rule/measure'
import { knownLanguage, usualLanguageKey } from '../../time/rule/names'
import type { LeaderboardDaysTable, LeaderboardScoresTable } from './tables'

export const ALL_LANGUAGES = ''
const SHOWN_LANGUAGES = 3
/** Plugins can send any language name, so only a user's most used languages are ranked. */
const RANKED_LANGUAGES = 50
/**
 * A page ends at either limit. Limits are counts, not times, so that a small server's ranking is always
 * exact.
 */
const PAGE_USERS = 64
const PAGE_DAY_ROWS = 10_000
/** On SQLite, other requests wait for each write. */
const USERS_PER_WRITE = 8
/** Caps a run, because uploads keep making more users due. */
const MAX_PAGES = 500

type DayRow = Omit<LeaderboardDaysTable, 'user_id'>

export function languageName(key: string): string {
  return knownLanguage(key) ?? key.replace(/^./u, letter => letter.toUpperCase())
}

export function refreshAllScores(services: Services): Promise<void> {
  let pages = 0
  return repeatInPages(async () => (await refreshScores(services)) > 0 && ++pages < MAX_PAGES)
}

/** Recomputes one page of stale scores. Returns the number of users refreshed. */
export async function refreshScores({ db, clock }: Services): Promise<number> {
  const today = Math.floor(clock.now() / DAY_MS)
  const due = await db
    .selectFrom('leaderboard_due')
    .select('user_id')
    .where('day', '<=', today)
    .limit(PAGE_USERS)
    .execute()
  // Users are locked in id order, so that two servers cannot deadlock.
  const userIds = due.map(row => row.user_id).sort((a, b) => a - b)
  let dayRows = 0
  let done = 0
  for (const chunk of inChunks(userIds, USERS_PER_WRITE)) {
    await write(db, async tx => {
      for (const userId of chunk) {
        if (dayRows >= PAGE_DAY_ROWS) return
        dayRows += await refreshUser(tx, userId, today)
        done++
      }
    })
  }
  return done
}

/** Returns the number of day rows read. */
async function refreshUser(tx: Db, userId: number, today: Day): Promise<number> {
  // Deleting this row first waits for any upload that has locked it, so the days read below are current.
  const claimed = await tx.deleteFrom('leaderboard_due').where('user_id', '=', userId).executeTakeFirst()
  if (claimed.numDeletedRows === 0n) return 0
  const days = await tx
    .selectFrom('leaderboard_days')
    .select(['day', 'language_key', 'duration_ms'])
    .where('user_id', '=', userId)
    .execute()
  const daysIn: Record<LeaderboardRange, DayRow[]> = {
    global: days,
    weekly: days.filter(({ day }) => day > today - 7),
  }

  await tx.deleteFrom('leaderboard_scores').where('user_id', '=', userId).execute()
  const rows = LEADERBOARD_RANGES.flatMap(period =>
    scoresOf(daysIn[period]).map(row => ({ ...row, period, user_id: userId })),
  )
  if (rows.length > 0) await tx.insertInto('leaderboard_scores').values(rows).execute()
  // The user is due again tomorrow, because the weekly window moves even without new heartbeats.
  if (daysIn.weekly.length > 0)
    await tx
      .insertInto('leaderboard_due')
      .values({ user_id: userId, day: today + 1 })
      .execute()
  return days.length
}

/** A user's aliases are ignored, or anyone could enter any language's ranking by renaming their time. */
function scoresOf(days: DayRow[]): Omit<LeaderboardScoresTable, 'user_id' | 'period'>[] {
  const byLanguage = new Map<string, Map<Day, number>>()
  for (const { day, language_key, duration_ms } of days) {
    for (const key of [ALL_LANGUAGES, usualLanguageKey(language_key)]) {
      const byDay = byLanguage.get(key) ?? new Map<Day, number>()
      byLanguage.set(key, byDay)
      addTo(byDay, day, duration_ms)
    }
  }

  // The all-languages row sorts first: it has the largest duration, and its empty key wins ties.
  const scores = [...byLanguage]
    .map(([language_key, byDay]) => ({
      language_key,
      duration_ms: sum(byDay.values()),
      score: Math.floor(sumOf(byDay.values(), ms => Math.min(ms, DAILY_SCORE_MAX * MINUTE_MS)) / MINUTE_MS),
    }))
    .sort((a, b) => b.duration_ms - a.duration_ms || (a.language_key < b.language_key ? -1 : 1))
  const languages = JSON.stringify(
    scores.slice(1, 1 + SHOWN_LANGUAGES).map(row => languageName(row.language_key)),
  )
  return scores.slice(0, 1 + RANKED_LANGUAGES).map(row => ({ ...row, languages }))
}
