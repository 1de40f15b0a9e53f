import { useStore } from '@nanostores/react'
import { type KeyboardEvent, memo, type ReactNode, useMemo, useState } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { Lane, TimelineDay } from '../../shared/api/timeline'
import { SHORT_HASH_LENGTH } from '../../shared/commit-limits'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $shownAgentLanes } from '../../stores/timeline/agent-lanes'
import { isValid, type Span } from '../../stores/timeline/clock'
import { $dayCommits } from '../../stores/timeline/commits'
import { $removals } from '../../stores/timeline/history'
import {
  $selection,
  extendSelection,
  isInLane,
  type PlacedStretch,
  select,
  type Selection,
  stretchesOf,
  touches,
} from '../../stores/timeline/selection'
import { $linkedAgent } from '../../stores/timeline/timeline'
import { Axis } from './Axis'
import { Block, RemovalBlock } from './Blocks'
import { neighbour, place } from './geometry'
import { agentLabel, clockLabel, spanLabel } from './labels'
import { useRangeDrag } from './use-range-drag'

interface TracksProps {
  day: TimelineDay
  /** The day's lanes, as they are drawn at this zoom. */
  ownLanes: Lane[]
  shown: Span
  zoom: number
  widthPx: number
  hintId: string
}

/**
 * A track per project and per agent session, in the first and third row of the parent's grid. It is one tab
 * stop, within which the arrow keys move.
 */
export function Tracks({ day, ownLanes, shown, zoom, widthPx, hintId }: TracksProps): ReactNode {
  const labels = useStore($labels)
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const selection = useStore($selection)
  const removals = useStore($removals)
  const sessions = useStore($shownAgentLanes)
  const linked = useStore($linkedAgent)
  const [dragged, dragHandlers] = useRangeDrag(shown)
  const [focused, setFocused] = useState<PlacedStretch>()
  const own = useMemo(() => ownLanes.map(stretchesOf), [ownLanes])
  const lanes = [...own, ...sessions.map(session => session.stretches)].filter(lane => lane.length > 0)
  const all = lanes.flat()
  const current =
    all.find(stretch => focused && keyOf(stretch) === keyOf(focused)) ??
    all.find(stretch => touches(selection, stretch)) ??
    all[0]
  const marked = dragged ?? (selection && isValid(selection) ? selection : null)

  function onKeyDown(event: KeyboardEvent): void {
    if (event.key === 'Escape') return select(null)
    const next = current && !event.altKey && !event.metaKey && neighbour(lanes, current, event.key)
    if (!next) return
    event.preventDefault()
    if (event.shiftKey) {
      if (!touches(selection, current)) select(current)
      extendSelection(next)
    }
    event.currentTarget.querySelectorAll<HTMLElement>('[data-stretch]')[all.indexOf(next)]?.focus()
  }

  const axis = <Axis day={day} shown={shown} widthPx={widthPx} />
  const band = (lane: Pick<Selection, 'project' | 'agent'>): ReactNode =>
    marked &&
    isInLane(marked, lane) && (
      <span
        className="absolute inset-y-0 border-x border-accent-ink bg-accent/20"
        style={place(shown, marked)}
      />
    )
  const block = (stretch: PlacedStretch, index: number): ReactNode => (
    <Block
      // Stretches of one agent session can begin in the same millisecond.
      key={stretch.agent ? index : stretch.start}
      stretch={stretch}
      shown={shown}
      widthPx={widthPx}
      isSelected={touches(selection, stretch)}
      isCurrent={stretch === current}
      onFocus={setFocused}
    />
  )
  const dragLabel = dragged && (
    <span
      className="absolute top-0 rounded-md bg-accent px-2 py-0.5 text-xs font-medium whitespace-nowrap text-white"
      style={{ left: `min(${place(shown, dragged).left}, 100% - 9.5rem)` }}
    >
      {spanLabel(formats, dragged)}
    </span>
  )

  return (
    <div
      {...dragHandlers}
      onKeyDown={onKeyDown}
      className="row-span-3 grid cursor-crosshair grid-cols-1 grid-rows-subgrid overflow-x-clip select-none"
      style={{ width: `${zoom * 100}%` }}
    >
      {own.length + removals.length > 0 && (
        <div className="relative">
          {axis}
          {day.lanes.map(({ project }, index) => (
            <div
              key={project}
              role="group"
              aria-label={labels.name(project)}
              aria-describedby={index === 0 ? hintId : undefined}
              data-project={project}
              className="relative h-11 border-t border-line"
            >
              {band({ project })}
              {own[index]?.map(block)}
              <CommitMarks project={project} shown={shown} />
            </div>
          ))}
          {/* Removals have their own track, because one may cover every project, or a project with no lane left. */}
          {removals.length > 0 && (
            <div
              role="group"
              aria-label={text.removed}
              data-project=""
              className="relative h-11 border-t border-line"
            >
              {removals.map(removal => (
                <RemovalBlock key={removal.correction.id} removal={removal} shown={shown} />
              ))}
            </div>
          )}
          {!dragged?.agent && dragLabel}
        </div>
      )}
      {sessions.length > 0 && (
        <div role="group" aria-label={text.agentTime} className="relative row-start-3">
          {axis}
          {sessions.map((session, index) => (
            <div
              key={session.id}
              role="group"
              aria-label={`${agentLabel(labels, session)} · ${text.prompts(session.promptCount)}`}
              aria-describedby={index === 0 ? hintId : undefined}
              aria-current={session.id === linked}
              data-project=""
              data-agent={session.id}
              className="relative h-10 border-t border-dashed border-line aria-[current=true]:bg-accent/10"
            >
              {band({ project: '', agent: session.id })}
              {session.removals.map(removal => (
                <RemovalBlock key={removal.correction.id} removal={removal} shown={shown} />
              ))}
              {session.stretches.map(block)}
              <PromptMarks prompts={session.prompts} shown={shown} />
            </div>
          ))}
          {dragged?.agent && dragLabel}
        </div>
      )}
    </div>
  )
}

const PromptMarks = memo(function PromptMarks({
  prompts,
  shown,
}: {
  prompts: string[]
  shown: Span
}): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  return [...new Set(prompts.map(Date.parse))].map(ms => (
    <span
      key={ms}
      aria-hidden
      title={`${text.prompt} · ${clockLabel(formats, ms)}`}
      className="prompt-mark absolute top-1.5 -translate-x-1/2"
      style={{ left: place(shown, { startMs: ms, endMs: ms }).left }}
    />
  ))
})

/** The card below the lanes lists the same commits, for screen readers and the keyboard. */
function CommitMarks({ project, shown }: { project: string; shown: Span }): ReactNode {
  const formats = useStore($formats)
  return useStore($dayCommits)
    .filter(commit => commit.project === project)
    .map(({ hash, time, subject }) => {
      const ms = Date.parse(time)
      return (
        <span
          key={hash}
          aria-hidden
          title={`${clockLabel(formats, ms)} · ${subject || hash.slice(0, SHORT_HASH_LENGTH)}`}
          className="commit-mark absolute bottom-0.5 -translate-x-1/2"
          style={{ left: place(shown, { startMs: ms, endMs: ms }).left }}
        />
      )
    })
}

function keyOf({ agent, project, start }: PlacedStretch): string {
  return JSON.stringify([agent, project, start])
}
