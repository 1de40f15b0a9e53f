import { useStore } from '@nanostores/react'
import { type ReactNode, useMemo } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { $linkText } from '../../i18n/messages/timeline-links'
import type { TimelineDay } from '../../shared/api/timeline'
import { $formats } from '../../stores/formats'
import { $selection, select, stretchesInOrder, touches } from '../../stores/timeline-selection'
import { useShowMore } from '../projects/use-show-more'
import { Badge } from '../ui/Badge'
import { colorOf } from '../ui/colors'
import { spanLabel } from './labels'
import { focusSelection } from './SelectionCard'

export function StretchList({ day }: { day: TimelineDay }): ReactNode {
  const text = useStore($timelineText)
  const links = useStore($linkText)
  const formats = useStore($formats)
  const selection = useStore($selection)
  const stretches = useMemo(() => stretchesInOrder(day), [day])
  const { limit, button } = useShowMore(stretches.length, 15)
  return (
    <>
      <ol className="-mx-2 grid grid-cols-1 gap-0.5">
        {stretches.slice(0, limit).map(stretch => (
          <li key={stretch.start + stretch.project}>
            <button
              type="button"
              aria-pressed={touches(selection, stretch)}
              onClick={() => {
                select(stretch)
                focusSelection()
              }}
              className="flex w-full cursor-pointer items-center gap-3 rounded-lg p-2 text-left text-sm hover:bg-raised aria-pressed:bg-accent-soft"
            >
              <span
                className="w-1 shrink-0 self-stretch rounded-full"
                style={{ background: colorOf(stretch.project) }}
              />
              <span className="min-w-0 flex-1">
                <span className="block truncate font-medium">{stretch.project}</span>
                <span className="block truncate text-xs text-muted tabular-nums">
                  {spanLabel(formats, stretch)}
                  {stretch.added?.note && ` · ${stretch.added.note}`}
                </span>
              </span>
              {stretch.added && <Badge tone="info">{links.added}</Badge>}
              {stretch.isMoved && <Badge>{text.moved}</Badge>}
              <span className="shrink-0 tabular-nums">{formats.duration(stretch.duration)}</span>
            </button>
          </li>
        ))}
      </ol>
      {button}
    </>
  )
}
