import { randomUUID } from 'node:crypto'
import type { FastifyRequest } from 'fastify'
import type { SecondFactorProof, SignedIn } from '../../../src/shared/api/accounts'
import type { SignInMethod } from '../../../src/shared/sign-in'
import { DAY_MS } from '../../../src/shared/time'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import type { Services } from '../../services'
import { actorOf, recordAudit } from '../audit/record'
import { checkSecondFactor, type Factor, passkeyRefused, secondFactorNeeded } from './factors/check'
import { lacksRequiredFactor, readOwnMethods } from './factors/methods'
import { recordingFailure } from './failures'
import { rememberAddress } from './password-attempts'
import { assertPasswordsOn } from './passwords'
import { accountSuspended } from './suspended'
import { revokeTokensWith, signToken } from './tokens'
import { isClosed, lockUser, toOwnUser, type UserRow } from './users'

const TOKEN_LIFETIME_MS = 30 * DAY_MS
const USER_AGENT_MAX = 256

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
