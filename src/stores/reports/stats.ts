import { onMount, type ReadableAtom } from 'nanostores'
import type { ReportStatsQuery } from '../../shared/api/reports'
import type { Stats } from '../../shared/api/stats'
import { NAME_FILTERS } from '../../shared/report-groups'
import { callForData } from '../core/api'
import { remote, type RemoteStore } from '../core/remote'
import { applyUpdate } from '../stats/apply-update'
import { followUpdates } from '../stats/follow-updates'

function isFiltered(query: ReportStatsQuery): boolean {
  return NAME_FILTERS.some(name => query[name] !== undefined)
}

export function readStats(query: ReportStatsQuery, signal: AbortSignal): Promise<Stats> {
  const { period, start, end, limit, compare } = query
  return isFiltered(query)
    ? callForData('GET /reports/stats', { query, signal })
    : callForData('GET /coding-stats/stats', { query: { period, start, end, limit, compare }, signal })
}

/** Stats under a report's filters, which stay equal to what a reload would fetch. */
export function liveReportStats($query: ReadableAtom<ReportStatsQuery>): RemoteStore<Stats> {
  const $stats = remote({ params: $query, load: readStats })
  onMount($stats, () =>
    followUpdates($stats, (stats, update) => (isFiltered($query.get()) ? null : applyUpdate(stats, update))),
  )
  return $stats
}
