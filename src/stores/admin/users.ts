import { atom, onMount } from 'nanostores'
import { call } from '../core/api'
import { remote } from '../core/remote'
import { pauseInTyping } from '../core/typing'

const QUERIES = { all: {}, admins: { role: 'admin' }, suspended: { status: 'suspended' } } as const

export const USER_GROUPS = Object.keys(QUERIES) as (keyof typeof QUERIES)[]

interface UserFilter {
  search: string
  group: keyof typeof QUERIES
  page: number
}

const EVERYONE: UserFilter = { search: '', group: 'all', page: 1 }

export const $userFilter = atom(EVERYONE)

export function filterUsers(change: Partial<UserFilter>): void {
  $userFilter.set({ ...$userFilter.get(), page: 1, ...change })
}

export const $users = remote({
  params: $userFilter,
  async load({ search, group, page }, signal) {
    if (search) await pauseInTyping()
    return call('GET /admin/users', {
      query: { ...QUERIES[group], search: search || undefined, page },
      signal,
    })
  },
})
onMount($users, () => () => $userFilter.set(EVERYONE))
