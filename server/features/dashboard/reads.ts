import { assertAllowed } from '../../core/allowance/allowance'
import { ownerRead } from '../../core/stats/owner-read'
import { toSentRange } from '../../core/stats/range'
import { readShownRange } from '../../core/stats/shown'
import { ok } from '../../platform/http/api'
import { readProjectBars, unitFor } from '../reports/project-bars'
import { toSelection } from '../reports/selection'
import { usedFilters } from '../reports/table/filter'
import { readNamedSessions } from './sessions'
import { readToday } from './today'

export const DASHBOARD_READS = [
  ownerRead('GET /dashboard/today', async viewer => ok(await readToday(viewer))),

  ownerRead('GET /dashboard/series', async (viewer, { query: { period, start, end, ...filters } }) => {
    const { timeline } = viewer
    const { allowance, range, shownFrom } = await readShownRange(viewer, { period, start, end })
    if (usedFilters(filters).length > 0) assertAllowed(allowance, 'advancedAnalytics')
    return ok({
      revision: timeline.revision,
      range: toSentRange(range, timeline.active),
      shownFrom,
      ...(await readProjectBars(await toSelection(viewer, filters), range, unitFor(range))),
    })
  }),

  ownerRead('GET /dashboard/sessions', async (viewer, { query }) => {
    const { timeline } = viewer
    const { range } = await readShownRange(viewer, query)
    return ok({
      revision: timeline.revision,
      range: toSentRange(range, timeline.active),
      sessions: await readNamedSessions(viewer, range, query.limit),
    })
  }),
]
