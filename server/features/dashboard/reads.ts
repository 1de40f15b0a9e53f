import { assertAllowed } from '../../core/allowance/allowance'
import { ownerRead } from '../../core/stats/owner-read'
import { resolveRange, shownFrom, shownPart, toSentRange } from '../../core/stats/range'
import { readShown } from '../../core/stats/shown'
import { ok } from '../../platform/http/api'
import { readProjectBars, unitFor } from '../reports/project-bars'
import { toSelection } from '../reports/selection'
import { usedFilters } from '../reports/table/filter'
import { readNamedSessions } from './sessions'
import { readToday } from './today'

export const DASHBOARD_READS = [
  ownerRead('GET /dashboard/today', async viewer => ok(await readToday(viewer))),

  ownerRead('GET /dashboard/series', async (viewer, { query: { period, start, end, ...filters } }) => {
    const { tx, timeline, nowMs } = viewer
    const span = { period, start, end }
    const { allowance, firstDay } = await readShown(tx, timeline, nowMs, span)
    if (usedFilters(filters).length > 0) assertAllowed(allowance, 'advancedAnalytics')
    const asked = await resolveRange(tx, timeline, span, nowMs)
    const range = shownPart(asked, firstDay)
    return ok({
      revision: timeline.revision,
      range: toSentRange(range, timeline.active),
      shownFrom: shownFrom(asked, firstDay),
      ...(await readProjectBars(await toSelection(viewer, filters), range, unitFor(range))),
    })
  }),

  ownerRead('GET /dashboard/sessions', async (viewer, { query }) => {
    const { tx, timeline, nowMs } = viewer
    const { firstDay } = await readShown(tx, timeline, nowMs, query)
    const range = shownPart(await resolveRange(tx, timeline, query, nowMs), firstDay)
    return ok({
      revision: timeline.revision,
      range: toSentRange(range, timeline.active),
      sessions: await readNamedSessions(viewer, range, query.limit),
    })
  }),
]
