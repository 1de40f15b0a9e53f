import type { Loss } from '../../../src/shared/api/corrections'
import { announceHistoryChanged } from '../../core/live/history-changed'
import type { Db } from '../../platform/db/schema'
import { type Api, ok, OK } from '../../platform/http/api'
import { notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import { lockTimeline, withSnapshot } from '../../time/timeline/timeline'
import { moveProject } from '../customers/changes'
import { setLabels } from '../customers/labels'
import { eraseProject } from '../erasure/erase-time'
import { assertAsPreviewed } from '../erasure/loss'
import { measureLoss } from '../erasure/preview'
import { readProjectScope } from '../erasure/scope'
import { chooseColor, settleProjectColors, storeProjectColors } from './colors'
import { readProject } from './reads'
import { changeProject, findProjectId, findProjectRow } from './rows'
import { respellProject } from './spelling'

export function projectRoutes(api: Api, services: Services): void {
  route(api, 'GET /project-colors', async ({ userId }) => ok(await settleProjectColors(services, userId)))

  route(api, 'PUT /projects/:id', async ({ userId, params, body }) => {
    const { name, customerId, labels, color } = body
    // Reports, goals, budgets and charts depend on these, so open screens must fetch again.
    const changesTotals = [name, customerId, labels, color].some(value => value !== undefined)
    await lockTimeline(services.db, userId, async open => {
      const project = await findProjectRow(open.tx, userId, params.id)
      await assertVersion(body.version, project.version, () =>
        readProject({ ...open, nowMs: services.clock.now() }, params.id),
      )
      if (name !== undefined) await respellProject(open, params.id, name)
      if (customerId !== undefined) await moveProject(open.tx, userId, project.name, customerId)
      if (labels) await setLabels(open.tx, userId, project.name, labels)
      if (color !== undefined) {
        // The others' colours are stored first, or this choice would shift those that are only worked out.
        await storeProjectColors({ ...open, nowMs: services.clock.now() })
        await chooseColor(open.tx, userId, project.id, color)
      }
      if (changesTotals) open.timeline.revision++
      await changeProject(open.tx, userId, params.id, body)
    })
    if (changesTotals) await announceHistoryChanged(services, userId)
    return ok(
      await withSnapshot(services.db, userId, open =>
        readProject({ ...open, nowMs: services.clock.now() }, params.id),
      ),
    )
  })

  route(api, 'GET /projects/:id/deletion', async ({ userId, params }) =>
    ok(await previewDeletion(services.db, userId, params.id)),
  )

  route(api, 'DELETE /projects/:id', async ({ userId, params, query: { maxHeartbeats } }) => {
    if (maxHeartbeats !== undefined)
      assertAsPreviewed(await previewDeletion(services.db, userId, params.id), maxHeartbeats)
    const id = await findProjectId(services.db, userId, params.id)
    // A colour that is not stored yet depends on the older projects.
    await settleProjectColors(services, userId)
    await eraseProject(services, userId, id)
    return OK
  })
}

async function previewDeletion(db: Db, userId: number, uuid: string): Promise<Loss> {
  const scope = await readProjectScope(db, userId, await findProjectId(db, userId, uuid))
  if (!scope) throw notFound('Project')
  return measureLoss(db, userId, scope)
}
