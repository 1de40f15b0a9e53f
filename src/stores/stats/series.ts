import { onMount, type ReadableAtom } from 'nanostores'
import type { ProjectSeries } from '../../shared/api/dashboard'
import type { CodingUpdate } from '../../shared/api/live'
import type { ReportStatsQuery } from '../../shared/api/reports'
import { callForData } from '../core/api'
import { remote, type RemoteStore } from '../core/remote'
import { followUpdates } from './follow-updates'

/** Bars by project that stay equal to what a reload would fetch. */
export function liveSeries($query: ReadableAtom<ReportStatsQuery>): RemoteStore<ProjectSeries> {
  const $series = remote({
    params: $query,
    load: (query, signal) => callForData('GET /dashboard/series', { query, signal }),
  })
  onMount($series, () => followUpdates($series, skipLaterDays))
  return $series
}

/** New time can change which projects are the largest, so any within the range is fetched. */
function skipLaterDays(series: ProjectSeries, { placement, revision }: CodingUpdate): ProjectSeries | null {
  return placement && placement.date > series.range.end ? { ...series, revision } : null
}
