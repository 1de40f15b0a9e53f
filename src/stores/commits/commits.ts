import { atom, onMount, type ReadableAtom } from 'nanostores'
import { $commitsText } from '../../i18n/messages/commits'
import type { Commit, CommitList, CommitsQuery } from '../../shared/api/commits'
import { IDLE_TIMEOUT_MINUTES } from '../../shared/limits'
import { MINUTE_MS } from '../../shared/time'
import { attempt } from '../core/action'
import { call, callForData } from '../core/api'
import { confirm } from '../core/confirm'
import { showSuccess } from '../core/feedback'
import { type Pages, pages } from '../core/pages'
import { valueOf } from '../core/remote'
import { onServerEvent, refreshOnConnect } from '../core/socket'

export type CommitFilter = Omit<CommitsQuery, 'page' | 'limit'>

export type CommitPages = Pages<CommitList & { filter: CommitFilter }>

/** Counts this page's own erasures, so that it shows them even while the socket is down. */
const $erasures = atom(0)

export function commitPages($filter: ReadableAtom<CommitFilter | null>, limit: number): CommitPages {
  const { $list, turnTo } = pages($filter, async (filter, page, signal) => ({
    ...(await call('GET /commits', { query: { ...filter, page, limit }, signal })),
    filter,
  }))

  onMount($list, () => {
    const refresh = (): void => void $list.refresh()
    const stops = [
      onServerEvent('statsChanged', refresh),
      // A heartbeat adds to a commit only if it closes the gap in which that was made.
      onServerEvent('codingUpdate', ({ timestamp }) => {
        const newest = valueOf($list.get())?.data[0]
        const sinceMs = newest ? Date.parse(timestamp) - Date.parse(newest.time) : Infinity
        if (sinceMs < IDLE_TIMEOUT_MINUTES.max * MINUTE_MS) refresh()
      }),
      refreshOnConnect($list),
      $erasures.listen(refresh),
    ]
    return () => stops.forEach(stop => stop())
  })
  return { $list, turnTo }
}

export async function eraseCommit({ hash, subject }: Commit): Promise<boolean> {
  const text = $commitsText.get()
  const detail = [subject && `“${subject}”`, text.eraseDetail].filter(Boolean).join(' ')
  if (!(await confirm(text.eraseQuestion, text.erase, { detail }))) return false
  return attempt(async () => {
    await call('DELETE /commits/:hash', { params: { hash } })
    $erasures.set($erasures.get() + 1)
    showSuccess(text.erased(1))
  }, text.eraseFailed)
}

export async function eraseAllCommits(): Promise<void> {
  const text = $commitsText.get()
  if (!(await confirm(text.eraseAllQuestion, text.eraseAll, { detail: text.eraseAllDetail }))) return
  await attempt(async () => {
    const { erased } = await callForData('DELETE /commits')
    $erasures.set($erasures.get() + 1)
    showSuccess(text.erased(erased))
  }, text.eraseFailed)
}
