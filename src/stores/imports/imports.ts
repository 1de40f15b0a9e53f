import { computed, onMount } from 'nanostores'
import { $reconciliationText } from '../../i18n/messages/reconciliation'
import { $transferText } from '../../i18n/messages/transfer'
import type { Import } from '../../shared/api/imports'
import { createAction } from '../core/action'
import { callForData } from '../core/api'
import { remote, type RemoteStore, valueOf } from '../core/remote'
import { refreshOnReconnect } from '../core/socket'
import { $settings } from '../settings/settings'

const POLL_MS = 700

/** Newest first. The server keeps the progress, so a reload or another device shows the same. */
export const $imports: RemoteStore<Import[]> = remote({
  async load(_params, signal) {
    const imports = await callForData('GET /imports', { signal })
    // Stint's own export brings settings along.
    if (hasRunning(shownImports()) && !hasRunning(imports)) void $settings.refresh()
    return imports
  },
})

export const $isImporting = computed($imports, state => hasRunning(valueOf(state)))

onMount($imports, () => {
  const poll = setInterval(() => {
    const state = $imports.value
    if (state?.status === 'ready' && !state.isRefreshing && hasRunning(state.value)) void $imports.refresh()
  }, POLL_MS)
  const unbind = refreshOnReconnect($imports)
  return () => {
    clearInterval(poll)
    unbind()
  }
})

/** Reads `value`, as `get` would mount the store again. */
function shownImports(): Import[] | undefined {
  return $imports.value && valueOf($imports.value)
}

function hasRunning(imports: Import[] = []): boolean {
  return imports.some(({ status }) => status === 'running')
}

export function showStarted(started: Import): void {
  $imports.patch(imports => [started, ...imports.filter(({ id }) => id !== started.id)])
  // A fetch that is under way may have been answered before it started.
  void $imports.refresh()
}

export const cancellingImport = createAction()

export function cancelImport(id: string): Promise<boolean> {
  return cancellingImport.run(async () => {
    await callForData('POST /imports/:id/cancel', { params: { id } })
    await $imports.refresh()
  }, $transferText.get().cancelFailed)
}

export const reconciling = createAction()

export function reconcileAgain(id: string): Promise<boolean> {
  return reconciling.run(async () => {
    const compared = await callForData('POST /imports/:id/reconcile', { params: { id } })
    $imports.patch(imports => imports.map(each => (each.id === id ? compared : each)))
  }, $reconciliationText.get().againFailed)
}
