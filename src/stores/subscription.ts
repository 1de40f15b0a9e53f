import { computed } from 'nanostores'
import type { Subscription } from '../shared/api/plans'
import { callForData } from './api'
import { remote, valueOf } from './remote'

export const $subscription = remote({
  load: (_params, signal) => callForData<Subscription>('GET', '/subscription/user', { signal }),
})

/** Undefined until it is known. It only shapes what a screen offers: the server decides. */
export const $allowance = computed($subscription, state => valueOf(state)?.allowance)
