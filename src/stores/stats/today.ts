import { atom, onMount } from 'nanostores'
import { callForData } from '../core/api'
import { remote, valueOf } from '../core/remote'
import { CLOCK_STEP_MS, followUpdates } from './follow-updates'

export const $today = remote({
  load: (_params, signal) => callForData('GET /dashboard/today', { signal }),
})

onMount($today, () => {
  // The mark for now and the usual time so far move with the clock.
  const clock = setInterval(() => void $today.refresh(), CLOCK_STEP_MS)
  const stop = followUpdates($today, () => null)
  return () => {
    clearInterval(clock)
    stop()
  }
})

/** Whether the account had no heartbeat at some point of this visit, so that the arrival of the first is shown. */
export const $isFirstVisit = atom(false)

onMount($isFirstVisit, () => {
  const unbind = $today.subscribe(today => {
    if (valueOf(today)?.lastHeartbeatAt === null) $isFirstVisit.set(true)
  })
  return () => {
    unbind()
    $isFirstVisit.set(false)
  }
})
