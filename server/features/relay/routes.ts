import { assertNotDemo } from '../../core/accounts/demo-account'
import { SIGN_IN_ONLY } from '../../core/accounts/key-scopes'
import { assertSecondFactor } from '../../core/accounts/reauthentication'
import { readUser } from '../../core/accounts/users'
import { actorOf } from '../../core/audit/record'
import { type Api, OK, ok } from '../../platform/http/api'
import { ApiError, notFound } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { toApiAddress } from './address'
import { readRelay, removeRelay, retryNow, saveRelay } from './relays'

/** Both calls end the back-off, so a script could otherwise have the other server called without rest. */
const LIMITED = perMinute(20)

export function relayRoutes(api: Api, services: Services): void {
  const { db, config } = services

  route(api, 'GET /user/relay', async request => ({
    ...ok(await readRelay(services, request.userId)),
    isAllowed: config.allowsRelays,
  }))

  // A relay is lasting access to a user's activity, so it takes what a new API key takes.
  route(api, 'PUT /user/relay', { config: { ...LIMITED, ...SIGN_IN_ONLY.config } }, async request => {
    const { userId, body } = request
    if (!config.allowsRelays) throw new ApiError(403, 'relay_off', 'This server does not allow relays')
    await assertNotDemo(db, await readUser(db, userId), 'given a relay')
    const address = toApiAddress(body.address, config)
    await assertSecondFactor(services, request, body)
    return ok(await saveRelay(services, userId, { ...body, address }, actorOf(request)))
  })

  route(api, 'POST /user/relay/retry', { config: LIMITED }, async request => {
    await retryNow(services, request.userId)
    const relay = await readRelay(services, request.userId)
    if (!relay) throw notFound('Relay')
    return ok(relay)
  })

  route(api, 'DELETE /user/relay', async request => {
    if (!(await removeRelay(services, request.userId, actorOf(request)))) throw notFound('Relay')
    return OK
  })
}
