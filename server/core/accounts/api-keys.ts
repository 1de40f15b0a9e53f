import { randomUUID } from 'node:crypto'
import type { ApiKey, NewApiKey } from '../../../src/shared/api/accounts'
import { KEY_SCOPES, type KeyScope } from '../../../src/shared/choices'
import { MINUTE_MS, toInstant, toInstantOrNull } from '../../../src/shared/time'
import { write } from '../../platform/db/database'
import { prepare } from '../../platform/db/prepare'
import type { Db } from '../../platform/db/schema'
import { type Api, ok, OK } from '../../platform/http/api'
import { ApiError, invalidInput, limitReached, notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import { hashRandomSecret } from '../../platform/secrets'
import type { Services } from '../../services'
import { assertSecondFactor } from './reauthentication'
import { accountSuspended } from './suspended'
import type { ApiKeysTable } from './tables'
import { lockUser } from './users'

const MAX_KEYS = 50

export function apiKeyRoutes(api: Api, services: Services): void {
  route(api, 'GET /user/api-keys', async request => ok(await listKeys(services.db, request.userId)))

  route(api, 'POST /user/api-keys', async (request, reply) => {
    const { name, scopes, expiresAt } = request.body
    const expiresMs = expiresAt === undefined ? undefined : Date.parse(expiresAt)
    if (expiresMs !== undefined && expiresMs <= services.clock.now())
      throw invalidInput('expiresAt', 'expiresAt must be in the future')
    await assertSecondFactor(services, request, request.body)
    return reply.code(201).send(ok(await createKey(services, request.userId, name, { scopes, expiresMs })))
  })

  route(api, 'DELETE /user/api-keys/:id', async request => {
    const { numDeletedRows } = await services.db
      .deleteFrom('api_keys')
      .where(where => where.and({ id: request.params.id, user_id: request.userId }))
      .executeTakeFirst()
    if (numDeletedRows === 0n) throw notFound('API key')
    return OK
  })
}

async function listKeys(db: Db, userId: number): Promise<ApiKey[]> {
  const rows = await db
    .selectFrom('api_keys')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('created_ms', 'desc')
    .execute()
  return rows.map(toApiKey)
}

export async function createKey(
  { db, clock }: Services,
  userId: number,
  name: string,
  { scopes, expiresMs }: { scopes?: KeyScope[]; expiresMs?: number } = {},
): Promise<NewApiKey> {
  // WakaTime's plugins send nothing unless the key is a version 4 UUID.
  const key = randomUUID()
  const row: ApiKeysTable = {
    id: randomUUID(),
    user_id: userId,
    name,
    key_hash: hashRandomSecret(key),
    last_four: key.slice(-4),
    scopes: scopes ? KEY_SCOPES.filter(scope => scopes.includes(scope)).join(' ') : null,
    expires_ms: expiresMs ?? null,
    created_ms: clock.now(),
    last_used_ms: null,
  }
  await write(db, async tx => {
    await lockUser(tx, userId)
    if ((await listKeys(tx, userId)).length >= MAX_KEYS) {
      throw limitReached(`You have ${MAX_KEYS} API keys, which is the limit. Revoke one first`)
    }
    await tx.insertInto('api_keys').values(row).execute()
  })
  return { ...toApiKey(row), key }
}

const selectKey = prepare((db, { keyHash }: { keyHash: string }) =>
  db
    .selectFrom('api_keys')
    .innerJoin('users', 'users.id', 'api_keys.user_id')
    .select(['api_keys.id', 'user_id', 'scopes', 'expires_ms', 'last_used_ms', 'suspended_ms'])
    .where('key_hash', '=', keyHash),
)

export interface KeyGrant {
  userId: number
  scopes: KeyScope[] | null
}

export async function findKey({ db, clock }: Services, key: string): Promise<KeyGrant | null> {
  const [row] = await selectKey(db, { keyHash: hashRandomSecret(key) })
  if (!row) return null
  if (row.expires_ms !== null && row.expires_ms <= clock.now())
    throw new ApiError(
      401,
      'unauthorized',
      `This API key expired on ${toInstant(row.expires_ms)}. Make a new one`,
    )
  // Plugins keep their queue after a 403. After a 401 they would also ask for a new key.
  if (row.suspended_ms !== null) throw accountSuspended()
  // Updated at most once a minute, because recording every use would double an upload's writes.
  if (clock.now() - (row.last_used_ms ?? 0) >= MINUTE_MS) {
    await db.updateTable('api_keys').set({ last_used_ms: clock.now() }).where('id', '=', row.id).execute()
  }
  return { userId: row.user_id, scopes: scopesOf(row) }
}

function scopesOf({ scopes }: Pick<ApiKeysTable, 'scopes'>): KeyScope[] | null {
  return scopes === null ? null : (scopes.split(' ') as KeyScope[])
}

function toApiKey(row: ApiKeysTable): ApiKey {
  return {
    id: row.id,
    name: row.name,
    lastFour: row.last_four,
    scopes: scopesOf(row),
    expiresAt: toInstantOrNull(row.expires_ms),
    createdAt: toInstant(row.created_ms),
    lastUsedAt: toInstantOrNull(row.last_used_ms),
  }
}
