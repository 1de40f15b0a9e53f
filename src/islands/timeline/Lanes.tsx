import { useStore } from '@nanostores/react'
import { Scissors, ZoomIn, ZoomOut } from 'lucide-react'
import { type ReactNode, useId, useLayoutEffect, useMemo, useRef, useState } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { $linkText } from '../../i18n/messages/timeline-links'
import type { TimelineDay } from '../../shared/api/timeline'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $agentLanes } from '../../stores/timeline/agent-lanes'
import { activeSpan, isValid, spanOf } from '../../stores/timeline/clock'
import { $dayCommits } from '../../stores/timeline/commits'
import { $removals } from '../../stores/timeline/history'
import { $selection, selectAll } from '../../stores/timeline/selection'
import { joinSwitching } from '../../stores/timeline/switching'
import { IconButton } from '../ui/Button'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'
import { Segmented } from '../ui/Segmented'
import { AgentHeading, AgentNames } from './AgentSessions'
import { $dayColors } from './day-colors'
import { revealSelection } from './SelectionCard'
import './timeline.css'
import { Tracks } from './Tracks'
import { useWidth } from './use-width'

const FITS = ['activeHours', 'wholeDay'] as const
const ZOOM_MAX = 32

export function Lanes({ day }: { day: TimelineDay }): ReactNode {
  const labels = useStore($labels)
  const colorOf = useStore($dayColors)
  const text = useStore($timelineText)
  const links = useStore($linkText)
  const formats = useStore($formats)
  const removals = useStore($removals)
  const sessions = useStore($agentLanes)
  const hasCommits = useStore($dayCommits).length > 0
  const hintId = useId()
  const scroller = useRef<HTMLDivElement>(null)
  /** The point that stays centred while zooming, as a fraction of the width. */
  const centre = useRef(0)
  const [fit, setFit] = useState<(typeof FITS)[number]>('activeHours')
  const [zoom, setZoom] = useState(1)
  const widthPx = useWidth(scroller)
  const shown = useMemo(
    () =>
      fit === 'wholeDay'
        ? spanOf(day)
        : activeSpan(day, removals.concat(sessions.flatMap(session => session.removals))),
    [day, removals, sessions, fit],
  )
  const lanes = useMemo(() => joinSwitching(day.lanes, zoom), [day, zoom])
  const hasSwitching = lanes.some(
    (lane, index) => lane.stretches.length !== day.lanes[index]?.stretches.length,
  )
  const stretches = [...day.lanes, ...sessions].flatMap(lane => lane.stretches)

  useLayoutEffect(() => {
    const view = scroller.current
    view?.scrollTo({ left: centre.current * view.scrollWidth - view.clientWidth / 2 })
  }, [zoom])

  function zoomBy(factor: number): void {
    const [view, selection] = [scroller.current, $selection.get()]
    if (!view) return
    centre.current =
      selection && isValid(selection)
        ? ((selection.startMs + selection.endMs) / 2 - shown.startMs) / (shown.endMs - shown.startMs)
        : (view.scrollLeft + view.clientWidth / 2) / view.scrollWidth
    setZoom(Math.min(Math.max(zoom * factor, 1), ZOOM_MAX))
  }

  return (
    <>
      {/* The rows are your lanes, the agents' heading and their lanes. All tracks scroll as one. */}
      <div
        className="grid grid-cols-[7rem_minmax(0,1fr)] gap-x-2 sm:grid-cols-[11rem_minmax(0,1fr)]"
        onClick={event => event.detail > 0 && revealSelection()}
      >
        <div className="not-empty:pt-7">
          {day.lanes.map(({ project, duration }) => (
            // Out of the tab order, which would grow with the day. "Select times" does the same by keyboard.
            <button
              key={project}
              type="button"
              tabIndex={-1}
              onClick={() => selectAll(day, project)}
              className="flex h-11 w-full cursor-pointer items-center gap-x-2 rounded-md px-1.5 text-left text-sm hover:bg-raised"
            >
              <ColorDot color={colorOf(project)} />
              <span className="min-w-0 leading-tight">
                <Name>{labels.name(project)}</Name>
                <span className="block truncate text-xs text-muted tabular-nums">
                  {formats.duration(duration)}
                </span>
              </span>
            </button>
          ))}
          {removals.length > 0 && (
            <p className="flex h-11 items-center gap-x-1.5 px-1 text-sm text-muted">
              <Scissors className="size-3.5" /> {text.removed}
            </p>
          )}
        </div>
        {sessions.length > 0 && (
          <>
            <div
              className="z-1 col-span-2 col-start-1 row-start-2"
              onClick={event => event.stopPropagation()}
            >
              <AgentHeading agents={day.agents} />
            </div>
            <div className="col-start-1 row-start-3 pt-7">
              <AgentNames />
            </div>
          </>
        )}
        <div
          ref={scroller}
          className="col-start-2 row-span-3 row-start-1 grid grid-cols-[100%] grid-rows-subgrid overflow-x-auto pb-1 [scrollbar-width:thin]"
        >
          <Tracks
            day={day}
            ownLanes={lanes}
            shown={shown}
            zoom={zoom}
            widthPx={widthPx * zoom}
            hintId={hintId}
          />
        </div>
      </div>
      <div className="mt-3 flex flex-wrap items-center gap-x-4 gap-y-2 text-xs text-muted">
        <p id={hintId} className="min-w-0 flex-1 basis-64 max-sm:sr-only">
          {text.lanesHint}
        </p>
        {hasSwitching && <Key mark="opacity-50" label={text.switching} />}
        {stretches.some(stretch => stretch.added) && <Key mark="stretch-added" label={links.added} />}
        {stretches.some(stretch => stretch.isMoved) && <Key mark="stretch-moved" label={text.moved} />}
        {hasCommits && (
          <span className="flex items-center gap-1.5">
            <span className="commit-mark" /> {text.commit}
          </span>
        )}
        {sessions.some(session => session.prompts.length > 0) && (
          <span className="flex items-center gap-1.5">
            <span className="prompt-mark" /> {text.prompt}
          </span>
        )}
        <div className="flex flex-wrap items-center gap-1">
          <IconButton icon={ZoomOut} label={text.zoomOut} disabled={zoom === 1} onClick={() => zoomBy(0.5)} />
          <IconButton
            icon={ZoomIn}
            label={text.zoomIn}
            disabled={zoom === ZOOM_MAX}
            onClick={() => zoomBy(2)}
          />
          <Segmented
            label={text.hoursShown}
            choices={FITS}
            labelOf={name => text[name]}
            value={fit}
            onChange={name => {
              setFit(name)
              setZoom(1)
            }}
          />
        </div>
      </div>
    </>
  )
}

function Key({ mark, label }: { mark: string; label: string }): ReactNode {
  return (
    <span className="flex items-center gap-1.5">
      <span className={`h-4 w-6 rounded-sm bg-muted ${mark}`} />
      {label}
    </span>
  )
}
