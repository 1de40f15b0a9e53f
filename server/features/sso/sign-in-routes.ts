import { randomUUID } from 'node:crypto'
import { recordingFailure } from '../../core/accounts/failures'
import { signIn } from '../../core/accounts/start-sign-in'
import { hasCounter, incrementCounter } from '../../platform/cluster/counters'
import { type Api, ok } from '../../platform/http/api'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { createAccount, findOwner, followAdminGroup } from './accounts'
import { finishFlow, startFlow } from './flow'
import type { Person } from './provider'
import { expired, seal, SEAL_LIFETIME_MS, unseal } from './seal'

/** A provider's code works once, but signing in takes several tries if it asks for a second factor. */
type Ticket = Person & { id: string }

/** High enough for an office that signs in from one address. */
const LIMITED = { config: perMinute(60) }

export function ssoSignInRoutes(api: Api, services: Services): void {
  route(api, 'POST /sso/start', LIMITED, async request => ok(await startFlow(services, request)))

  route(api, 'POST /sso/verify', LIMITED, async request => {
    const ticket: Ticket = { ...(await finishFlow(services, request, request.body)), id: randomUUID() }
    return ok({ ticket: await seal(services, 'ticket', ticket) })
  })

  route(api, 'POST /sso/signin', LIMITED, async request => {
    const { body, ip } = request
    const ticket = await unseal<Ticket>(services, 'ticket', body.ticket)
    const counter = `sso ticket ${ticket.id}`
    if (await hasCounter(services, counter)) throw expired()
    const user =
      (await findOwner(services.db, ticket)) ??
      (await recordingFailure(services, { request, userId: undefined, method: 'sso' }, () =>
        createAccount(services, ticket, body, ip),
      ))
    const signedIn = await signIn(services, user, {
      method: 'sso',
      request,
      proof: body,
      async commit(tx) {
        // The count outlives the ticket, also where the servers' clocks differ.
        const uses = await incrementCounter({ ...services, db: tx }, counter, 2 * SEAL_LIFETIME_MS)
        if (uses.count > 1) throw expired()
        return undefined
      },
    })
    return { ...signedIn, user: { ...signedIn.user, role: await followAdminGroup(services, user, ticket) } }
  })
}
