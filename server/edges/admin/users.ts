import { type SelectQueryBuilder, sql, type SqlBool } from 'kysely'
import type { AdminUser, AdminUserQuery } from '../../../src/shared/api/admin'
import type { Answer } from '../../../src/shared/api/endpoints'
import { toInstant, toInstantOrNull } from '../../../src/shared/time'
import { readSignInMethods, type SignInMethods } from '../../core/accounts/factors/methods'
import { readUser, type UserRow } from '../../core/accounts/users'
import { readPlanStatus } from '../../core/allowance/plan-status'
import { inByteOrder } from '../../platform/db/byte-order'
import { countRows } from '../../platform/db/count-rows'
import { snapshot } from '../../platform/db/database'
import type { Db, Tables } from '../../platform/db/schema'
import { ok } from '../../platform/http/api'
import type { Services } from '../../services'
import { fold } from '../../time/rule/names'
import { readWaitingTeams } from './teams'
import type { Viewer } from './viewer'

const METHOD_NAMES = {
  hasPassword: 'password',
  hasTotp: 'totp',
  hasPasskey: 'passkey',
} as const satisfies Record<keyof SignInMethods, AdminUser['signInMethods'][number]>

/** A closed account has no name. */
export function selectAccounts(db: Db): SelectQueryBuilder<Tables, 'users', object> {
  return db.selectFrom('users').where('username', '!=', '')
}

export function listUsers(
  services: Services,
  { search, role, status, page, limit }: AdminUserQuery,
  { userId, isDemo }: Viewer,
): Promise<Answer<'GET /admin/users'>> {
  return snapshot(services.db, async tx => {
    let matching = selectAccounts(tx)
    if (isDemo) matching = matching.where(where => where.or({ is_public: 1, id: userId }))
    if (role) matching = matching.where('role', '=', role)
    if (status) matching = matching.where('suspended_ms', status === 'active' ? 'is' : 'is not', null)
    if (search) {
      const pattern = `%${fold(search).replace(/[!%_]/g, '!$&')}%`
      const columns = isDemo ? ['username_key'] : ['username_key', 'email_key']
      matching = matching.where(where =>
        where.or(columns.map(column => sql<SqlBool>`${sql.ref(column)} like ${pattern} escape '!'`)),
      )
    }
    const rows = await matching
      .selectAll()
      .orderBy(inByteOrder(tx, 'username_key'))
      .limit(limit)
      .offset((page - 1) * limit)
      .execute()
    const users = await describeUsers(tx, rows, services.clock.now())
    const data = isDemo ? users.map(user => ({ ...user, email: null, waitingTeams: [] })) : users
    return { ...ok(data), page, limit, total: await countRows(matching) }
  })
}

export function readAdminUser({ db, clock }: Services, userId: number): Promise<AdminUser> {
  return snapshot(db, async tx => {
    const [user] = await describeUsers(tx, [await readUser(tx, userId)], clock.now())
    return user as AdminUser
  })
}

async function describeUsers(tx: Db, rows: UserRow[], nowMs: number): Promise<AdminUser[]> {
  if (rows.length === 0) return []
  const ids = rows.map(row => row.id)
  const methods = await readSignInMethods(tx, ids)
  const identities = await tx.selectFrom('identities').select('user_id').where('user_id', 'in', ids).execute()
  const lastActivity = await readLastActivity(tx, ids)
  const users: AdminUser[] = []
  for (const { id, username, email, role, created_ms, suspended_ms } of rows) {
    const lastActiveMs = lastActivity.get(id)
    users.push({
      id: String(id),
      username,
      email,
      role,
      status: suspended_ms === null ? 'active' : 'suspended',
      plan: (await readPlanStatus(tx, id, nowMs)).plan,
      signInMethods: [
        ...(identities.some(row => row.user_id === id) ? (['sso'] as const) : []),
        ...Object.entries(METHOD_NAMES).flatMap(([flag, name]) =>
          methods.get(id)?.[flag as keyof SignInMethods] ? name : [],
        ),
      ],
      createdAt: toInstant(created_ms),
      lastActiveAt: lastActiveMs ? toInstant(lastActiveMs) : null,
      suspendedAt: toInstantOrNull(suspended_ms),
      waitingTeams: suspended_ms === null ? [] : await readWaitingTeams(tx, id),
    })
  }
  return users
}

/** Reads credentials, and no heartbeats. The audit log stands in for the sign-ins that have ended. */
async function readLastActivity(tx: Db, ids: number[]): Promise<Map<number, number | null>> {
  const list = sql.join(ids)
  const { rows } = await sql<{ id: number; last_ms: number | null }>`
    select id, max(ms) as last_ms from (
      select user_id as id, coalesce(last_used_ms, created_ms) as ms from sign_ins where user_id in (${list})
      union all select user_id, last_used_ms from api_keys where user_id in (${list})
      union all select actor_id, at_ms from audit_log
        where id in (select max(id) from audit_log where actor_id in (${list}) group by actor_id)
    ) as uses group by id`.execute(tx)
  return new Map(rows.map(row => [row.id, row.last_ms]))
}
