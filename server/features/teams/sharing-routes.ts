import { type Api, ok } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { changeTeam } from './access'
import { searchProjects } from './own-projects'
import { SHARING_PREVIEW } from './reads'
import { changeSharing, saveSharing } from './sharing'

export function sharingRoutes(api: Api, services: Services): void {
  const { db, reader, clock } = services

  route(api, 'PUT /teams/:id/sharing', async request => {
    const { body } = request
    const saved = await changeTeam(services, request, 'member', (tx, membership) =>
      changeSharing(tx, membership, body.version, () => saveSharing(tx, membership, body)),
    )
    return ok(saved)
  })

  route(api, 'POST /teams/preview', async ({ userId, query, body }) =>
    ok(await reader.read(SHARING_PREVIEW, userId, { userId, nowMs: clock.now(), query, form: body })),
  )

  route(api, 'GET /teams/projects', async ({ userId, query }) =>
    ok(await searchProjects(db, userId, query.search)),
  )
}
