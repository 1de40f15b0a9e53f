import { atom, computed, onMount, type ReadableAtom } from 'nanostores'
import { remote, type RemoteStore } from './remote'

export interface Pages<List> {
  /** Null while there is no filter. */
  $list: RemoteStore<List | null>
  turnTo: (page: number) => void
}

/** A filtered list, a page at a time. Another filter starts at its first page. */
export function pages<Filter, List extends { data: unknown[] }>(
  $filter: ReadableAtom<Filter | null>,
  load: (filter: Filter, page: number, signal: AbortSignal) => Promise<List>,
): Pages<List> {
  const $turned = atom({ of: '', page: 1 })
  const turnTo = (page: number): void => $turned.set({ of: JSON.stringify($filter.get()), page })
  const $list = remote({
    params: computed([$filter, $turned], (filter, { of, page }) => ({
      filter,
      page: of === JSON.stringify(filter) ? page : 1,
    })),
    async load({ filter, page }, signal) {
      if (!filter) return null
      const list = await load(filter, page, signal)
      // A deletion can take the only row of the last page.
      if (list.data.length === 0 && page > 1) turnTo(page - 1)
      return list
    },
  })
  onMount($list, () => () => $turned.set({ of: '', page: 1 }))
  return { $list, turnTo }
}
