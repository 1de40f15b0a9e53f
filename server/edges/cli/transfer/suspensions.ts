// A restore undoes the suspensions that came after the backup, which would let a leaver back in unnoticed.
import { sql } from 'kysely'
import type { AnyDb } from '../../../platform/db/migrations/ddl'
import { rowsOf } from './catalog'

/** An account is known by its id and its creation together, as another server's backup uses the same ids. */
export interface Suspended {
  id: number
  created_ms: number
}

/** Fails on data from before accounts could be suspended. */
export function readSuspended(db: AnyDb): Promise<Suspended[]> {
  return rowsOf(db, sql`select id, created_ms from users where suspended_ms is not null order by id`)
}

/** Returns a warning for each of the accounts that is active in the backup. */
export async function warnOfResumed(backup: AnyDb, suspended: Suspended[]): Promise<string[]> {
  const warnings: string[] = []
  for (const { id, created_ms } of suspended) {
    // The query names no column, because an older backup lacks `suspended_ms`.
    const [user] = await rowsOf<{ username: string; suspended_ms?: number | null }>(
      backup,
      sql`select * from users where id = ${id} and created_ms = ${created_ms}`,
    )
    if (!user || user.suspended_ms) continue
    warnings.push(
      `${user.username} was suspended after the backup, and is active again. To keep the account locked, run: stint user suspend ${user.username}`,
    )
  }
  return warnings
}
