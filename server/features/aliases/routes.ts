import { announceHistoryChanged } from '../../core/live/history-changed'
import { type Api, ok, OK } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { readNaming } from '../../time/timeline/aliases'
import { createAlias, deleteAlias, describeAlias } from './aliases'

export function aliasRoutes(api: Api, services: Services): void {
  route(api, 'GET /aliases', async ({ userId }) => {
    const naming = await readNaming(services.db, userId)
    return ok(naming.aliases.map(alias => describeAlias(naming, alias)))
  })

  route(api, 'POST /aliases', async ({ userId, body }, reply) => {
    const alias = await createAlias(services, userId, body)
    await announceHistoryChanged(services, userId)
    return reply.code(201).send(ok(alias))
  })

  route(api, 'DELETE /aliases/:id', async ({ userId, params }) => {
    await deleteAlias(services, userId, params.id)
    await announceHistoryChanged(services, userId)
    return OK
  })
}
