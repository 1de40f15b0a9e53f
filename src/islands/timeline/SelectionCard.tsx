import { useStore } from '@nanostores/react'
import { Bot, FolderInput, Scissors, Trash2, X } from 'lucide-react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { TimelineDay } from '../../shared/api/timeline'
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
import { Button, IconButton } from '../ui/Button'
import { Card } from '../ui/Card'
import { RemoteView } from '../ui/RemoteView'
import { SelectField } from '../ui/SelectField'
import { agentLabel } from './labels'
import { SelectionDetails } from './SelectionDetails'
import { TimeFields } from './TimeFields'

const CARD_ID = 'selection'
/** How much of the card must show: its title, fields and buttons. */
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
              {details => details && <SelectionDetails details={details} />}
            </RemoteView>
          </div>
        )}
        <IconButton icon={X} label={text.clearSelection} onClick={close} className="absolute top-3 right-3" />
      </Card>
    </div>
  )
}
