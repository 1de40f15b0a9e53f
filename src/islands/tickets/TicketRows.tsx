import { useStore } from '@nanostores/react'
import { ExternalLink } from 'lucide-react'
import type { ReactNode } from 'react'
import { $ticketsText } from '../../i18n/messages/tickets'
import type { TicketList, TicketRow } from '../../shared/api/tickets'
import { ticketPath } from '../../shared/ticket-path'
import { ticketLabel } from '../../shared/tickets'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { NewerOlder } from '../ui/NewerOlder'
import { Times } from './Times'

interface TicketRowsProps {
  list: TicketList
  onTurn: (page: number) => void
  /** All are of one project, so no row names it. */
  isOfProject?: boolean
}

export function TicketRows({ list, onTurn, isOfProject = false }: TicketRowsProps): ReactNode {
  const text = useStore($ticketsText)
  const largestMs = Math.max(...list.data.map(row => row.duration), 1)
  return (
    <>
      <ol className="@container grow">
        {list.data.map(row => (
          <Row
            key={JSON.stringify([row.ticket, row.projects])}
            row={row}
            share={row.duration / largestMs}
            isOfProject={isOfProject}
          />
        ))}
      </ol>
      <NewerOlder list={list} labels={{ newer: text.previousPage, older: text.nextPage }} onChange={onTurn} />
    </>
  )
}

function Row({
  row,
  share,
  isOfProject,
}: {
  row: TicketRow
  share: number
  isOfProject: boolean
}): ReactNode {
  const { ticket, url, projects, branch, lastDate } = row
  const text = useStore($ticketsText)
  const labels = useStore($labels)
  const formats = useStore($formats)
  const trackerLabel = text.openTicket({ ticket: ticketLabel(ticket) })
  return (
    <li className="flex items-center gap-x-4 border-t border-line py-2 text-sm">
      <div className="min-w-0 flex-1">
        <p className="flex items-center gap-1">
          <a href={ticketPath(ticket, projects[0])} className="link min-w-0 py-0.5 wrap-anywhere">
            <bdi>{ticketLabel(ticket)}</bdi>
          </a>
          {url && (
            <a
              href={url}
              target="_blank"
              rel="noreferrer"
              aria-label={trackerLabel}
              title={trackerLabel}
              className="grid size-6 shrink-0 place-content-center rounded-md text-muted hover:text-ink"
            >
              <ExternalLink className="size-3.5" />
            </a>
          )}
        </p>
        <p className="truncate text-xs text-muted">
          {[!isOfProject && projects.map(labels.name).join(', '), branch].filter(Boolean).join(' · ')}
        </p>
      </div>
      <time
        dateTime={lastDate}
        title={text.lastWorked}
        className="text-xs whitespace-nowrap text-muted @max-md:hidden"
      >
        {formats.day(lastDate)}
      </time>
      <span className="h-1.5 w-1/4 rounded-full bg-raised @max-2xl:hidden">
        <span className="block h-full rounded-full bg-accent" style={{ width: `${100 * share}%` }} />
      </span>
      <Times of={row} />
    </li>
  )
}
