import { onMount } from 'nanostores'
import { $relayText } from '../../i18n/messages/relay'
import type { Relay } from '../../shared/api/relay'
import { SECOND_MS } from '../../shared/time'
import { createAction } from '../core/action'
import { call, callForData } from '../core/api'
import { confirm } from '../core/confirm'
import { causeOf, showSuccess } from '../core/feedback'
import { remote } from '../core/remote'

const REFRESH_MS = 3 * SECOND_MS

export const $relay = remote({ load: (_params, signal) => call('GET /user/relay', { signal }) })

// No socket event tells of a relay's progress.
onMount($relay, () => {
  const timer = setInterval(() => {
    const shown = $relay.get()
    if (shown.status === 'ready' && shown.value.data) void $relay.refresh()
  }, REFRESH_MS)
  return () => clearInterval(timer)
})

export const retryingRelay = createAction()
export const removingRelay = createAction()

/** Also fetches again, because a fetch that is under way would bring the old state back. */
export function showRelay(data: Relay | null): void {
  $relay.patch(status => ({ ...status, data }))
  void $relay.refresh()
}

export async function retryRelay(): Promise<void> {
  await retryingRelay.run(async () => showRelay(await callForData('POST /user/relay/retry')), causeOf)
}

export async function removeRelay(): Promise<void> {
  const text = $relayText.get()
  if (!(await confirm(text.removeQuestion, text.remove, { detail: text.removeDetail }))) return
  await removingRelay.run(async () => {
    await call('DELETE /user/relay')
    showRelay(null)
    showSuccess(text.removed)
  }, causeOf)
}
