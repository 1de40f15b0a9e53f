import { randomUUID } from 'node:crypto'
import type { FastifyRequest } from 'fastify'
import { jwtVerify, SignJWT } from 'jose'
import type { SecondFactorProof, SignedIn } from '../../../src/shared/api/accounts'
import type { SignInMethod } from '../../../src/shared/sign-in'
import { DAY_MS, MINUTE_MS, SECOND_MS } from '../../../src/shared/time'
import { inChunks, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import type { Services } from '../../services'
import { actorOf, recordAudit } from '../audit/record'
import type { OwnSockets } from '../live/sockets'
import { checkSecondFactor, type Factor, passkeyRefused, secondFactorNeeded } from './factors/check'
import { lacksRequiredFactor, readOwnMethods } from './factors/methods'
import { recordingFailure } from './failures'
import { rememberAddress } from './password-attempts'
import { assertPasswordsOn } from './passwords'
import { accountSuspended } from './suspended'
import { isClosed, lockUser, toOwnUser, type UserRow } from './users'

const TOKEN_LIFETIME_MS = 30 * DAY_MS
const LAST_USE_PRECISION_MS = 5 * MINUTE_MS
const USER_AGENT_MAX = 256

export interface SignIn {
  id: string
  userId: number
}

export interface SignInAttempt {
  /** What the caller has checked. A passkey is the exception: it goes in `proof`, and is checked here. */
  method: SignInMethod
  request?: FastifyRequest
  proof?: SecondFactorProof
  /**
   * Runs once the second factor has been shown, in the transaction that stores the sign-in. It is the place to
   * spend a single-use code or ticket. If it changes the user's password, it returns the new row.
   */
  commit?: (tx: Db) => Promise<UserRow | undefined>
  endsOtherSignIns?: boolean
}

/**
 * The only place that starts a sign-in. Whatever the method, it refuses a suspended account and asks for the
 * user's second factor, also after single sign-on. It adds the sign-in or its refusal to the audit log.
 */
export function signIn(
  services: Services,
  user: UserRow,
  attempt: SignInAttempt = { method: 'password' },
): Promise<SignedIn> {
  const { method, request, proof = {} } = attempt
  return recordingFailure(services, { request, userId: user.id, method }, async () => {
    // With passwords off a passkey alone is refused too, or it would outlast the account at the provider.
    if (method !== 'sso') assertPasswordsOn(services.config)
    const factor = await checkSecondFactor(services, request, user.id, proof)
    if (method === 'passkey' && factor !== 'passkey') throw passkeyRefused(401)

    const id = randomUUID()
    const expiresMs = services.clock.now() + TOKEN_LIFETIME_MS
    const store = (tx: Db): Promise<UserRow> =>
      storeSignIn({ ...services, db: tx }, user, attempt, { id, expiresMs, factor })
    const current = await (attempt.endsOtherSignIns
      ? revokeTokensWith(services, { userId: user.id, exceptSignInId: id }, store)
      : write(services.db, store))
    return {
      success: true,
      token: await signToken(services, current, id, expiresMs),
      user: toOwnUser(current),
      needsSecondFactor: (await lacksRequiredFactor(services, user.id)) || undefined,
    }
  })
}

async function storeSignIn(
  inTx: Services,
  checked: UserRow,
  { method, request, commit }: SignInAttempt,
  { id, expiresMs, factor }: { id: string; expiresMs: number; factor: Factor | null },
): Promise<UserRow> {
  const { db: tx, clock } = inTx
  const expected = (await commit?.(tx)) ?? checked
  // A reset, a suspension or a new factor during the checks would not have revoked this sign-in.
  const user = await lockUser(tx, checked.id)
  if (!user || isClosed(user) || user.password_hash !== expected.password_hash) throw wrongCredentials()
  if (user.suspended_ms !== null) throw accountSuspended()
  const { hasTotp, hasPasskey } = await readOwnMethods(tx, user.id)
  if (!factor && (hasTotp || hasPasskey)) throw secondFactorNeeded(401, hasPasskey)

  const by = actorOf({ ip: request?.ip, userId: user.id })
  await tx
    .insertInto('sign_ins')
    .values({
      id,
      user_id: user.id,
      created_ms: clock.now(),
      expires_ms: expiresMs,
      method,
      address: by.address,
      user_agent: request?.headers['user-agent']?.slice(0, USER_AGENT_MAX),
    })
    .execute()
  if (request) await rememberAddress(inTx, user, request.ip)
  const details = { method, factor: factor && factor !== method ? factor : undefined }
  await recordAudit(tx, clock, { action: 'sign_in', by, details })
  return user
}

export function wrongCredentials(): ApiError {
  return new ApiError(401, 'wrong_credentials', 'Invalid username/email or password')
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

function signToken(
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
