import { atom, computed, onMount } from 'nanostores'
import type { TicketsQuery } from '../../shared/api/tickets'
import { isOneOf } from '../../shared/choices'
import { APP_ROUTES } from '../../shared/routes'
import { commitPages } from '../commits/commits'
import { call, callForData } from '../core/api'
import { refreshOnActivity } from '../core/follow-activity'
import { remote, type RemoteStore } from '../core/remote'
import { $route, setSearch } from '../core/router'
import { spanIn } from '../core/span'
import { pauseInTyping } from '../core/typing'
import { $planChanges } from '../plans/subscription'

export const TICKET_TABS = ['list', 'settings'] as const
export const TICKET_SORTS = ['recent', 'time'] as const

const PAGE_SIZE = 25

const $address = computed($route, (route): Partial<Record<string, string>> =>
  route?.route === 'tickets' ? route.search : {},
)

export const $ticketTab = computed($address, ({ tab }) => (isOneOf(TICKET_TABS, tab) ? tab : 'list'))

export const $ticketView = computed(
  $address,
  ({ period, start, end, sort, page }): Omit<TicketsQuery, 'q' | 'limit'> => ({
    ...spanIn({ period, start, end }),
    sort: isOneOf(TICKET_SORTS, sort) ? sort : 'recent',
    page: /^[1-9]\d{0,3}$/.test(page ?? '') ? Number(page) : 1,
  }),
)

export const $ticketSearch = atom('')

/** Counts this page's own changes to the settings, so that it shows them even while the socket is down. */
export const $settingsChanges = atom(0)

export function searchTickets(text: string): void {
  $ticketSearch.set(text)
  if ($ticketView.get().page > 1) setSearch({ page: undefined })
}

export const $tickets = remote({
  params: computed([$ticketView, $ticketSearch], (view, q) => ({ ...view, q: q.trim() || undefined })),
  async load(query, signal) {
    if (query.q) await pauseInTyping()
    return call('GET /tickets', { query: { ...query, limit: PAGE_SIZE }, signal })
  },
})
onMount($tickets, () => followTickets($tickets))
onMount($tickets, () => () => $ticketSearch.set(''))

/** The list as it was left, for the way back from a ticket. Both have one path, so the router cannot remember it. */
export const $listPath = atom<string>(APP_ROUTES.tickets)
onMount($tickets, () =>
  $route.subscribe(route => {
    if (route?.route !== 'tickets' || route.search.ticket) return
    const search = new URLSearchParams(route.search).toString()
    $listPath.set(search ? `${route.path}?${search}` : route.path)
  }),
)

/** The ticket that the address names. */
export const $openTicket = computed($address, ({ ticket, project }) =>
  ticket?.trim() ? { ticket: ticket.trim(), project: project?.trim() || undefined } : null,
)

export const $ticket = remote({
  params: $openTicket,
  load: async (open, signal) =>
    open &&
    callForData('GET /tickets/:ticket', {
      params: { ticket: open.ticket },
      query: { project: open.project },
      signal,
    }),
})
onMount($ticket, () => followTickets($ticket))

export const ticketCommits = commitPages($openTicket, 20)

export function followTickets(store: Pick<RemoteStore<unknown>, 'refresh'>): () => void {
  const refresh = (): void => void store.refresh()
  const stops = [refreshOnActivity(store), $settingsChanges.listen(refresh), $planChanges.listen(refresh)]
  return () => stops.forEach(stop => stop())
}
