import type { FastifyRequest } from 'fastify'
import type { Role } from '../../../src/shared/choices'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { lockServer } from '../../platform/db/server-settings'
import { ApiError } from '../../platform/http/errors'
import type { Services } from '../../services'
import { type Actor, recordAudit } from '../audit/record'
import { isDemo } from './demo-account'
import { endLinksMadeBy } from './links'
import { lockOpenAccount, readUser } from './users'

/**
 * Throws 403 unless an administrator calls with a sign-in. An API key never administers, and the demo account
 * only reads. Call it in an `onRequest` hook, so that others get 403 whatever they send.
 */
export async function assertAdmin(db: Db, { userId, signInId, method }: FastifyRequest): Promise<void> {
  const user = await readUser(db, userId)
  if (user.role !== 'admin' || !signInId)
    throw new ApiError(403, 'admin_only', 'Only a signed-in administrator can do this')
  if (method !== 'GET' && method !== 'HEAD' && (await isDemo(db, user)))
    throw new ApiError(403, 'demo_account', 'The demo account is shared, so it can only look at this')
}

/** The ids of the administrators who can sign in. */
export async function listAdminIds(db: Db): Promise<number[]> {
  const rows = await db
    .selectFrom('users')
    .select('id')
    .where('role', '=', 'admin')
    .where('suspended_ms', 'is', null)
    .execute()
  return rows.map(row => row.id)
}

/** Takes the server's lock, so that two administrators cannot remove each other at the same moment. */
export async function isLastAdmin(tx: Db, userId: number): Promise<boolean> {
  await lockServer(tx)
  const ids = await listAdminIds(tx)
  return ids.length === 1 && ids[0] === userId
}

function lastAdmin(): ApiError {
  const message = 'This is the last administrator. Make another account an administrator first'
  return new ApiError(409, 'last_admin', message)
}

/** For an account that is about to be deleted or suspended. A server with no other account needs no administrator. */
export async function assertDispensable(tx: Db, userId: number): Promise<void> {
  if (!(await isLastAdmin(tx, userId))) return
  const others = tx.selectFrom('users').select('id').where('id', '!=', userId).where('username', '!=', '')
  if (await others.limit(1).executeTakeFirst()) throw lastAdmin()
}

/** Records the change, if it is one. Throws `last_admin` rather than leave the server with no administrator. */
export function setRole({ db, clock }: Services, by: Actor, userId: number, role: Role): Promise<void> {
  return write(db, async tx => {
    if ((await isLastAdmin(tx, userId)) && role !== 'admin') throw lastAdmin()
    const user = await lockOpenAccount(tx, userId)
    if (user.role === role) return
    await tx.updateTable('users').set({ role }).where('id', '=', userId).execute()
    await endLinksMadeBy(tx, userId)
    await recordAudit(tx, clock, { action: 'role_changed', by, userId, details: { role } })
  })
}
