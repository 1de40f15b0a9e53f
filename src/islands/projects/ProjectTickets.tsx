import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $ticketsText } from '../../i18n/messages/tickets'
import { $formats } from '../../stores/core/formats'
import { valueOf } from '../../stores/core/remote'
import { projectTickets } from '../../stores/projects/tickets'
import { TicketRows } from '../tickets/TicketRows'
import { Card } from '../ui/Card'
import { RemoteView } from '../ui/RemoteView'

/** Not every project has tickets, so an empty card is left out. */
export function ProjectTickets(): ReactNode {
  const text = useStore($ticketsText)
  const formats = useStore($formats)
  const state = useStore(projectTickets.$list)
  const shown = valueOf(state)
  if (!shown?.total && state.status !== 'failed') return null
  const note = shown && shown.withoutTicket.duration > 0 && (
    <span className="text-xs">
      {text.withoutTicket} · {formats.duration(shown.withoutTicket.duration)}
    </span>
  )
  return (
    <Card title={text.title} aside={note}>
      <RemoteView store={projectTickets.$list} failedText={text.loadFailed}>
        {list => list && <TicketRows list={list} onTurn={projectTickets.turnTo} isOfProject />}
      </RemoteView>
    </Card>
  )
}
