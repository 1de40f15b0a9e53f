import { atom, onMount } from 'nanostores'
import { $aliasesText } from '../../i18n/messages/aliases'
import type { AliasKind } from '../../shared/aliases'
import type { Alias } from '../../shared/api/aliases'
import { attempt, createFormAction } from '../core/action'
import { call, callForData } from '../core/api'
import { showSuccess } from '../core/feedback'
import { remote } from '../core/remote'
import { onServerEvent, refreshOnReconnect } from '../core/socket'

const SUGGESTIONS_MAX = 200

export const $aliases = remote({ load: (_params, signal) => callForData('GET /aliases', { signal }) })
onMount($aliases, () => refreshOnReconnect($aliases))
onMount($aliases, () => onServerEvent('statsChanged', () => void $aliases.refresh()))

/** The kind of the alias that is being typed. */
export const $aliasKind = atom<AliasKind>('language')

/** The names of that kind that have time, as they are shown now, largest first. */
export const $namesWithTime = remote({
  params: $aliasKind,
  async load(dimension, signal): Promise<string[]> {
    const rows = await callForData('GET /coding-stats/breakdowns/:dimension', {
      params: { dimension },
      query: { period: 'all', limit: SUGGESTIONS_MAX },
      signal,
    })
    return rows.map(({ name }) => name)
  },
})

export const addingAlias = createFormAction()

export function chooseAliasKind(kind: AliasKind): void {
  $aliasKind.set(kind)
  addingAlias.$error.set(null)
}

/** Returns whether it was added. The form shows a failure itself. */
export function addAlias(from: string, into: string): Promise<boolean> {
  return addingAlias.run(async () => {
    const alias = await callForData('POST /aliases', { body: { kind: $aliasKind.get(), from, into } })
    await showChange($aliasesText.get().added({ from: alias.from, into: alias.shownAs }))
  })
}

/** Returns whether it was undone. */
export function undoAlias({ id, from }: Alias): Promise<boolean> {
  const text = $aliasesText.get()
  return attempt(async () => {
    await call('DELETE /aliases/:id', { params: { id } })
    await showChange(text.undone({ from }))
  }, text.undoFailed)
}

/** The whole list is fetched again, because one alias can change where others end. */
async function showChange(message: string): Promise<void> {
  void $namesWithTime.refresh()
  await $aliases.refresh()
  showSuccess(message)
}
