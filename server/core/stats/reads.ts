import { ok } from '../../platform/http/api'
import { rank, tally } from './breakdowns'
import { ownerRead } from './owner-read'
import { readEndedSessions } from './sessions'
import { readShown, readShownRange, withAllowedParts } from './shown'
import { computeStats } from './stats'
import { readTotalTime } from './summary'
import { readTotals } from './total-columns'

export const STATS_READS = [
  ownerRead('GET /coding-stats/stats', async ({ tx, timeline, nowMs }, { query }) => {
    const shown = await readShown(tx, timeline, nowMs, query)
    return ok(withAllowedParts(await computeStats(tx, timeline, query, nowMs, shown.firstDay), shown))
  }),

  ownerRead('GET /coding-stats/breakdowns/:dimension', async (viewer, { params, query }) => {
    const { tx, timeline } = viewer
    const { page, limit } = query
    const { range, shownFrom } = await readShownRange(viewer, query)
    const selection = { tx, timeline, filters: query }
    const tallies = await tally(selection, await readTotals(selection, range))
    const rows = rank(tallies[params.dimension])
    return {
      ...ok(rows.slice((page - 1) * limit, page * limit)),
      page,
      limit,
      total: rows.length,
      revision: timeline.revision,
      shownFrom,
    }
  }),

  ownerRead('GET /dashboard', async viewer => {
    const { tx, timeline, nowMs } = viewer
    const { range, shownFrom } = await readShownRange(viewer, { period: 'all' })
    const sessions = await readEndedSessions({ tx, timeline, filters: {} }, range, nowMs)
    return ok({
      ide_stats: { totalTime: await readTotalTime(tx, timeline, range), sessions: sessions.count },
      shownFrom,
    })
  }),
]
