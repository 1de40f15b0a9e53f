import type { FastifyRequest } from 'fastify'
import type { ReviewLink } from '../../../src/shared/api/review'
import { APP_ROUTES } from '../../../src/shared/routes'
import { SIGN_IN_ONLY } from '../../core/accounts/key-scopes'
import { forbidCaching } from '../../core/accounts/subject'
import { actorOf } from '../../core/audit/record'
import { type Api, ok, OK, originOf } from '../../platform/http/api'
import { notFound } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { createLink, findOpenLink, type Link, listLinks, revokeLinks } from './links'
import { SHARED_REVIEW } from './reads'

/** No API key may call these, because a link would outlive the key. */
export function linkRoutes(api: Api, services: Services): void {
  function withUrl(request: FastifyRequest, link: Link): ReviewLink {
    // The token goes in the query, which the server's log leaves out.
    const url = `${originOf(request, services.config)}${APP_ROUTES.sharedReview}?token=${link.token}`
    return { ...link, url }
  }

  route(api, 'GET /review-links', SIGN_IN_ONLY, async request =>
    ok((await listLinks(services.db, request.userId)).map(link => withUrl(request, link))),
  )

  route(api, 'POST /review-links', SIGN_IN_ONLY, async (request, reply) => {
    const link = await createLink(services, actorOf(request), request.userId, request.body)
    return reply.code(201).send(ok(withUrl(request, link)))
  })

  route(api, 'DELETE /review-links/:id', SIGN_IN_ONLY, async request => {
    const which = { user_id: request.userId, id: request.params.id }
    if ((await revokeLinks(services, actorOf(request), which)) === 0) throw notFound('Link')
    return OK
  })
}

export function sharedReviewRoutes(api: Api, { db, reader, clock }: Services): void {
  route(
    api,
    'GET /shared-reviews/:token',
    { config: perMinute(60), onRequest: forbidCaching },
    async ({ params: { token } }) => {
      const { user_id } = await findOpenLink(db, token)
      return ok(await reader.read(SHARED_REVIEW, user_id, { token, nowMs: clock.now() }))
    },
  )
}
