import type { Subscription } from '../shared/api/accounts'
import { callForData } from './api'
import { remote } from './remote'

export const $subscription = remote({
  load: (_params, signal) => callForData<Subscription>('GET', '/subscription/user', { signal }),
})
