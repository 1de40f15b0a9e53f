import { jwtVerify, SignJWT } from 'jose'
import { MINUTE_MS, SECOND_MS } from '../../../src/shared/time'
import { inChunks, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import type { Services } from '../../services'
import type { OwnSockets } from '../live/sockets'
import { lacksRequiredFactor } from './factors/methods'
import type { UserRow } from './users'

const LAST_USE_PRECISION_MS = 5 * MINUTE_MS

export interface SignIn {
  id: string
  userId: number
}

/** A token for the same sign-in that carries the user's new name. */
export async function reissueToken(services: Services, user: UserRow, signInId: string): Promise<string> {
  const { expires_ms } = await services.db
    .selectFrom('sign_ins')
    .select('expires_ms')
    .where('id', '=', signInId)
    .executeTakeFirstOrThrow()
  return signToken(services, user, signInId, expires_ms)
}

export function signToken(
  { secret, clock }: Services,
  user: UserRow,
  id: string,
  expiresMs: number,
): Promise<string> {
  return new SignJWT({ username: user.username })
    .setProtectedHeader({ alg: 'HS256', typ: 'JWT' })
    .setSubject(String(user.id))
    .setJti(id)
    .setIssuedAt(Math.floor(clock.now() / SECOND_MS))
    .setExpirationTime(Math.floor(expiresMs / SECOND_MS))
    .sign(secret)
}

/**
 * Returns null only for an invalid token. A database error throws, so that an outage signs nobody out. It also
 * throws while the account lacks a required second factor, unless the caller is a step of adding one.
 */
export async function verifyToken(
  services: Services,
  token: string,
  { allowsMissingFactor = false } = {},
): Promise<SignIn | null> {
  const { db, secret, clock, log } = services
  const options = { algorithms: ['HS256'], currentDate: new Date(clock.now()) }
  const id = (await jwtVerify(token, secret, options).catch(() => null))?.payload.jti
  if (id === undefined) return null
  const row = await db
    .selectFrom('sign_ins')
    .select(['user_id', 'created_ms', 'last_used_ms'])
    .where('id', '=', id)
    .executeTakeFirst()
  if (!row) return null
  if (!allowsMissingFactor) await assertRequiredFactor(services, row.user_id)
  if (clock.now() - (row.last_used_ms ?? row.created_ms) >= LAST_USE_PRECISION_MS) {
    // Reads must keep working on a full disk.
    await db
      .updateTable('sign_ins')
      .set({ last_used_ms: clock.now() })
      .where('id', '=', id)
      .execute()
      .catch((err: unknown) => log.warn({ err }, 'Could not note the use of a sign-in'))
  }
  return { id, userId: row.user_id }
}

export async function assertRequiredFactor(services: Services, userId: number): Promise<void> {
  if (!(await lacksRequiredFactor(services, userId))) return
  const message = 'This server requires a second factor. Add an authenticator app or a passkey first'
  throw new ApiError(403, 'second_factor_required', message)
}

type Revocation = { signInId: string } | { userId: number; exceptSignInId?: string } | { expiredByMs: number }

export function revokeExpiredTokens(services: Services): Promise<void> {
  return revokeTokensWith(services, { expiredByMs: services.clock.now() }, () => Promise.resolve())
}

/** Revokes tokens and closes their sockets. `change` shares the transaction, so a crash cannot leave them valid after it. */
export async function revokeTokensWith<Result>(
  { db, sockets }: Services,
  which: Revocation,
  change: (tx: Db) => Promise<Result>,
): Promise<Result> {
  const [result, revoked] = await write(
    db,
    async tx => [await change(tx), await deleteSignIns(tx, which)] as const,
  )
  for (const { id } of revoked) sockets.disconnect(id)
  return result
}

/** The caller closes the sockets of the returned sign-ins, after the commit. */
export function deleteSignIns(tx: Db, which: Revocation): Promise<{ id: string }[]> {
  return tx
    .deleteFrom('sign_ins')
    .where(where => {
      if ('signInId' in which) return where('id', '=', which.signInId)
      if ('expiredByMs' in which) return where('expires_ms', '<=', which.expiredByMs)
      const isTheUsers = where('user_id', '=', which.userId)
      return which.exceptSignInId ? isTheUsers.and('id', '!=', which.exceptSignInId) : isTheUsers
    })
    .returning('id')
    .execute()
}

/** Closes sockets whose revocation was never broadcast: it came from the CLI, or from a server that crashed. */
export async function closeRevokedSockets({ db }: Services, sockets: OwnSockets): Promise<void> {
  for (const ids of inChunks([...new Set(sockets.signInIds())])) {
    const rows = await db.selectFrom('sign_ins').select('id').where('id', 'in', ids).execute()
    const good = new Set(rows.map(row => row.id))
    for (const id of ids) if (!good.has(id)) sockets.disconnect(id)
  }
}
