import { atom, onMount, type ReadableAtom } from 'nanostores'
import type { AgentStats } from '../../shared/api/agents'
import type { CodingUpdate } from '../../shared/api/live'
import type { StatsQuery } from '../../shared/api/stats'
import { FILTERS } from '../../shared/choices'
import { callForData } from '../core/api'
import { remote, type RemoteStore } from '../core/remote'
import { $dashboardSpan } from '../stats/dashboard'
import { followUpdates } from '../stats/follow-updates'

/** Agent figures that stay equal to what a reload would fetch. */
export function liveAgentStats($query: ReadableAtom<StatsQuery>): RemoteStore<AgentStats> {
  const $stats = remote({
    params: $query,
    load: (query, signal) => callForData('GET /agents/stats', { query, signal }),
  })
  const isFiltered = (): boolean => FILTERS.some(name => $query.get()[name] !== undefined)
  onMount($stats, () =>
    followUpdates($stats, (stats, update) => (isFiltered() ? null : addOwnTime(stats, update))),
  )
  return $stats
}

/** An update with a placement is plain typing, which changes only the user's own time. */
function addOwnTime(stats: AgentStats, { placement, duration, revision }: CodingUpdate): AgentStats | null {
  if (!placement || !stats.daily.some(day => day.date === placement.date)) return null
  const daily = stats.daily.map(day =>
    day.date === placement.date ? { ...day, ownDuration: day.ownDuration + duration } : day,
  )
  return { ...stats, revision, daily }
}

export const $dashboardAgentStats = liveAgentStats($dashboardSpan)

export const $todayAgentStats = liveAgentStats(atom({ period: 'today' }))
