import { useStore } from '@nanostores/react'
import { ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { $linkText } from '../../i18n/messages/timeline-links'
import type { AgentSession } from '../../shared/api/agents'
import { UNKNOWN } from '../../shared/missing-names'
import { agentSessionPath } from '../../shared/timeline-path'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'

/** A session's project and branch, as a link to the timeline. It covers its nearest positioned ancestor. */
export function SessionLink({ session, date }: { session: AgentSession; date: string }): ReactNode {
  const labels = useStore($labels)
  const links = useStore($linkText)
  const colorOf = useStore($projectColors)
  const { id, project, branch } = session
  return (
    <a
      href={agentSessionPath(date, id)}
      title={links.open}
      className="flex min-w-0 items-center gap-2 rounded-sm after:absolute after:inset-0"
    >
      <ColorDot color={colorOf(project)} />
      <span className="flex min-w-0 flex-wrap gap-x-1">
        <Name>{labels.name(project)}</Name>
        {branch !== UNKNOWN && (
          <span className="truncate text-muted">
            / <bdi>{branch}</bdi>
          </span>
        )}
      </span>
      <ChevronRight className="-ml-1 size-3.5 text-muted max-sm:hidden" />
    </a>
  )
}

/** The agent, and its model if one is known. */
export function SessionTool({ session: { agent, model } }: { session: AgentSession }): ReactNode {
  const labels = useStore($labels)
  return model === UNKNOWN ? labels.name(agent) : `${labels.name(agent)} · ${model}`
}
