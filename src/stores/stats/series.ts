import { onMount, type ReadableAtom } from 'nanostores'
import type { ProjectSeries } from '../../shared/api/dashboard'
import type { CodingUpdate } from '../../shared/api/live'
import type { ReportStatsQuery } from '../../shared/api/reports'
import { NAME_FILTERS } from '../../shared/report-groups'
import { sum } from '../../shared/sum'
import { callForData } from '../core/api'
import { remote, type RemoteStore } from '../core/remote'
import { followUpdates } from './follow-updates'

/** Bars by project that stay equal to what a reload would fetch. */
export function liveSeries($query: ReadableAtom<ReportStatsQuery>): RemoteStore<ProjectSeries> {
  const $series = remote({
    params: $query,
    load: (query, signal) => callForData('GET /dashboard/series', { query, signal }),
  })
  const isFiltered = (): boolean => NAME_FILTERS.some(name => $query.get()[name] !== undefined)
  onMount($series, () => followUpdates($series, (series, update) => advance(series, update, isFiltered())))
  return $series
}

/** Adds typing to its bar. Null, for a fetch, if its project has no stack or catches up with another. */
function advance(series: ProjectSeries, update: CodingUpdate, isFiltered: boolean): ProjectSeries | null {
  const { placement, duration, revision } = update
  if (!placement) return null
  if (placement.date > series.range.end) return { ...series, revision }

  const bar = series.bars.findLastIndex(
    ({ date, hour = placement.hour }) => date <= placement.date && hour === placement.hour,
  )
  const rank = series.projects.findIndex(({ name }) => name === placement.names.project)
  const [project, larger] = [series.projects[rank], series.projects[rank - 1]]
  if (isFiltered || !project || bar < 0) return null
  const durations = project.durations.map((ms, index) => (index === bar ? ms + duration : ms))
  if (larger && sum(durations) >= sum(larger.durations)) return null
  return {
    ...series,
    revision,
    projects: series.projects.map(each => (each === project ? { ...each, durations } : each)),
  }
}
