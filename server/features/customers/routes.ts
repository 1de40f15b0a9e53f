import { announce } from '../../core/live/updates'
import { snapshot } from '../../platform/db/database'
import { type Api, ok, OK } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { readTimeline } from '../../time/timeline/timeline'
import { addCustomer, changeCustomer, deleteCustomer } from './changes'
import { listLabels } from './labels'
import { listCustomers } from './rows'

export function customerRoutes(api: Api, services: Services): void {
  const { db } = services

  /** Tells open tabs of a change, as reports and goals follow a customer's projects. */
  async function announced<Result>(userId: number, change: Promise<Result>): Promise<Result> {
    const result = await change
    announce(services, userId, [{ revision: (await readTimeline(db, userId)).revision }])
    return result
  }

  route(api, 'GET /customers', async ({ userId }) => ok(await snapshot(db, tx => listCustomers(tx, userId))))

  route(api, 'POST /customers', async ({ userId, body }, reply) =>
    reply.code(201).send(ok(await announced(userId, addCustomer(db, userId, body)))),
  )

  route(api, 'PUT /customers/:id', async ({ userId, params, body: { version, ...form } }) =>
    ok(await announced(userId, changeCustomer(db, userId, params.id, form, version))),
  )

  route(api, 'DELETE /customers/:id', async ({ userId, params }) => {
    await announced(userId, deleteCustomer(db, userId, params.id))
    return OK
  })

  route(api, 'GET /labels', async ({ userId }) => ok(await snapshot(db, tx => listLabels(tx, userId))))
}
