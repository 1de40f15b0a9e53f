import { atom, computed } from 'nanostores'
import { $reportsText } from '../../i18n/messages/reports'
import type { ReportStatsQuery } from '../../shared/api/reports'
import { dateToDay } from '../../shared/time'
import { todayIn } from '../../shared/timezone'
import { RequestError } from '../core/api'
import { showError, showSuccess } from '../core/feedback'
import { $calendar } from '../core/preferences'
import { type Remote, valueOf } from '../core/remote'
import { $userId } from '../core/token'
import { isOutsidePlan } from '../plans/outside-plan'
import { liveSeries } from '../stats/series'
import { TOP_ROWS } from '../stats/stats'
import { $filterLists, $reportSpan } from './address'
import { isOnReports } from './sign-in'
import { liveReportStats } from './stats'
import { $reportTable } from './table'

const YEAR_DAYS = 365

const $query = computed([$reportSpan, $filterLists], (span, filters) => ({ ...span, ...filters }))

export const $reportStats = liveReportStats(
  computed($query, query => ({ ...query, compare: 'calendar' as const })),
)

export const $reportSeries = liveSeries($query)

/** The heat map's calendar year, for a range that ended before the past year began. */
export const $heatMapYear = computed([$reportSpan, $calendar], ({ end }, calendar) =>
  end && dateToDay(todayIn(calendar)) - dateToDay(end) >= YEAR_DAYS ? end.slice(0, 4) : undefined,
)

/** A whole year whatever the period, under the same filters. */
export const $yearStats = liveReportStats(
  computed([$heatMapYear, $filterLists], (year, filters): ReportStatsQuery => {
    return year
      ? { start: `${year}-01-01`, end: `${year}-12-31`, limit: TOP_ROWS, ...filters }
      : { period: 'yearly', limit: TOP_ROWS, ...filters }
  }),
)

/** The error text. It suggests retrying only for outages and rate limits. */
export const $failureText = computed([$reportStats, $reportsText], (state, text) => {
  const error = errorOf(state)
  const status = error instanceof RequestError ? error.status : 0
  return status > 0 && status < 500 && status !== 429 ? text.loadRefused : text.loadFailed
})

export const $isOutsidePlan = computed($reportStats, isOutsidePlan)

export const $isRefreshing = atom(false)

export async function refreshReports(): Promise<void> {
  if ($isRefreshing.get()) return
  $isRefreshing.set(true)
  await Promise.all([
    $reportStats.refresh(),
    $reportSeries.refresh(),
    $yearStats.refresh(),
    $reportTable.refresh(),
  ])
  $isRefreshing.set(false)
  if (!$userId.get() || !isOnReports()) return
  // Not `get`, which would start fetching what is not on screen.
  const hasFailed = [$reportStats.get(), $reportSeries.value, $yearStats.value, $reportTable.value].some(
    state => state && errorOf(state),
  )
  if (hasFailed) showError($failureText.get())
  else if (valueOf($reportStats.get())) showSuccess($reportsText.get().refreshed)
}

function errorOf(state: Remote<unknown>): unknown {
  return state.status === 'loading' ? undefined : state.error
}
