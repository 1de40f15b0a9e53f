import { computed, onMount } from 'nanostores'
import { call } from '../core/api'
import { pages } from '../core/pages'
import { valueOf } from '../core/remote'
import { followTickets } from '../tickets/tickets'
import { $openProject } from './project'
import { $projectSpan } from './projects'

const PAGE_SIZE = 5

/** The open project's tickets in the chosen period, with most time first. */
export const projectTickets = pages(
  computed([$openProject, $projectSpan], (state, span) => {
    const open = valueOf(state)
    return open ? { ...span, project: open.project.name } : null
  }),
  (filter, page, signal) =>
    call('GET /tickets', { query: { ...filter, sort: 'time', page, limit: PAGE_SIZE }, signal }),
)
onMount(projectTickets.$list, () => followTickets(projectTickets.$list))
