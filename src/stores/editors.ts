import { onMount } from 'nanostores'
import type { Editor } from '../shared/api/stats'
import { callForData } from './api'
import { remote } from './remote'
import { onServerEvent, refreshOnConnect } from './socket'

/** The machines and editors that have reported, the most recent first. */
export const $editors = remote({
  load: (_params, signal) => callForData<Editor[]>('GET', '/user/editors', { signal }),
})

onMount($editors, () => {
  const refresh = (): void => void $editors.refresh()
  const unbinders = [
    onServerEvent('codingUpdate', refresh),
    onServerEvent('statsChanged', refresh),
    refreshOnConnect($editors),
  ]
  return () => unbinders.forEach(unbind => unbind())
})
