import { type Api, ok, OK } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import { versionConflict } from '../../platform/http/versions'
import type { Services } from '../../services'
import { createGoal, deleteGoal, updateGoal } from './changes'
import { onlyGoal, readGoals } from './progress'

export function goalRoutes(api: Api, services: Services): void {
  route(api, 'GET /goals', async request => ok(await readGoals(services, request.userId)))

  route(api, 'POST /goals', async ({ userId, body }, reply) => {
    const id = await createGoal(services, userId, body)
    return reply.code(201).send(ok(onlyGoal(await readGoals(services, userId, id))))
  })

  route(api, 'PUT /goals/:id', async ({ userId, params, body }) => {
    const isSaved = await updateGoal(services, userId, params.id, body)
    // Progress is read in pages, which is too long for the transaction that checks the version.
    const goal = onlyGoal(await readGoals(services, userId, params.id))
    if (!isSaved) throw versionConflict(goal)
    return ok(goal)
  })

  route(api, 'DELETE /goals/:id', async ({ userId, params }) => {
    await deleteGoal(services, userId, params.id)
    return OK
  })
}
