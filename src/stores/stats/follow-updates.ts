import type { CodingUpdate } from '../../shared/api/live'
import type { Stats } from '../../shared/api/stats'
import { MINUTE_MS } from '../../shared/time'
import { todayIn } from '../../shared/timezone'
import { type RemoteStore, valueOf } from '../core/remote'
import { onServerEvent, refreshOnConnect } from '../core/socket'
import { $planChanges } from '../plans/subscription'

type Revised = Pick<Stats, 'revision' | 'range' | 'previousByNow'>

/** How often figures that move with the clock are fetched, as the clock sends no event. */
export const CLOCK_STEP_MS = 5 * MINUTE_MS

/**
 * Keeps a store equal to what a reload would fetch. `advance` applies the update of the next revision, or
 * returns null if a refetch is needed. Returns a function that unsubscribes.
 */
export function followUpdates<Value extends Revised | null>(
  store: RemoteStore<Value>,
  advance: (value: NonNullable<Value>, update: CodingUpdate) => Value | null,
): () => void {
  function refreshIfBehind({ revision }: Pick<Revised, 'revision'>): void {
    const state = store.get()
    // A fetch in flight may have been answered before this revision.
    const isSettled = state.status === 'ready' && !state.isRefreshing
    if (!isSettled || (state.value && state.value.revision < revision)) void store.refresh()
  }

  // A period that ends today moves on with the next day, and no event says so.
  let refreshedOn: string | undefined
  const dayWatch = setInterval(() => {
    const range = valueOf(store.get())?.range
    if (!range) return
    const today = todayIn(range)
    if (range.end >= today || refreshedOn === today) return
    refreshedOn = today
    void store.refresh()
  }, MINUTE_MS)

  const clockWatch = setInterval(() => {
    if (valueOf(store.get())?.previousByNow) void store.refresh()
  }, CLOCK_STEP_MS)

  const stops = [
    () => clearInterval(dayWatch),
    () => clearInterval(clockWatch),
    refreshOnConnect(store),
    $planChanges.listen(() => void store.refresh()),
    onServerEvent('statsChanged', refreshIfBehind),
    onServerEvent('codingUpdate', update => {
      store.patch(
        value => (value && value.revision + 1 === update.revision && advance(value, update)) || value,
      )
      refreshIfBehind(update)
    }),
  ]
  return () => stops.forEach(stop => stop())
}
