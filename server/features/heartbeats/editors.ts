import { EDITORS_MAX } from '../../../src/shared/api/heartbeats'
import { groupBy } from '../../../src/shared/group-by'
import { toInstant } from '../../../src/shared/time'
import { type Api, ok } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { readNaming } from '../../time/timeline/aliases'

export function editorRoutes(api: Api, { db }: Services): void {
  route(api, 'GET /user/editors', async request => {
    const rows = await db
      .selectFrom('clients')
      .select(({ fn }) => ['machine', 'editor', 'operating_system', fn.max('last_heartbeat_ms').as('lastMs')])
      .where('user_id', '=', request.userId)
      .groupBy(['machine', 'editor', 'operating_system'])
      .orderBy('lastMs', 'desc')
      .orderBy(({ fn }) => fn.max('id'), 'desc')
      .execute()
    const naming = await readNaming(db, request.userId)
    const named = rows.map(row => ({
      machine: naming.nameOf('machine', row.machine),
      editor: naming.nameOf('editor', row.editor),
      operatingSystem: row.operating_system,
      lastHeartbeatAt: toInstant(row.lastMs),
    }))
    // Of the rows that aliases make alike, the newest stands for all.
    const alike = groupBy(named, row => JSON.stringify([row.machine, row.editor, row.operatingSystem]))
    return ok([...alike.values()].flatMap(group => group.slice(0, 1)).slice(0, EDITORS_MAX))
  })
}
