import { findPublicSubject, forbidCaching, readOwnSubject } from '../../core/accounts/subject'
import { type Api, ok } from '../../platform/http/api'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { describeForOwner, describeForVisitor } from './profile'

export function publicProfileRoutes(api: Api, services: Services): void {
  route(
    api,
    'GET /profiles/:username',
    { config: perMinute(300), onRequest: forbidCaching },
    async ({ params }) =>
      ok(await describeForVisitor(services, await findPublicSubject(services, params.username))),
  )
}

export function ownProfileRoutes(api: Api, services: Services): void {
  route(api, 'GET /user/profile/overview', { onRequest: forbidCaching }, async ({ userId }) =>
    ok(await describeForOwner(services, await readOwnSubject(services, userId))),
  )
}
