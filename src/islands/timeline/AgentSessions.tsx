import { useStore } from '@nanostores/react'
import { Bot, ChevronDown, ChevronUp } from 'lucide-react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { AgentDay } from '../../shared/api/timeline'
import { UNKNOWN } from '../../shared/missing-names'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $shownAgentLanes, $showsAllAgents, FEW_SESSIONS } from '../../stores/timeline/agent-lanes'
import { select } from '../../stores/timeline/selection'
import { $linkedAgent } from '../../stores/timeline/timeline'
import { Button } from '../ui/Button'
import { Name } from '../ui/Name'

export function AgentHeading({ agents }: { agents: AgentDay }): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const showsAll = useStore($showsAllAgents)
  const shownCount = useStore($shownAgentLanes).length
  const { total, lanes, rest, isShared } = agents
  return (
    <div className="mt-4 flex flex-wrap items-center gap-x-4 gap-y-1 border-t border-line-strong pt-3 pb-1">
      <div className="min-w-0 flex-1 basis-56">
        <h3 className="flex flex-wrap items-center gap-x-2 text-sm font-semibold">
          <Bot /> {text.agents}
          <data value={total} title={formats.exactDuration(total)} className="tabular-nums">
            {formats.duration(total)}
          </data>
          <span className="font-normal text-muted">{text.sessions(lanes.length + rest.sessions)}</span>
        </h3>
        <p className="mt-0.5 text-xs text-muted">{isShared ? text.sharedTimeline : text.notAdded}</p>
      </div>
      {lanes.length > (showsAll ? FEW_SESSIONS : shownCount) && (
        <Button
          variant="ghost"
          className="-mx-3"
          icon={showsAll ? ChevronUp : ChevronDown}
          aria-expanded={showsAll}
          onClick={() => $showsAllAgents.set(!showsAll)}
        >
          {showsAll
            ? text.largestSessions
            : `${text.allSessions} (+${formats.number(lanes.length - shownCount)})`}
        </Button>
      )}
    </div>
  )
}

/** The names beside the agents' tracks. */
export function AgentNames(): ReactNode {
  const labels = useStore($labels)
  const formats = useStore($formats)
  const linked = useStore($linkedAgent)
  return useStore($shownAgentLanes).map(({ id, agent, model, project, duration, whole }) => (
    // Out of the tab order, like the projects' names. Shift and End selects a whole lane by keyboard.
    <button
      key={id}
      ref={id === linked ? bringIntoView : undefined}
      type="button"
      tabIndex={-1}
      disabled={!whole}
      onClick={() => select(whole)}
      className={`flex h-10 w-full items-center gap-x-1.5 rounded-md px-1 text-left text-[0.8125rem] enabled:cursor-pointer ${id === linked ? LINKED : 'enabled:hover:bg-raised'}`}
    >
      <span className="min-w-0 leading-tight">
        <Name>{[agent, project].filter(Boolean).map(labels.name).join(' · ')}</Name>
        <span className="block truncate text-xs text-muted tabular-nums">
          {formats.duration(duration)}
          {model !== UNKNOWN && ` · ${model}`}
        </span>
      </span>
    </button>
  ))
}

/** How the session that the address names stands out. */
export const LINKED = 'bg-accent-soft ring-1 ring-accent ring-inset'

/** A ref for the linked session. It waits a frame, because a new screen first scrolls to its top. */
export function bringIntoView(element: HTMLElement | null): void {
  if (element) requestAnimationFrame(() => element.scrollIntoView({ block: 'center' }))
}
