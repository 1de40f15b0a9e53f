import { randomBytes } from 'node:crypto'
import { LINK_LIFETIME_HOURS } from '../../../src/shared/limits'
import { HOUR_MS } from '../../../src/shared/time'
import type { Db } from '../../platform/db/schema'
import { ApiError } from '../../platform/http/errors'
import { hashRandomSecret } from '../../platform/secrets'
import type { Services } from '../../services'
import type { AccountLinksTable } from './tables'

export type LinkKey = Pick<AccountLinksTable, 'user_id' | 'purpose'>

/** Replaces the user's earlier link of this purpose. */
export async function createLink(
  { db, clock }: Services,
  key: LinkKey,
  email: string,
  madeBy: number | null = null,
): Promise<{ token: string; expiresMs: number }> {
  const token = randomBytes(32).toString('base64url')
  const values = {
    email,
    made_by: madeBy,
    token_hash: hashRandomSecret(token),
    expires_ms: clock.now() + LINK_LIFETIME_HOURS * HOUR_MS,
  }
  await db
    .insertInto('account_links')
    .values({ ...key, ...values })
    .onConflict(conflict => conflict.columns(['user_id', 'purpose']).doUpdateSet(values))
    .execute()
  return { token, expiresMs: values.expires_ms }
}

export function findOpenLink({ db, clock }: Services, key: LinkKey): Promise<AccountLinksTable | undefined> {
  return db
    .selectFrom('account_links')
    .selectAll()
    .where(where => where.and(key))
    .where('expires_ms', '>', clock.now())
    .executeTakeFirst()
}

/** A link that is found stays valid until it is spent. */
export async function findLinkByToken(
  services: Services,
  key: LinkKey,
  token: string,
): Promise<AccountLinksTable | undefined> {
  const link = await findOpenLink(services, key)
  return link?.token_hash === hashRandomSecret(token) ? link : undefined
}

/** Call this in the transaction that acts on the link, so that it works exactly once. */
export async function spendLink(tx: Db, { user_id, purpose, token_hash }: AccountLinksTable): Promise<void> {
  await tx
    .deleteFrom('account_links')
    .where(where => where.and({ user_id, purpose, token_hash }))
    .returning('purpose')
    .executeTakeFirstOrThrow(() => linkExpired())
}

export function linkExpired(): ApiError {
  return new ApiError(
    400,
    'link_invalid',
    'This link has expired, was already used, or is for another account',
  )
}

export async function endLink(db: Db, key: LinkKey): Promise<void> {
  await db
    .deleteFrom('account_links')
    .where(where => where.and(key))
    .execute()
}

/** For an administrator who stops being one. */
export async function endLinksMadeBy(tx: Db, userId: number): Promise<void> {
  await tx.deleteFrom('account_links').where('made_by', '=', userId).execute()
}

export async function deleteExpiredLinks({ db, clock }: Services): Promise<void> {
  await db.deleteFrom('account_links').where('expires_ms', '<=', clock.now()).execute()
}
