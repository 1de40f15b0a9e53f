import { onMount, type ReadableAtom } from 'nanostores'
import type { CodingUpdate } from '../shared/api/live'
import type { Breakdown, Stats, StatsQuery } from '../shared/api/stats'
import { FILTERS } from '../shared/choices'
import { MINUTE_MS } from '../shared/time'
import { ianaName } from '../shared/timezone'
import { callForData } from './api'
import { applyUpdate, liveSessionOf } from './apply-update'
import { remote, type RemoteStore, valueOf } from './remote'
import { onServerEvent, refreshOnConnect } from './socket'

/** Stats that stay equal to what a reload would fetch. */
export function liveStats($query: ReadableAtom<StatsQuery>): RemoteStore<Stats> {
  const $stats = remote({
    params: $query,
    load: (query, signal) => callForData<Stats>('GET', '/coding-stats/stats', { query, signal }),
  })

  function catchUp(revision: number): void {
    const state = $stats.get()
    if (state.status !== 'ready' || state.isRefreshing || state.value.revision < revision)
      void $stats.refresh()
  }

  function receive(update: CodingUpdate): void {
    const isFiltered = FILTERS.some(name => $query.get()[name] !== undefined)
    $stats.patch(stats => {
      if (update.revision <= stats.revision) return stats
      return (
        (isFiltered ? null : applyUpdate(stats, update)) ?? { ...stats, liveSession: liveSessionOf(update) }
      )
    })
    catchUp(update.revision)
  }

  function followMidnight(): void {
    const range = valueOf($stats.get())?.range
    if (range && !$query.get().end && range.end < todayIn(range.timezone)) void $stats.refresh()
  }

  onMount($stats, () => {
    const midnightWatch = setInterval(followMidnight, MINUTE_MS)
    const unbinders = [
      onServerEvent('codingUpdate', receive),
      onServerEvent('statsChanged', ({ revision }) => catchUp(revision)),
      refreshOnConnect($stats),
    ]
    return () => {
      clearInterval(midnightWatch)
      for (const unbind of unbinders) unbind()
    }
  })
  return $stats
}

export function todayIn(timezone: string): string {
  // Swedish writes dates as ISO 8601 does.
  return new Date().toLocaleDateString('sv', { timeZone: ianaName(timezone) })
}

export interface RankedEntry {
  name: string
  duration: number
  files: number
}

export function ranked(breakdown: Breakdown): RankedEntry[] {
  return Object.entries(breakdown)
    .map(([name, entry]) => ({ name, ...entry }))
    .sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
}
