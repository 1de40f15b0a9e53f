import { toInstant } from '../../../src/shared/time'
import { allowsPasswords, hasPassword } from '../../core/accounts/passwords'
import { assertHasSignIn, assertReauthenticated, SENSITIVE } from '../../core/accounts/reauthentication'
import { actorOf, recordAudit } from '../../core/audit/record'
import { write } from '../../platform/db/database'
import { type Api, OK, ok } from '../../platform/http/api'
import { ApiError, notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { linkIdentity } from './accounts'
import { finishFlow, startFlow } from './flow'

export function identityRoutes(api: Api, services: Services): void {
  const { db, clock, config } = services

  route(api, 'GET /user/identity', async ({ userId }) => {
    const row = await db.selectFrom('identities').selectAll().where('user_id', '=', userId).executeTakeFirst()
    return ok(row ? { email: row.email, createdAt: toInstant(row.created_ms) } : null)
  })

  route(api, 'POST /user/identity/start', { config: SENSITIVE }, async request => {
    await assertReauthenticated(services, request, request.body)
    return ok(await startFlow(services, request))
  })

  route(api, 'POST /user/identity', { config: SENSITIVE }, async request => {
    const { userId } = request
    assertHasSignIn(request)
    const person = await finishFlow(services, request, request.body)
    await write(db, tx => linkIdentity({ ...services, db: tx }, actorOf(request), userId, person))
    return OK
  })

  route(api, 'POST /user/identity/unlink', { config: SENSITIVE }, async request => {
    const user = await assertReauthenticated(services, request, request.body)
    if (!hasPassword(user) || !allowsPasswords(config))
      throw new ApiError(409, 'sso_only_way', 'Single sign-on is your only way to sign in')
    await write(db, async tx => {
      await tx
        .deleteFrom('identities')
        .where('user_id', '=', user.id)
        .returning('user_id')
        .executeTakeFirstOrThrow(() => notFound('Identity'))
      await recordAudit(tx, clock, { action: 'identity_unlinked', by: actorOf(request) })
    })
    return OK
  })
}
