import { ownerRead } from '../../core/stats/owner-read'
import { readShownRange } from '../../core/stats/shown'
import { ok } from '../../platform/http/api'
import { listAgentSessions, readAgentStatus } from './sessions'
import { computeAgentStats } from './stats'

export const AGENT_READS = [
  ownerRead('GET /agents/stats', async (viewer, { query }) => {
    const { tx, timeline, nowMs } = viewer
    const shown = await readShownRange(viewer, query)
    return ok(await computeAgentStats({ tx, timeline, filters: query }, shown, nowMs))
  }),

  ownerRead('GET /agents/sessions', async (viewer, { query }) => {
    const { tx, timeline, nowMs } = viewer
    const { range } = await readShownRange(viewer, query)
    return listAgentSessions({ tx, timeline, filters: query }, range, query, nowMs)
  }),

  ownerRead('GET /agents/status', async ({ tx, timeline, nowMs }) =>
    ok(await readAgentStatus(tx, timeline, nowMs)),
  ),
]
