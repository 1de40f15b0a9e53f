import { useStore } from '@nanostores/react'
import { Bot, CircleDashed, Clock, Ticket } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $ticketsText } from '../../i18n/messages/tickets'
import type { TicketList as List } from '../../shared/api/tickets'
import { NAME_MAX } from '../../shared/limits'
import { valueOf } from '../../stores/core/remote'
import { setSearch } from '../../stores/core/router'
import { chooseSpan } from '../../stores/core/span'
import { $allowance } from '../../stores/plans/subscription'
import {
  $tickets,
  $ticketSearch,
  $ticketView,
  searchTickets,
  TICKET_SORTS,
} from '../../stores/tickets/tickets'
import { HistoryNotice } from '../plans/HistoryNotice'
import { PeriodPicker } from '../ranges/PeriodPicker'
import { Button } from '../ui/Button'
import { Card, CardNote } from '../ui/Card'
import { EmptyState } from '../ui/EmptyState'
import { RemoteView } from '../ui/RemoteView'
import { SearchBox } from '../ui/SearchBox'
import { Segmented } from '../ui/Segmented'
import { StatCard, StatRow } from '../ui/StatCard'
import { BranchList } from './BranchList'
import { TicketRows } from './TicketRows'

export function TicketList(): ReactNode {
  const text = useStore($ticketsText)
  const common = useStore($commonText)
  const search = useStore($ticketSearch)
  const { period } = useStore($ticketView)
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-3">
        <TicketSpan />
        <SearchBox
          label={text.search}
          className="max-sm:w-full sm:w-72"
          maxLength={NAME_MAX}
          value={search}
          onChange={searchTickets}
        />
      </div>
      <RemoteView
        store={$tickets}
        failedText={text.loadFailed}
        failedAction={
          !period && <Button onClick={() => chooseSpan({ period: '30days' })}>{common['30days']}</Button>
        }
      >
        {list => (
          <>
            <HistoryNotice shownFrom={list.shownFrom} />
            <StatRow>
              <StatCard label={text.title} icon={Ticket} kind="count" value={list.withTicket.tickets} />
              <StatCard
                label={text.onTickets}
                icon={Clock}
                kind="duration"
                value={list.withTicket.duration}
              />
              <StatCard
                label={text.withoutTicket}
                icon={CircleDashed}
                kind="duration"
                value={list.withoutTicket.duration}
              />
              <StatCard
                label={text.agentsOnTickets}
                icon={Bot}
                kind="duration"
                value={list.withTicket.agentDuration}
              />
            </StatRow>
            {list.withTicket.tickets > 0 ? <Rows list={list} /> : <NoTickets />}
            {list.withoutTicket.branches.length > 0 && (
              <Card title={text.branchesWithout}>
                <BranchList branches={list.withoutTicket.branches} ticket={null} />
              </Card>
            )}
          </>
        )}
      </RemoteView>
    </>
  )
}

function NoTickets(): ReactNode {
  const text = useStore($ticketsText)
  return (
    <div className="card">
      <EmptyState icon={Ticket} title={text.none} text={text.noneHint}>
        <Button onClick={() => setSearch({ tab: 'settings' })}>{text.changeRules}</Button>
      </EmptyState>
    </div>
  )
}

function Rows({ list }: { list: List }): ReactNode {
  const text = useStore($ticketsText)
  const { sort } = useStore($ticketView)
  const sorts = (
    <Segmented
      label={text.sort}
      choices={TICKET_SORTS}
      labelOf={name => text[name]}
      value={sort}
      onChange={name => setSearch({ sort: name, page: undefined })}
    />
  )
  return (
    <Card title={text.timePerTicket} aside={sorts}>
      {list.data.length === 0 && <CardNote>{text.noMatch}</CardNote>}
      <TicketRows list={list} onTurn={page => setSearch({ page: String(page) })} />
    </Card>
  )
}

function TicketSpan(): ReactNode {
  const { period, start, end } = useStore($ticketView)
  const shown = valueOf(useStore($tickets))?.range
  const isLimited = useStore($allowance)?.customRanges === false
  return (
    <PeriodPicker
      chosen={{ period, start, end }}
      shownRange={shown}
      isLimited={isLimited}
      onChange={chooseSpan}
    />
  )
}
