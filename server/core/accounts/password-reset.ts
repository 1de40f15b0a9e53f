import type { FastifyRequest } from 'fastify'
import type { CodeSent, ResetPasswordRequest, SignedIn } from '../../../src/shared/api/accounts'
import { APP_ROUTES } from '../../../src/shared/routes'
import { toInstant } from '../../../src/shared/time'
import type { Db } from '../../platform/db/schema'
import type { Api } from '../../platform/http/api'
import { invalidInput, notFound } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { actorOf, recordAudit } from '../audit/record'
import { checkCode, checkLink, spendCode } from './code-checks'
import { codeSent, deliverCode } from './code-delivery'
import type { CodeCaller } from './code-rows'
import { issueCode } from './codes'
import { recordingFailure } from './failures'
import { createLink, findLinkByToken, spendLink } from './links'
import { isKnownAddress } from './password-attempts'
import { assertPasswordsOn, hashPassword, hasPassword } from './passwords'
import { signIn } from './start-sign-in'
import { findUser, setPassword, type UserRow } from './users'

export function passwordResetRoutes(api: Api, services: Services): void {
  route(api, 'POST /user/send-reset-otp', { config: perMinute(10) }, request => {
    assertPasswordsOn(services.config)
    return sendResetCode(services, request.body.email, request.ip)
  })

  route(api, 'POST /user/reset-password', { config: perMinute(20) }, request => {
    assertPasswordsOn(services.config)
    return resetPassword(services, request, request.body)
  })
}

/**
 * A link to hand to the user, which needs no mail. It works once, replaces an earlier one, and still asks for the
 * second factor. It also gives a password to an account that has none.
 */
export async function createResetLink(
  services: Services,
  user: UserRow,
  origin: string,
  madeBy: number | null = null,
): Promise<{ url: string; expiresAt: string }> {
  assertPasswordsOn(services.config)
  const { token, expiresMs } = await createLink(
    services,
    { user_id: user.id, purpose: 'reset' },
    user.email,
    madeBy,
  )
  // The proof is in the fragment, which reaches no proxy's log.
  const fragment = new URLSearchParams({ email: user.email, proof: token }).toString()
  return { url: `${origin}${APP_ROUTES.resetPassword}#${fragment}`, expiresAt: toInstant(expiresMs) }
}

/** Sets a password without the old one. Whoever knew that may have made invitations, so they end. */
export async function overridePassword(
  tx: Db,
  user: UserRow,
  passwordHash: string,
): Promise<UserRow | undefined> {
  const changed = await setPassword(tx, user, passwordHash)
  if (changed) await tx.deleteFrom('invitations').where('user_id', '=', user.id).execute()
  return changed
}

async function sendResetCode(services: Services, email: string, ip: string): Promise<CodeSent> {
  const user = await findUser(services.db, email)
  const code = await issueCode(services, {
    purpose: 'reset',
    email,
    ip,
    isKnownAddress: await isKnownAddress(services, user, ip),
  })
  // A mailbox does not open an account of single sign-on, whose provider decides who gets in.
  if (user && hasPassword(user)) {
    // Not awaited, because the mail server's delay would reveal that the account exists.
    deliverCode(services, { purpose: 'reset', email: user.email }, user, code).catch((err: unknown) =>
      services.log.error({ err }, 'Could not mail a reset code'),
    )
  }
  return codeSent(services)
}

async function resetPassword(
  services: Services,
  request: FastifyRequest,
  body: ResetPasswordRequest,
): Promise<SignedIn> {
  const { db, clock } = services
  const owner = await findUser(db, body.email)
  const { spend, isHandedOver } = await recordingFailure(
    services,
    { request, userId: owner?.id, method: 'email' },
    () => checkEvidence(services, owner, body, request.ip),
  )
  if (!owner) throw notFound('Account')
  const passwordHash = await hashPassword(body.newPassword)
  const by = actorOf({ ip: request.ip, userId: owner.id })

  const signedIn = await signIn(services, owner, {
    method: 'email',
    request,
    proof: body,
    endsOtherSignIns: true,
    async commit(tx) {
      await spend(tx)
      const changed = await overridePassword(tx, owner, passwordHash)
      if (!changed) throw notFound('Account')
      await recordAudit(tx, clock, {
        action: 'password_reset',
        by,
        details: { method: isHandedOver ? 'reset_link' : 'email' },
      })
      if (body.revokeApiKeys) {
        const { length: count } = await tx
          .deleteFrom('api_keys')
          .where('user_id', '=', owner.id)
          .returning('id')
          .execute()
        if (count > 0) await recordAudit(tx, clock, { action: 'api_key_revoked', by, details: { count } })
      }
      return changed
    },
  })
  if (body.revokeApiKeys)
    for (const feature of services.features) await feature.afterKeysRevoked?.(services, owner.id, by)
  return signedIn
}

/** Throws unless the code or link is right. `isHandedOver` marks a link that an administrator made. */
async function checkEvidence(
  services: Services,
  owner: UserRow | undefined,
  { email, otp, proof }: ResetPasswordRequest,
  ip: string,
): Promise<{ spend: (tx: Db) => Promise<void>; isHandedOver: boolean }> {
  // Also queries for no account, to hide the timing.
  const link =
    proof && (await findLinkByToken(services, { user_id: owner?.id ?? 0, purpose: 'reset' }, proof))
  if (link) return { spend: tx => spendLink(tx, link), isHandedOver: true }

  const caller: CodeCaller = {
    purpose: 'reset',
    email,
    ip,
    isKnownAddress: await isKnownAddress(services, owner, ip),
  }
  const checked = proof
    ? await checkLink(services, caller, proof)
    : otp && (await checkCode(services, caller, otp))
  if (!checked) throw invalidInput('otp', 'Otp is required')
  if (!owner || !hasPassword(owner)) throw notFound('Account')
  return { spend: tx => spendCode(tx, checked), isHandedOver: false }
}
