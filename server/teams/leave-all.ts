import type { Db } from '../db/schema'

/** Called in the transaction that closes an account. */
export function leaveAllTeams(_tx: Db, _userId: number): Promise<void> {
  return Promise.resolve()
}
