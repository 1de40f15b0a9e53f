import { randomUUID } from 'node:crypto'
import type { FastifyRequest } from 'fastify'
import type { SelectQueryBuilder } from 'kysely'
import { INVITATION_DAYS } from '../../../src/shared/admin-limits'
import type { Invitation, NewInvitation } from '../../../src/shared/api/accounts'
import { APP_ROUTES } from '../../../src/shared/routes'
import { DAY_MS, toInstant } from '../../../src/shared/time'
import type { Config } from '../../platform/config'
import { write } from '../../platform/db/database'
import type { Db, Tables } from '../../platform/db/schema'
import { lockServer } from '../../platform/db/server-settings'
import { type Api, ok, OK, originOf } from '../../platform/http/api'
import { ApiError, limitReached, notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import { hashRandomSecret, randomToken } from '../../platform/secrets'
import type { Services } from '../../services'
import { type Actor, actorOf, recordAudit } from '../audit/record'
import { assertAdmin } from './roles'
import { accountSuspended } from './suspended'
import { lockUser } from './users'

const MAX_OPEN_INVITATIONS = 50

export function invitationRoutes(api: Api, services: Services): void {
  const { db, config } = services

  route(api, 'GET /user/invitations', async request => ok(await listInvitations(services, request.userId)))

  route(api, 'POST /user/invitations', async (request, reply) => {
    if (config.signup === 'closed') await assertAdmin(db, request)
    if ((await listInvitations(services, request.userId)).length >= MAX_OPEN_INVITATIONS) {
      throw limitReached(
        `You have ${MAX_OPEN_INVITATIONS} open invitations, which is the limit. Revoke one first`,
      )
    }
    const invitation = await write(db, tx => createInvitation(tx, services, request))
    return reply.code(201).send(ok(invitation))
  })

  route(api, 'DELETE /user/invitations/:id', async request => {
    await revokeInvitation(services, actorOf(request), { id: request.params.id, user_id: request.userId })
    return OK
  })
}

export async function createInvitation(
  tx: Db,
  { clock, config }: Services,
  request: FastifyRequest,
  email: string | null = null,
): Promise<NewInvitation> {
  // The lock keeps a new link from slipping past a suspension, which deletes them all.
  if ((await lockUser(tx, request.userId))?.suspended_ms) throw accountSuspended()
  const token = randomToken()
  const row = {
    id: randomUUID(),
    created_ms: clock.now(),
    expires_ms: clock.now() + INVITATION_DAYS * DAY_MS,
  }
  await tx
    .insertInto('invitations')
    .values({ ...row, email, user_id: request.userId, token_hash: hashRandomSecret(token) })
    .execute()
  await recordAudit(tx, clock, {
    action: 'invitation_created',
    by: actorOf(request),
    details: { id: row.id },
  })
  return { ...toInvitation(row), token, url: invitationUrl(originOf(request, config), token) }
}

export function invitationUrl(origin: string, token: string): string {
  return `${origin}${APP_ROUTES.signUp}?invite=${token}`
}

export function revokeInvitation(
  { db, clock }: Services,
  by: Actor,
  which: { id: string; user_id?: number },
): Promise<void> {
  return write(db, async tx => {
    const { id, user_id } = await tx
      .deleteFrom('invitations')
      .where(where => where.and(which))
      .returning(['id', 'user_id'])
      .executeTakeFirstOrThrow(() => notFound('Invitation'))
    await recordAudit(tx, clock, { action: 'invitation_revoked', by, userId: user_id, details: { id } })
  })
}

/** On a closed server, a link works only while its maker is an administrator. */
export function selectOpenInvitations(
  db: Db,
  { clock, config }: Services,
): SelectQueryBuilder<Tables, 'invitations' | 'users', object> {
  return db
    .selectFrom('invitations')
    .innerJoin('users', 'users.id', 'invitations.user_id')
    .where('expires_ms', '>', clock.now())
    .$if(config.signup === 'closed', query => query.where('role', '=', 'admin'))
}

async function listInvitations(services: Services, userId: number): Promise<Invitation[]> {
  const rows = await selectOpenInvitations(services.db, services)
    .select(['invitations.id', 'invitations.created_ms', 'expires_ms'])
    .where('user_id', '=', userId)
    .orderBy('invitations.created_ms', 'desc')
    .execute()
  return rows.map(toInvitation)
}

export function toInvitation(row: { id: string; created_ms: number; expires_ms: number }): Invitation {
  return { id: row.id, createdAt: toInstant(row.created_ms), expiresAt: toInstant(row.expires_ms) }
}

export async function needsInvitation(db: Db, config: Config): Promise<boolean> {
  if (config.signup === 'open') return false
  return (await db.selectFrom('users').select('id').limit(1).executeTakeFirst()) !== undefined
}

/** Throws unless the sign-up is allowed. Returns the invitation's id, or null if none is needed. */
export async function checkInvitation(
  db: Db,
  services: Services,
  tokenHash: string | null,
): Promise<string | null> {
  if (!(await needsInvitation(db, services.config))) return null
  if (tokenHash === null) {
    const whom = services.config.signup === 'closed' ? 'an administrator' : 'a user'
    const message = `This server takes new accounts by invitation only. Ask ${whom} for a link`
    throw new ApiError(403, 'invitation_needed', message)
  }
  const invitation = await selectOpenInvitations(db, services)
    .select('invitations.id')
    .where('token_hash', '=', tokenHash)
    .executeTakeFirst()
  if (!invitation)
    throw new ApiError(403, 'invitation_invalid', 'This invitation has expired or was already used')
  return invitation.id
}

/** Call this in the transaction that creates the account. Returns the invitation's id, if one was used. */
export async function spendInvitation(
  tx: Db,
  services: Services,
  tokenHash: string | null,
): Promise<string | undefined> {
  // The lock stops two concurrent sign-ups from both being the first user, or from sharing a link.
  await lockServer(tx)
  await checkInvitation(tx, services, tokenHash)
  if (tokenHash === null) return undefined
  // An open server needs no link, but one that was used must leave the list all the same.
  const spent = tx.deleteFrom('invitations').where('token_hash', '=', tokenHash).returning('id')
  return (await spent.executeTakeFirst())?.id
}

export async function deleteExpiredInvitations({ db, clock }: Services): Promise<void> {
  await db.deleteFrom('invitations').where('expires_ms', '<=', clock.now()).execute()
}
