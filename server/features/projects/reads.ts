import type { Project } from '../../../src/shared/api/projects'
import { ownerRead, type Viewer } from '../../core/stats/owner-read'
import { toSentRange } from '../../core/stats/range'
import { readShownRange, withAllowedParts } from '../../core/stats/shown'
import { computeStats } from '../../core/stats/stats'
import { ok } from '../../platform/http/api'
import { listLabelled } from '../customers/labels'
import { withTickets } from '../tickets/of-sessions'
import { readFiles } from './files'
import { findProjectRow, readProjectRows } from './rows'
import { recentRange, withTotals } from './totals'

export const PROJECT_READS = [
  ownerRead('GET /projects', async ({ tx, timeline, nowMs }, { query: { page, limit, label } }) => {
    const selection = { tx, timeline, filters: {} }
    const labelled = label === undefined ? undefined : await listLabelled(tx, timeline.userId, label)
    const ids = labelled && new Set(labelled.map(({ id }) => id))
    const rows = (await readProjectRows(tx, timeline.userId)).filter(({ id }) => ids?.has(id) ?? true)
    const { start, end } = await recentRange(selection, nowMs)
    return {
      ...ok(await withTotals(selection, rows.slice((page - 1) * limit, page * limit), nowMs)),
      page,
      limit,
      total: rows.length,
      revision: timeline.revision,
      range: toSentRange({ start, end }, timeline.active),
    }
  }),

  ownerRead('GET /projects/:id', async (viewer, { params }) => ok(await readProject(viewer, params.id))),

  ownerRead('GET /projects/:id/stats', async (viewer, { params, query }) => {
    const { tx, timeline, nowMs } = viewer
    const filters = { ...query, project: (await findProjectRow(tx, timeline.userId, params.id)).name }
    const shown = await readShownRange(viewer, query)
    const stats = withAllowedParts(await computeStats(tx, timeline, filters, nowMs, shown.firstDay), shown)
    return ok({
      ...stats,
      codingStats: await withTickets(viewer, stats.codingStats),
      files: await readFiles({ tx, timeline, filters }, shown.range),
    })
  }),
]

export async function readProject({ tx, timeline, nowMs }: Viewer, uuid: string): Promise<Project> {
  const row = await findProjectRow(tx, timeline.userId, uuid)
  const [project] = await withTotals({ tx, timeline, filters: { project: row.name } }, [row], nowMs)
  return project as Project
}
