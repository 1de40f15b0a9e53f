import { type MailSubscription, MailTopic, UnsubscribeQuery } from '../../../src/shared/api/notifications'
import { API_BASE, APP_ROUTES } from '../../../src/shared/routes'
import { TOPIC_COLUMNS } from '../../core/notify/toggles'
import { type Api, isSameSecret, ok } from '../../platform/http/api'
import { ApiError } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import { sign } from '../../platform/secrets'
import type { Services } from '../../services'

const PATH = '/notifications/unsubscribe'

export function unsubscribeRoutes(api: Api, services: Services): void {
  route(api, 'GET /notifications/unsubscribe/status', async ({ query }) => {
    const { topic, isSubscribed } = await readToken(services, query.token)
    return ok({ topic, isSubscribed })
  })

  // Mail clients without one-click unsubscribe open the header's URL in a browser.
  api.get(PATH, { schema: { hide: true, querystring: UnsubscribeQuery } }, ({ query }, reply) =>
    reply.redirect(screenPath(query.token)),
  )

  api.register((scope: Api, _options, done) => {
    // Mail clients post a form in either encoding. The body is ignored, because the URL has the token.
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, _body, parsed) => parsed(null))
    route(scope, 'POST /notifications/unsubscribe', { config: perMinute(120) }, async ({ query }) => {
      const { userId, topic } = await readToken(services, query.token)
      await services.db
        .updateTable('users')
        .set(TOPIC_COLUMNS[topic], 0)
        .set(set => ({ settings_version: set('settings_version', '+', 1) }))
        .where('id', '=', userId)
        .execute()
      return ok({ topic, isSubscribed: false })
    })
    done()
  })
}

export function unsubscribePaths(
  secret: Uint8Array,
  userId: number,
  topic: MailTopic,
): { screen: string; oneClick: string } {
  const token = makeToken(secret, userId, topic)
  return { screen: screenPath(token), oneClick: `${API_BASE}${PATH}?token=${token}` }
}

function screenPath(token: string): string {
  return `${APP_ROUTES.unsubscribe}?${new URLSearchParams({ token }).toString()}`
}

/** The token never expires, so that old mail keeps working. It can only turn one setting off. */
function makeToken(secret: Uint8Array, userId: number, topic: MailTopic): string {
  const signature = sign({ secret }, `unsubscribe ${userId} ${topic}`).toString('hex')
  return `${userId}.${topic}.${signature.slice(0, 32)}`
}

async function readToken(
  { db, secret }: Services,
  token: string,
): Promise<MailSubscription & { userId: number }> {
  const [id, name] = token.split('.')
  const [userId, topic] = [Number(id), MailTopic.safeParse(name).data]
  if (topic && isSameSecret(token, makeToken(secret, userId, topic))) {
    const user = await db.selectFrom('users').selectAll().where('id', '=', userId).executeTakeFirst()
    if (user) return { userId, topic, isSubscribed: user[TOPIC_COLUMNS[topic]] === 1 }
  }
  throw new ApiError(400, 'link_invalid', 'This link is incomplete, or its account no longer exists')
}
