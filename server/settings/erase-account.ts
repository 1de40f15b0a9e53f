import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import { revokeTokens } from '../accounts/tokens'
import { scrubDeleted } from '../db/database'
import type { Tables } from '../db/schema'
import type { Services } from '../services'

/** Small enough that other users' requests, which wait between pages on SQLite, do not notice. */
const PAGE_SIZE = 1000

/** The tables that grow with a history, and their primary keys. The rest go with the user's own row. */
const LARGE_TABLES = {
  contexts: 'user_id, id',
  day_totals: 'user_id, generation, day, context_id',
  sessions: 'user_id, generation, start_ms',
  leaderboard_days: 'user_id, day, language_key',
  heartbeats: 'user_id, time_ms, hash_high, hash_low',
} satisfies Partial<Record<keyof Tables, string>>

/** Removes every row of a closed account. Safe to repeat after stopping at any point. */
export async function eraseAccount(services: Services, userId: number): Promise<void> {
  const { db } = services
  await revokeTokens(services, { userId })
  await services.imports.stop(userId)
  for (const [name, primaryKey] of Object.entries(LARGE_TABLES)) {
    const [table, key] = [sql.table(name), sql.raw(primaryKey)]
    const page = sql`select ${key} from ${table} where user_id = ${userId} order by ${key} limit ${PAGE_SIZE}`
    const erasePage = sql`delete from ${table} where (${key}) in (${page})`
    while ((await erasePage.execute(db)).numAffectedRows) await setImmediate()
  }
  await db.deleteFrom('users').where('id', '=', userId).execute()
  await scrubDeleted(db)
}

/** Finishes the deletions that a restart or a database fault cut short. */
export async function eraseClosedAccounts(services: Services): Promise<void> {
  const closed = await services.db.selectFrom('closed_accounts').select('user_id').execute()
  for (const { user_id: userId } of closed) await eraseAccount(services, userId)
}
