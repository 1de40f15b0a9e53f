import type { Db } from '../../platform/db/schema'
import { sign } from '../../platform/secrets'
import type { Services } from '../../services'
import { fold } from '../../time/rule/names'
import { type Actor, recordAudit } from './record'

export function hashName(secret: Uint8Array, username: string): string {
  return sign({ secret }, `deleted account ${fold(username)}`).toString('base64url')
}

/**
 * Call this in the transaction that closes an account. An owner's own deletion erases the name, like everything
 * else of theirs. An administrator's keeps it, because the log must say what they did.
 */
export async function recordDeletion(
  tx: Db,
  { clock, secret }: Services,
  by: Actor,
  { id, username }: { id: number; username: string },
): Promise<void> {
  await recordAudit(tx, clock, { action: 'account_deleted', by, userId: id })
  await tx
    .insertInto('deleted_accounts')
    .values({
      id,
      username: by.userId === id ? null : username,
      name_hash: hashName(secret, username),
      deleted_ms: clock.now(),
    })
    .execute()
}
