import { sql } from 'kysely'
import { IDLE_TIMEOUT_MINUTES } from '../../src/shared/limits'
import { MINUTE_MS } from '../../src/shared/time'
import { inChunks } from '../db/database'
import { upsert } from '../db/upsert'
import { changeInDayTotals, durationOf } from '../time-rule/day-totals'
import { measure } from '../time-rule/measure'
import { languageKey } from '../time-rule/names'
import type { Stretch } from '../timeline/rewrite'
import type { OpenTimeline } from '../timeline/timeline'
import type { LeaderboardDaysTable } from './tables'

/** Everyone is measured alike, so that no setting can buy a rank. */
const TIMEOUT_MS = IDLE_TIMEOUT_MINUTES.default * MINUTE_MS

export async function updateLeaderboardTotals(
  { tx, timeline }: OpenTimeline,
  stretch: Stretch,
): Promise<void> {
  const totals = changeInDayTotals(
    measure(stretch.before, TIMEOUT_MS),
    measure(stretch.after, TIMEOUT_MS),
    'UTC',
  )
  const changes = new Map<string, LeaderboardDaysTable>()
  for (const total of totals) {
    const language = languageKey(total.context.language)
    const key = `${total.day} ${language}`
    const durationMs = (changes.get(key)?.duration_ms ?? 0) + durationOf(total)
    changes.set(key, {
      user_id: timeline.userId,
      day: total.day,
      language_key: language,
      duration_ms: durationMs,
    })
  }

  const moved = [...changes.values()].filter(change => change.duration_ms !== 0)
  if (moved.length > 0)
    await upsert(tx, 'leaderboard_due', ['user_id'], [{ user_id: timeline.userId, day: 0 }])
  for (const rows of inChunks(moved)) {
    await tx
      .insertInto('leaderboard_days')
      .values(rows)
      .onConflict(conflict =>
        conflict
          .columns(['user_id', 'day', 'language_key'])
          .doUpdateSet({ duration_ms: sql`leaderboard_days.duration_ms + excluded.duration_ms` }),
      )
      .execute()
    const shrunkDays = rows.filter(row => row.duration_ms < 0).map(row => row.day)
    if (shrunkDays.length === 0) continue
    await tx
      .deleteFrom('leaderboard_days')
      .where(where => where.and({ user_id: timeline.userId, duration_ms: 0 }))
      .where('day', 'in', shrunkDays)
      .execute()
  }
}
