import { computed, onMount } from 'nanostores'
import { callForData } from '../core/api'
import { remote } from '../core/remote'
import { $route } from '../core/router'
import { spanIn } from '../core/span'
import { followUpdates } from './follow-updates'
import { liveSeries } from './series'
import { liveStats, TOP_ROWS } from './stats'
import { $today } from './today'

export const $dashboardSpan = computed($route, route => spanIn(route?.search))

export const $dashboardStats = liveStats(
  computed($dashboardSpan, span => ({ ...span, limit: TOP_ROWS, compare: 'calendar' as const })),
)

export const $dashboardSeries = liveSeries($dashboardSpan)

export const $recentSessions = remote({
  params: $dashboardSpan,
  load: (query, signal) => callForData('GET /dashboard/sessions', { query, signal }),
})

// An update with a placement only extends the live session, which is not listed.
onMount($recentSessions, () =>
  followUpdates($recentSessions, (list, { placement, revision }) => placement && { ...list, revision }),
)

// The parts below today's figures are drawn after them, but need not wait for them to be fetched.
onMount($today, () => {
  const stops = [$dashboardStats, $dashboardSeries, $recentSessions].map(store =>
    store.listen(() => undefined),
  )
  return () => stops.forEach(stop => stop())
})
