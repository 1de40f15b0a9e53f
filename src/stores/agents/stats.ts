import { atom, onMount, type ReadableAtom } from 'nanostores'
import type { AgentStats } from '../../shared/api/agents'
import type { StatsQuery } from '../../shared/api/stats'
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
  onMount($stats, () => followUpdates($stats, () => null))
  return $stats
}

export const $dashboardAgentStats = liveAgentStats($dashboardSpan)

export const $todayAgentStats = liveAgentStats(atom({ period: 'today' }))
