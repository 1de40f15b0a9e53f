import { computed, onMount } from 'nanostores'
import type { Unbilled } from '../../shared/api/customers'
import { MINUTE_MS } from '../../shared/time'
import { callForData, nullIfGone } from '../core/api'
import { remote, valueOf } from '../core/remote'
import { onServerEvent, refreshOnReconnect } from '../core/socket'
import { $allowance } from '../plans/subscription'
import { $balances } from './balances'

export interface Owed extends Pick<Unbilled, 'currency' | 'subtotal' | 'hours'> {
  id: string
  name: string
}

/** Measuring reads every unbilled heartbeat, which is too much for each upload of a screen that stays open. */
const REFRESH_MS = 10 * MINUTE_MS

const $billable = computed([$balances, $allowance], (state, allowance) =>
  (allowance?.invoices ? (valueOf(state)?.balances ?? []) : [])
    .filter(({ customer }) => customer.projects.length > 0)
    .map(({ customer: { id, name } }) => ({ id, name })),
)

/** The customers for whom a draft would bill something now, by currency and then largest first. */
export const $owed = remote({
  params: $billable,
  async load(customers, signal): Promise<Owed[]> {
    const owed: Owed[] = []
    // The server measures one customer at a time.
    for (const { id, name } of customers) {
      const unbilled = await callForData('GET /customers/:id/unbilled', { params: { id }, signal }).catch(
        nullIfGone,
      )
      if (unbilled?.subtotal) owed.push({ ...unbilled, id, name })
    }
    return owed.sort((a, b) => a.currency.localeCompare(b.currency) || b.subtotal - a.subtotal)
  },
})

onMount($owed, () => {
  const refresh = (): void => void $owed.refresh()
  const timer = setInterval(refresh, REFRESH_MS)
  const stops = [
    () => clearInterval(timer),
    refreshOnReconnect($owed),
    onServerEvent('session_update', refresh),
  ]
  return () => stops.forEach(stop => stop())
})
