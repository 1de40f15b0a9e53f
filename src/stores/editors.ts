import { onMount } from 'nanostores'
import type { Editor } from '../shared/api/stats'
import { callForData } from './api'
import { refreshOnActivity } from './follow-activity'
import { remote } from './remote'

/** The machines and editors that have reported, the most recent first. */
export const $editors = remote({
  load: (_params, signal) => callForData<Editor[]>('GET', '/user/editors', { signal }),
})

onMount($editors, () => refreshOnActivity($editors))
