import { useStore } from '@nanostores/react'
import { Bot, FolderInput, Scissors, Trash2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { $linkText } from '../../i18n/messages/timeline-links'
import type { Shares, StretchDetails, TimelineDay } from '../../shared/api/timeline'
import { ticketLabel } from '../../shared/tickets'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { isValid } from '../../stores/timeline/clock'
import {
  $details,
  $selection,
  correctSelection,
  findAgentLane,
  hasDetails,
  select,
} from '../../stores/timeline/selection'
import { Badge } from '../ui/Badge'
import { BreakdownList } from '../ui/BreakdownList'
import { Button, IconButton } from '../ui/Button'
import { Card, CardNote } from '../ui/Card'
import { RemoteView } from '../ui/RemoteView'
import { SelectField } from '../ui/SelectField'
import { $dayColors } from './day-colors'
import { agentLabel, breakdownOf } from './labels'
import { TimeFields } from './TimeFields'
import { UsageFigures } from './UsageFigures'

const CARD_ID = 'selection'
/** The card's title, fields and buttons. */
const PEEK_PX = 150
let opener: Element | null = null

/** Focuses the card, which may be far below. Closing the card returns the focus. */
export function focusSelection(): void {
  opener = document.activeElement
  requestAnimationFrame(() => {
    const card = document.getElementById(CARD_ID)
    card?.focus({ preventScroll: true })
    card?.scrollIntoView({ block: 'nearest' })
  })
}

/** Scrolls the card into view, because with many lanes a click would seem to do nothing. */
export function revealSelection(): void {
  requestAnimationFrame(() => {
    const top = document.getElementById(CARD_ID)?.getBoundingClientRect().top ?? 0
    if (top > innerHeight - PEEK_PX) scrollBy({ top: top - innerHeight + PEEK_PX })
  })
}

function close(): void {
  select(null)
  const back = opener?.isConnected ? opener : document.querySelector('[data-project] [tabindex="0"]')
  if (back instanceof HTMLElement) back.focus()
  opener = null
}

export function SelectionCard({ day }: { day: TimelineDay }): ReactNode {
  const labels = useStore($labels)
  const text = useStore($timelineText)
  const selection = useStore($selection)
  if (!selection) return null
  const session = findAgentLane(day, selection.agent)
  const offered = (session?.stretches ?? day.lanes).map(({ project }) => project ?? '')
  const projects = new Set(['', ...offered, selection.project])
  const disabled = !isValid(selection)
  return (
    <div id={CARD_ID} tabIndex={-1} className="relative scroll-mt-20 outline-none">
      <Card title={text.selection}>
        {session && (
          <p className="-mt-2 mb-4 flex flex-wrap items-center gap-x-2 text-sm wrap-anywhere">
            <Bot /> <span className="font-medium">{agentLabel(labels, session)}</span>
            <span className="text-xs text-muted">{text.agentSession({ id: session.id })}</span>
          </p>
        )}
        <div className="flex flex-wrap items-start justify-between gap-x-6 gap-y-4">
          <div className="grid max-w-xl flex-1 basis-md grid-cols-2 gap-3 max-sm:*:first:col-span-2 sm:grid-cols-3 sm:*:first:row-span-2 sm:*:first:self-start">
            <SelectField
              label={text.project}
              choices={[...projects]}
              labelOf={project => labels.name(project) || text.allProjects}
              value={selection.project}
              onChange={project => select({ ...selection, project })}
            />
            <TimeFields
              timezone={day.timezone}
              span={selection}
              onChange={span => select({ ...selection, ...span })}
            />
          </div>
          <div className="flex flex-wrap gap-2 sm:pt-7">
            <Button icon={FolderInput} disabled={disabled} onClick={() => correctSelection(day, 'move')}>
              {text.move}
            </Button>
            <Button icon={Scissors} disabled={disabled} onClick={() => correctSelection(day, 'remove')}>
              {text.remove}
            </Button>
            {/* An erasure cannot be limited to one session. */}
            {!session && (
              <Button
                variant="ghost"
                icon={Trash2}
                disabled={disabled}
                onClick={() => correctSelection(day, 'erase')}
              >
                {text.erase}
              </Button>
            )}
          </div>
        </div>
        {day.isShown && hasDetails(selection) && (
          <div className="mt-5 grid grid-cols-1 gap-4 border-t border-line pt-4">
            <RemoteView store={$details} failedText={text.detailsFailed}>
              {details => details && <Details details={details} />}
            </RemoteView>
          </div>
        )}
        <IconButton icon={X} label={text.clearSelection} onClick={close} className="absolute top-3 right-3" />
      </Card>
    </div>
  )
}

function Details({ details }: { details: StretchDetails }): ReactNode {
  const text = useStore($timelineText)
  const links = useStore($linkText)
  const formats = useStore($formats)
  const { duration, aiDuration, addedDuration, movedDuration, notes, projects, usage } = details
  const hasUsage = usage && (usage.prompts > 0 || usage.costMicros !== null || usage.unpricedTokens > 0)
  if (duration === 0 && !hasUsage) return <CardNote>{text.nothingSelected}</CardNote>
  return (
    <>
      <p className="flex flex-wrap items-center gap-2">
        <data value={duration} className="mr-2 text-xl font-semibold tabular-nums">
          {formats.exactDuration(duration)}
        </data>
        {usage && usage.prompts > 0 && <Badge tone="accent">{text.prompts(usage.prompts)}</Badge>}
        {!usage && aiDuration > 0 && (
          <Badge tone="accent">
            <Bot /> {text.aiShare({ percent: formats.percent(aiDuration / duration) })}
          </Badge>
        )}
        {addedDuration > 0 && (
          <Badge tone="info">
            {links.added} · {formats.duration(addedDuration)}
          </Badge>
        )}
        {movedDuration > 0 && (
          <Badge>
            {text.moved} · {formats.duration(movedDuration)}
          </Badge>
        )}
      </p>
      {usage && <UsageFigures usage={usage} />}
      {notes.map(note => (
        <p key={note} className="border-l-2 border-info pl-3 text-sm wrap-anywhere">
          {note}
        </p>
      ))}
      <div className="grid grid-cols-1 items-start gap-x-8 gap-y-4 md:grid-cols-2">
        <div className="grid grid-cols-1 gap-4">
          {projects.length > 1 && <ShareList title={text.projects} shares={projects} limit={4} hasColors />}
          <ShareList title={text.files} shares={details.files} limit={6} naming="file" />
        </div>
        <div className="grid grid-cols-1 gap-4">
          <ShareList title={text.tickets} shares={details.tickets} limit={3} labelOf={ticketLabel} />
          {(['branches', 'editors', 'machines'] as const).map(name => (
            <ShareList key={name} title={text[name]} shares={details[name]} limit={3} />
          ))}
        </div>
      </div>
    </>
  )
}

interface ShareListProps {
  title: string
  shares: Shares
  limit: number
  hasColors?: boolean
  naming?: 'file'
  labelOf?: (name: string) => string
}

function ShareList(props: ShareListProps): ReactNode {
  const labels = useStore($labels)
  const colorOf = useStore($dayColors)
  const { title, shares, limit, hasColors, naming, labelOf = labels.name } = props
  const text = useStore($timelineText)
  if (shares.length === 0) return null
  return (
    <div>
      <h3 className="mb-1.5 text-xs font-medium text-muted">{title}</h3>
      <BreakdownList
        breakdown={breakdownOf(shares)}
        labelOf={name => labelOf(name) || text.theRest}
        colorOf={hasColors ? colorOf : undefined}
        naming={naming}
        limit={limit}
        isExpandable
        emptyText={text.nothingSelected}
      />
    </div>
  )
}
