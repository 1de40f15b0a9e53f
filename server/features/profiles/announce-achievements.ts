import { type SelectQueryBuilder, sql } from 'kysely'
import type { AchievementId } from '../../../src/shared/achievements'
import { type Day, MINUTE_MS } from '../../../src/shared/time'
import { readOwnSubject } from '../../core/accounts/subject'
import { notify } from '../../core/notify/notify'
import type { Db, Tables } from '../../platform/db/schema'
import type { Services } from '../../services'
import { readTimeline } from '../../time/timeline/timeline'
import type { History } from './history'
import { ACHIEVEMENT_EARNED } from './notices'
import { historyOf } from './history-cache'

const USERS_PER_RUN = 50
/** How long a server's claim on a user lasts. After a failure or crash, any server retries when it expires. */
const CLAIM_MS = MINUTE_MS
/** Achievements older than this show on the profile, but raise no notification. */
const NOTIFY_WITHIN_DAYS = 7
const MAX_NOTIFIED_AT_ONCE = 2
/** A check reads the whole history, so the next one is delayed by a minute per this many active days. */
const DAYS_PER_MINUTE_OF_DELAY = 100

/** Checks the users whose revision has changed, so that uploads do no work for achievements. */
export async function announceAchievements(services: Services): Promise<void> {
  const { db, clock, log } = services
  const notBefore = sql<number>`coalesce(c.not_before_ms, 0)`
  const due = await db
    .selectFrom('timelines as t')
    .leftJoin('achievement_checks as c', 'c.user_id', 't.user_id')
    .select('t.user_id')
    .where('t.revision', '>', sql<number>`coalesce(c.revision, 0)`)
    .where(notBefore, '<=', clock.now())
    .where('t.user_id', 'not in', importingUsers(db))
    .orderBy(notBefore)
    .limit(USERS_PER_RUN)
    .execute()
  for (const { user_id: userId } of due) {
    await checkUser(services, userId).catch((err: unknown) =>
      log.error({ err, userId }, "Could not check a user's achievements"),
    )
  }
}

function importingUsers(db: Db): SelectQueryBuilder<Tables, 'imports', { user_id: number }> {
  return db.selectFrom('imports').select('user_id').where('status', '=', 'running')
}

async function checkUser(services: Services, userId: number): Promise<void> {
  const { db, clock } = services
  const noted = await claim(services, userId)
  if (!noted) return
  const { timeline, today } = await readOwnSubject(services, userId)
  const history = await historyOf(services, timeline, userId)
  // An import that started meanwhile may have added some of this history, and imports raise no notifications.
  if (await importingUsers(db).where('user_id', '=', userId).executeTakeFirst()) return

  // Notifies before recording the check, so that a crash loses no notification. `notify` drops duplicates.
  for (const achievement of achievementsToAnnounce(history, noted, today)) {
    await notify(services, userId, `achievement:${achievement}`, ACHIEVEMENT_EARNED, { achievement })
  }
  await db
    .updateTable('achievement_checks')
    .set({
      revision: timeline.revision,
      not_before_ms: clock.now() + Math.floor(history.days.size / DAYS_PER_MINUTE_OF_DELAY) * MINUTE_MS,
      noted: JSON.stringify([...new Set([...noted, ...history.earnedOn.keys()])]),
    })
    .where('user_id', '=', userId)
    .execute()
}

/** Marks all of a user's achievements as seen without notifying, for use after an import. */
export async function markAchievementsSeen(services: Services, userId: number): Promise<void> {
  const { db } = services
  const { earnedOn } = await historyOf(services, await readTimeline(db, userId), userId)
  const check = await db
    .selectFrom('achievement_checks')
    .select('noted')
    .where('user_id', '=', userId)
    .executeTakeFirst()
  const before = JSON.parse(check?.noted ?? '[]') as AchievementId[]
  const noted = JSON.stringify([...new Set([...before, ...earnedOn.keys()])])
  await db
    .insertInto('achievement_checks')
    .values({ user_id: userId, revision: 0, not_before_ms: 0, noted })
    .onConflict(conflict => conflict.column('user_id').doUpdateSet({ noted }))
    .execute()
}

/** Claims a user and returns the achievements already seen, or undefined if the user cannot be claimed yet. */
async function claim({ db, clock }: Services, userId: number): Promise<AchievementId[] | undefined> {
  const nowMs = clock.now()
  const not_before_ms = nowMs + CLAIM_MS
  const row = await db
    .insertInto('achievement_checks')
    .values({ user_id: userId, revision: 0, not_before_ms, noted: '[]' })
    .onConflict(conflict =>
      conflict
        .column('user_id')
        .doUpdateSet({ not_before_ms })
        .where('achievement_checks.not_before_ms', '<=', nowMs),
    )
    .returning('noted')
    .executeTakeFirst()
  return row && (JSON.parse(row.noted) as AchievementId[])
}

function achievementsToAnnounce(history: History, noted: AchievementId[], today: Day): AchievementId[] {
  return [...history.earnedOn]
    .filter(([id, day]) => !noted.includes(id) && today - day < NOTIFY_WITHIN_DAYS)
    .sort(([, a], [, b]) => a - b)
    .slice(-MAX_NOTIFIED_AT_ONCE)
    .map(([id]) => id)
}
