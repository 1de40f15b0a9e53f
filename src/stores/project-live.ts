import type { CodingUpdate } from '../shared/api/live'
import type { Stats } from '../shared/api/stats'
import { MINUTE_MS } from '../shared/time'
import { type RemoteStore, valueOf } from './remote'
import { onServerEvent, refreshOnConnect } from './socket'
import { todayIn } from './stats'

type Revised = Pick<Stats, 'revision' | 'range'>

/**
 * Keeps figures that end today equal to what a reload would fetch. `advance` gives them as they are after
 * the very next update, or null if that takes a fetch. Returns a function that stops.
 */
export function followUpdates<Value extends Revised | null>(
  store: RemoteStore<Value>,
  advance: (value: NonNullable<Value>, update: CodingUpdate) => Value | null,
): () => void {
  function refreshIfBehind({ revision }: Pick<Revised, 'revision'>): void {
    const state = store.get()
    // An answer on its way may have been read before this revision.
    const isSettled = state.status === 'ready' && !state.isRefreshing
    if (!isSettled || (state.value && state.value.revision < revision)) void store.refresh()
  }

  const dayWatch = setInterval(() => {
    const range = valueOf(store.get())?.range
    if (range && range.end < todayIn(range.timezone)) void store.refresh()
  }, MINUTE_MS)

  const stops = [
    () => clearInterval(dayWatch),
    refreshOnConnect(store),
    onServerEvent('statsChanged', refreshIfBehind),
    onServerEvent('coding_update', update => {
      store.patch(
        value => (value && value.revision + 1 === update.revision && advance(value, update)) || value,
      )
      refreshIfBehind(update)
    }),
  ]
  return () => stops.forEach(stop => stop())
}
