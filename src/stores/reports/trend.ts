import { computed, onMount } from 'nanostores'
import { remote, valueOf } from '../core/remote'
import { onServerEvent, refreshOnReconnect } from '../core/socket'
import { ranked } from '../stats/stats'
import { $filterLists } from './address'
import { $reportStats } from './reports'
import { readStats } from './stats'

/** The days that the report is compared with. Null when there is nothing to compare with. */
const $previousPeriod = computed([$reportStats, $filterLists], (state, filters) => {
  const stats = valueOf(state)
  const totalMs = stats?.previousSummary?.totalDuration
  if (!stats?.previousRange || !totalMs) return null
  return { totalMs, query: { ...filters, ...stats.previousRange } }
})

// Not live: typing adds nothing to the past, so it need not be fetched again at every heartbeat.
const $previousStats = remote({
  params: $previousPeriod,
  load: async (period, signal) => period && readStats(period.query, signal),
})

onMount($previousStats, () => {
  const unbinders = [
    onServerEvent('statsChanged', () => void $previousStats.refresh()),
    refreshOnReconnect($previousStats),
  ]
  return () => {
    for (const unbind of unbinders) unbind()
  }
})

/** Each project's time in the previous period. Undefined unless it belongs to the figures on screen. */
export const $previousProjects = computed(
  [$previousStats, $previousPeriod, $reportStats],
  (state, period, shown) => {
    const stats = valueOf(state)
    if (!stats || stats.range.end !== period?.query.end || stats.summary.totalDuration !== period.totalMs)
      return undefined
    const later = new Map(valueOf(shown)?.previousByNow?.later.map(each => [each.project, each.duration]))
    return new Map(
      ranked(stats.projectStats).map(({ name, duration }) => [name, duration - (later.get(name) ?? 0)]),
    )
  },
)
