import { atom, computed, onMount } from 'nanostores'
import type { AuditCategory } from '../../shared/audit'
import { saveAudit } from '../audit/audit'
import { call, callForFile } from '../core/api'
import { remote } from '../core/remote'
import { pauseInTyping } from '../core/typing'
import { openAdminTab } from './tab'

interface AuditFilter {
  user: string
  ip: string
  category: AuditCategory | 'all'
  start: string
  end: string
  page: number
}

const EVERYTHING: AuditFilter = { user: '', ip: '', category: 'all', start: '', end: '', page: 1 }

export const $auditFilter = atom(EVERYTHING)

export const $isRangeBackwards = computed($auditFilter, ({ start, end }) => end !== '' && end < start)

export function filterAudit(change: Partial<AuditFilter>): void {
  $auditFilter.set({ ...$auditFilter.get(), page: 1, ...change })
}

export function openAuditOf(user: string): void {
  $auditFilter.set({ ...EVERYTHING, user })
  openAdminTab('audit')
}

const $query = computed(
  [$auditFilter, $isRangeBackwards],
  ({ user, ip, category, start, end, page }, isBackwards) => ({
    user: user.trim() || undefined,
    ip: ip.trim() || undefined,
    category: category === 'all' ? undefined : category,
    start: start || undefined,
    // A date field holds years such as 0002 while it is typed in.
    end: (!isBackwards && end) || undefined,
    page,
  }),
)

export const $audit = remote({
  params: $query,
  async load(query, signal) {
    if (query.user ?? query.ip) await pauseInTyping()
    return call('GET /admin/audit', { query, signal })
  },
})
onMount($audit, () => () => $auditFilter.set(EVERYTHING))

export async function downloadAudit(): Promise<void> {
  await saveAudit(() => callForFile('GET /admin/audit', { query: { ...$query.get(), format: 'csv' } }))
  // The download is an entry too.
  await $audit.refresh()
}
