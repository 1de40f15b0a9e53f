import { useStore } from '@nanostores/react'
import { Bot } from 'lucide-react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { $linkText } from '../../i18n/messages/timeline-links'
import type { Shares, StretchDetails } from '../../shared/api/timeline'
import { ticketLabel } from '../../shared/tickets'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { Badge } from '../ui/Badge'
import { BreakdownList } from '../ui/BreakdownList'
import { CardNote } from '../ui/Card'
import { $dayColors } from './day-colors'
import { breakdownOf } from './labels'
import { UsageFigures } from './UsageFigures'

/** What a selection holds: its length, its notes, and its time by project, file, ticket and more. */
export function SelectionDetails({ details }: { details: StretchDetails }): ReactNode {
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
