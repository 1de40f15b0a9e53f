import { SIGN_IN_ONLY } from '../../core/accounts/key-scopes'
import { revokeShareLinks } from '../../core/accounts/share-links'
import { forbidCaching } from '../../core/accounts/subject'
import { type Api, ok, OK } from '../../platform/http/api'
import { notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { createLink, listLinks } from './links'

/** No API key may read or make a link, because the link would outlive the key. */
const OPTIONS = { ...SIGN_IN_ONLY, onRequest: forbidCaching }

export function cardLinkRoutes(api: Api, services: Services): void {
  const { db } = services

  route(api, 'GET /user/card-links', OPTIONS, async ({ userId }) => ok(await listLinks(db, userId)))

  route(api, 'POST /user/card-links', OPTIONS, async ({ userId, body }, reply) =>
    reply.code(201).send(ok(await createLink(services, userId, body))),
  )

  route(api, 'DELETE /user/card-links/:id', OPTIONS, async ({ userId, params }) => {
    const revoked = await revokeShareLinks(db, 'card_links', { user_id: userId, id: params.id })
    if (revoked.length === 0) throw notFound('Card link')
    return OK
  })
}
