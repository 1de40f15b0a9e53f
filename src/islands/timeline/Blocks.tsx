import { useStore } from '@nanostores/react'
import { type CSSProperties, memo, type ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { $linkText } from '../../i18n/messages/timeline-links'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import type { Span } from '../../stores/timeline/clock'
import { openDraft } from '../../stores/timeline/draft'
import type { Removal } from '../../stores/timeline/history'
import { extendSelection, type PlacedStretch, select } from '../../stores/timeline/selection'
import { Name } from '../ui/Name'
import { $dayColors } from './day-colors'
import { place } from './geometry'
import { spanLabel } from './labels'

interface BlockProps {
  stretch: PlacedStretch
  shown: Span
  /** The width of `shown`. */
  widthPx: number
  isSelected: boolean
  isCurrent: boolean
  onFocus: (stretch: PlacedStretch) => void
}

/** An agent's stretch names its project if it is at least this wide. */
const NAMED_PX = 56

export const Block = memo(function Block(props: BlockProps): ReactNode {
  const { stretch, shown, widthPx, isSelected, isCurrent, onFocus } = props
  const labels = useStore($labels)
  const colorOf = useStore($dayColors)
  const text = useStore($timelineText)
  const links = useStore($linkText)
  const formats = useStore($formats)
  const { project, agent, added, isMoved, duration, startMs, endMs } = stretch
  const name = labels.name(project) || text.severalProjects
  const marks = [added && links.added, isMoved && text.moved, added?.note]
  const label = [name, spanLabel(formats, stretch), formats.duration(duration), ...marks]
    .filter(Boolean)
    .join(' · ')
  // A stretch is paler when only part of its length is this project's time.
  const strength = 45 + (55 * duration) / (endMs - startMs)
  const color = `color-mix(in srgb, ${colorOf(project)} ${strength}%, transparent)`
  const style = {
    ...place(shown, stretch),
    [agent ? '--project' : 'backgroundColor']: color,
  } as CSSProperties
  const shape = agent ? 'stretch-agent top-3.5 bottom-1.5 min-w-1.5' : 'inset-y-2 min-w-[3px] rounded-[4px]'
  const isNamed = agent && (widthPx * (endMs - startMs)) / (shown.endMs - shown.startMs) >= NAMED_PX
  return (
    <button
      type="button"
      data-stretch
      title={label}
      aria-label={label}
      aria-pressed={isSelected}
      tabIndex={isCurrent ? 0 : -1}
      onFocus={() => onFocus(stretch)}
      onClick={event => (event.shiftKey ? extendSelection(stretch) : select(stretch))}
      style={style}
      className={`@container absolute cursor-pointer hover:brightness-110 focus-visible:z-1 ${shape} ${added ? 'stretch-added' : isMoved ? 'stretch-moved' : ''}`}
    >
      {/* A name that is cut to a few letters says nothing. */}
      {isNamed && (
        <Name className="pointer-events-none mx-2 text-[0.6875rem] leading-4 @max-[7rem]:data-cut:opacity-0">
          {name}
        </Name>
      )}
    </button>
  )
})

export function RemovalBlock({ removal, shown }: { removal: Removal; shown: Span }): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const { correction } = removal
  const { project, note, agentSession } = correction
  const label = [text.removed, project ?? text.allProjects, spanLabel(formats, removal), note]
    .filter(Boolean)
    .join(' · ')
  return (
    <button
      type="button"
      title={label}
      aria-label={label}
      aria-haspopup="dialog"
      onKeyDown={event => event.stopPropagation()}
      onClick={() => openDraft({ kind: 'undo', undone: correction })}
      style={place(shown, removal)}
      className={`stretch-removed absolute min-w-1.5 cursor-pointer hover:bg-raised ${agentSession ? 'top-3.5 bottom-1.5 rounded-full' : 'inset-y-2 rounded-[4px]'}`}
    />
  )
}
