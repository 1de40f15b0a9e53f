import { randomUUID } from 'node:crypto'
import type { FastifyRequest } from 'fastify'
import type { Passkey } from '../../../src/shared/api/sign-in'
import type { AuditAction } from '../../../src/shared/audit'
import { PASSKEYS_MAX } from '../../../src/shared/sign-in'
import { toInstant, toInstantOrNull } from '../../../src/shared/time'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { type Api, ok, OK } from '../../platform/http/api'
import { ApiError, limitReached, notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { actorOf, recordAudit } from '../audit/record'
import { passkeyRefused, wrongFactorCode } from './factors/check'
import { hasSecondFactor, readOwnMethods } from './factors/methods'
import { listPasskeys, registrationOptions, verifyRegistration } from './factors/passkeys'
import { countRecoveryCodes, replaceRecoveryCodes } from './factors/recovery-codes'
import { confirmTotp, startTotp } from './factors/totp'
import { findOpenLink } from './links'
import { assertHasSignIn, assertReauthenticated, SENSITIVE } from './reauthentication'
import type { PasskeysTable } from './tables'
import { deleteSignIns } from './tokens'
import { lockUser } from './users'

const SETUP_STEP = { config: { ...SENSITIVE, allowsMissingFactor: true } }

export function securityRoutes(api: Api, services: Services): void {
  const { db } = services

  route(api, 'GET /user/security', { config: { allowsMissingFactor: true } }, async request => {
    const { userId } = request
    assertHasSignIn(request)
    const { hasPassword, hasTotp } = await readOwnMethods(db, userId)
    return ok({
      hasPassword,
      hasTotp,
      passkeys: (await listPasskeys(db, userId)).map(toPasskey),
      recoveryCodesLeft: await countRecoveryCodes(db, userId),
      pendingEmail: (await findOpenLink(services, { user_id: userId, purpose: 'email' }))?.email ?? null,
    })
  })

  route(api, 'POST /user/recovery-codes', { config: SENSITIVE }, async request => {
    await assertReauthenticated(services, request, request.body)
    return changeFactors(services, request, 'recovery_codes_renewed', async (tx, hadFactor) => {
      if (!hadFactor)
        throw new ApiError(409, 'conflict', 'Recovery codes need a second factor. Add one first')
      return ok({ recoveryCodes: await replaceRecoveryCodes(tx, request.userId) })
    })
  })
}

export function totpRoutes(api: Api, services: Services): void {
  route(api, 'POST /user/totp', SETUP_STEP, async request =>
    ok(await startTotp(services, await assertReauthenticated(services, request, request.body))),
  )

  route(api, 'POST /user/totp/confirm', SETUP_STEP, request =>
    changeFactors(services, request, 'second_factor_enabled', async tx => {
      if (!(await confirmTotp(tx, services, request.userId, request.body.code))) throw wrongFactorCode(400)
      return ok({ recoveryCodes: await replaceRecoveryCodes(tx, request.userId) })
    }),
  )

  route(api, 'DELETE /user/totp', { config: SENSITIVE }, async request => {
    if (!(await readOwnMethods(services.db, request.userId)).hasTotp) throw notFound('Authenticator app')
    await assertReauthenticated(services, request, request.body)
    await changeFactors(services, request, 'second_factor_disabled', tx =>
      tx.deleteFrom('totp_secrets').where('user_id', '=', request.userId).execute(),
    )
    return OK
  })
}

export function passkeyRoutes(api: Api, services: Services): void {
  const { db, clock } = services

  route(api, 'POST /user/passkeys/options', SETUP_STEP, async request => {
    await assertRoomForPasskey(db, request.userId)
    const user = await assertReauthenticated(services, request, request.body)
    return ok({ ...(await registrationOptions(services, request, user)) })
  })

  route(api, 'POST /user/passkeys', SETUP_STEP, async (request, reply) => {
    const { userId, body } = request
    const credential = await verifyRegistration(services, request, body.credential)
    if (!credential) throw passkeyRefused(400)
    const row = {
      ...credential,
      id: randomUUID(),
      user_id: userId,
      name: body.name,
      created_ms: clock.now(),
      last_used_ms: null,
    }
    const recoveryCodes = await changeFactors(services, request, 'passkey_added', async (tx, hadFactor) => {
      await assertRoomForPasskey(tx, userId)
      await tx
        .insertInto('passkeys')
        .values(row)
        .onConflict(conflict => conflict.column('credential_id').doNothing())
        .returning('id')
        .executeTakeFirstOrThrow(() => passkeyRefused(400))
      return hadFactor ? undefined : replaceRecoveryCodes(tx, userId)
    })
    return reply.code(201).send(ok({ ...toPasskey(row), recoveryCodes }))
  })

  route(api, 'DELETE /user/passkeys/:id', { config: SENSITIVE }, async request => {
    const { id } = request.params
    if (!(await listPasskeys(db, request.userId)).some(row => row.id === id)) throw notFound('Passkey')
    await assertReauthenticated(services, request, request.body)
    await changeFactors(services, request, 'passkey_removed', tx =>
      tx.deleteFrom('passkeys').where('id', '=', id).execute(),
    )
    return OK
  })
}

/**
 * Makes and records a change. The first factor ends the other sign-ins, which never showed it. The last one takes
 * the recovery codes with it, and cannot go where the server requires one.
 */
async function changeFactors<Result>(
  { db, clock, config, sockets }: Services,
  request: FastifyRequest,
  action: AuditAction,
  change: (tx: Db, hadFactor: boolean) => Promise<Result>,
): Promise<Result> {
  const { userId, signInId } = request
  assertHasSignIn(request)
  const { result, ended } = await write(db, async tx => {
    await lockUser(tx, userId)
    // The owner may have ended this sign-in since the request began.
    await tx
      .selectFrom('sign_ins')
      .select('id')
      .where('id', '=', signInId)
      .executeTakeFirstOrThrow(
        () => new ApiError(401, 'unauthorized', 'The token was revoked. Please sign in'),
      )
    const hadFactor = await hasSecondFactor(tx, userId)
    const result = await change(tx, hadFactor)
    if (!(await hasSecondFactor(tx, userId))) {
      if (config.requiresSecondFactor)
        throw new ApiError(
          409,
          'last_second_factor',
          'This server requires a second factor. Add another one first',
        )
      await tx.deleteFrom('recovery_codes').where('user_id', '=', userId).execute()
    }
    await recordAudit(tx, clock, { action, by: actorOf(request) })
    return { result, ended: hadFactor ? [] : await deleteSignIns(tx, { userId, exceptSignInId: signInId }) }
  })
  for (const { id } of ended) sockets.disconnect(id)
  return result
}

async function assertRoomForPasskey(db: Db, userId: number): Promise<void> {
  if ((await listPasskeys(db, userId)).length >= PASSKEYS_MAX)
    throw limitReached(`You have ${PASSKEYS_MAX} passkeys, which is the limit. Remove one first`)
}

function toPasskey(row: PasskeysTable): Passkey {
  return {
    id: row.id,
    name: row.name,
    createdAt: toInstant(row.created_ms),
    lastUsedAt: toInstantOrNull(row.last_used_ms),
  }
}
