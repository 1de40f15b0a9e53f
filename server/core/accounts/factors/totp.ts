import { Secret, TOTP } from 'otpauth'
import type { TotpSetup } from '../../../../src/shared/api/sign-in'
import { HOUR_MS, SECOND_MS } from '../../../../src/shared/time'
import { locked } from '../../../platform/db/database'
import type { Db, Flag } from '../../../platform/db/schema'
import { ApiError } from '../../../platform/http/errors'
import { decrypt, encrypt, sign } from '../../../platform/secrets'
import type { Services } from '../../../services'
import type { TotpSecretsTable } from '../tables'
import type { UserRow } from '../users'

const STEP_MS = 30 * SECOND_MS
/** How many steps an app's clock may be ahead or behind. */
const DRIFT = 1
const SETUP_LIFETIME_MS = HOUR_MS

/** Stores a new secret beside the one in use. It counts once a code has confirmed it. */
export async function startTotp(services: Services, user: UserRow): Promise<TotpSetup> {
  const totp = new TOTP({ issuer: 'Stint', label: user.username, secret: new Secret({ size: 20 }) })
  const secret = await encrypt(keyOf(services, user.id), totp.secret.bytes)
  const values = { secret, used_steps: '[]', created_ms: services.clock.now() }
  await services.db
    .insertInto('totp_secrets')
    .values({ user_id: user.id, is_confirmed: 0, ...values })
    .onConflict(conflict => conflict.columns(['user_id', 'is_confirmed']).doUpdateSet(values))
    .execute()
  return { secret: totp.secret.base32, uri: totp.toString() }
}

/** Puts the waiting secret in use, if the code is its own. */
export async function confirmTotp(
  tx: Db,
  services: Services,
  userId: number,
  code: string,
): Promise<boolean> {
  const waiting = await lockTotp(tx, userId, 0)
  if (!waiting || services.clock.now() - waiting.created_ms >= SETUP_LIFETIME_MS)
    throw new ApiError(409, 'totp_not_started', 'No authenticator app is being set up. Start again')
  if (!(await spendTotpCode(tx, services, waiting, code))) return false
  await tx
    .deleteFrom('totp_secrets')
    .where(where => where.and({ user_id: userId, is_confirmed: 1 }))
    .execute()
  await tx.updateTable('totp_secrets').set({ is_confirmed: 1 }).where('user_id', '=', userId).execute()
  return true
}

export function lockTotp(tx: Db, user_id: number, is_confirmed: Flag): Promise<TotpSecretsTable | undefined> {
  const query = tx
    .selectFrom('totp_secrets')
    .selectAll()
    .where(where => where.and({ user_id, is_confirmed }))
  return locked(tx, query).executeTakeFirst()
}

/** Accepts a right code once. `row` must be locked. */
export async function spendTotpCode(
  tx: Db,
  services: Services,
  row: TotpSecretsTable,
  code: string,
): Promise<boolean> {
  const bytes = await decrypt(keyOf(services, row.user_id), row.secret)
  const secret = Secret.fromHex(bytes.toString('hex'))
  const timestamp = services.clock.now()
  const drift = TOTP.validate({ token: code, secret, timestamp, window: DRIFT })
  if (drift === null) return false

  const step = Math.floor(timestamp / STEP_MS) + drift
  const used = JSON.parse(row.used_steps) as number[]
  // Older steps are forgotten, so they are refused even if the server's clock is set back.
  const oldest = Math.max(step, ...used) - 2 * DRIFT
  if (step < oldest || used.includes(step)) return false
  await tx
    .updateTable('totp_secrets')
    .set({ used_steps: JSON.stringify([...used.filter(each => each >= oldest), step]) })
    .where(where => where.and({ user_id: row.user_id, is_confirmed: row.is_confirmed }))
    .execute()
  return true
}

export async function deleteAbandonedTotpSetups({ db, clock }: Services): Promise<void> {
  await db
    .deleteFrom('totp_secrets')
    .where('is_confirmed', '=', 0)
    .where('created_ms', '<=', clock.now() - SETUP_LIFETIME_MS)
    .execute()
}

function keyOf(services: Services, userId: number): Uint8Array {
  return sign(services, `totp ${userId}`)
}
