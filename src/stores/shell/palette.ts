import { atom, computed } from 'nanostores'
import type { TicketRow } from '../../shared/api/tickets'
import { NAME_MAX } from '../../shared/limits'
import { ticketPath } from '../../shared/ticket-path'
import { ticketLabel } from '../../shared/tickets'
import { callForData } from '../core/api'
import { $labels } from '../core/labels'
import { isSameName } from '../core/names'
import { remote, valueOf } from '../core/remote'
import { pauseInTyping } from '../core/typing'
import { $projects, projectPath } from '../projects/projects'
import { $teams, teamPath } from '../teams/teams'
import { bestFirst, matches } from './search'

export interface Place {
  kind: 'screen' | 'project' | 'team' | 'ticket' | 'date'
  label: string
  href: string
}

const LISTED_PER_KIND = 6
const TICKETS_ASKED = 200

export const $paletteSearch = atom('')
export const $wanted = computed($paletteSearch, search => search.trim().slice(0, NAME_MAX))

const $tickets = remote({
  params: $wanted,
  async load(wanted, signal) {
    // A plain number is shown as #123, and stored without the sign.
    const q = wanted.replace(/^#/, '')
    if (!q) return { wanted, rows: [] }
    await pauseInTyping()
    const rows = await callForData('GET /tickets', {
      query: { q, period: 'all', sort: 'recent', page: 1, limit: TICKETS_ASKED },
      signal,
    })
    return { wanted, rows }
  },
})

/** The user's projects, teams and tickets that match the search. */
export const $foundPlaces = computed(
  [$wanted, $labels, $projects, $teams, $tickets],
  (wanted, labels, projects, teams, tickets): Place[] => {
    const named = (places: Place[]): Place[] => places.filter(({ label }) => matches(label, wanted))
    const found = valueOf(tickets)
    // A search for ACME-7 lists it before ACME-70, which may be more recent.
    const isExact = ({ ticket }: TicketRow): number => Number(isSameName(ticket, wanted.replace(/^#/, '')))
    const ofTickets = (found?.rows ?? [])
      .toSorted((a, b) => isExact(b) - isExact(a))
      .map(({ ticket, projects: [project] }): Place => ({
        kind: 'ticket',
        label: [ticketLabel(ticket), project].filter(Boolean).join(' · '),
        href: ticketPath(ticket, project),
      }))
    return [
      named(
        (valueOf(projects)?.projects ?? []).map(project => ({
          kind: 'project',
          label: labels.name(project.name),
          href: projectPath(project),
        })),
      ),
      named(
        (valueOf(teams)?.teams ?? []).map(({ id, name }) => ({
          kind: 'team',
          label: name,
          href: teamPath(id),
        })),
      ),
      // The server also searches branches. Until it answers, its last answer is narrowed by name.
      found?.wanted === wanted ? ofTickets : named(ofTickets),
    ].flatMap(places => bestFirst(places, wanted).slice(0, LISTED_PER_KIND))
  },
)

/** Whether `$foundPlaces` is all that there is to find. */
export const $searchStatus = computed(
  [$wanted, $projects, $teams, $tickets],
  (wanted, projects, teams, tickets) => {
    const statuses = [projects, teams, tickets].map(({ status }) => status)
    if (statuses.includes('failed')) return 'failed'
    return statuses.includes('loading') || valueOf(tickets)?.wanted !== wanted ? 'searching' : 'done'
  },
)
