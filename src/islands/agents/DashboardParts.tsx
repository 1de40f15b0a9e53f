import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { APP_ROUTES } from '../../shared/routes'
import { $runningAgents } from '../../stores/agents/running'
import { $dashboardAgentStats, $todayAgentStats } from '../../stores/agents/stats'
import { valueOf } from '../../stores/core/remote'
import { $dashboardSpan } from '../../stores/stats/dashboard'
import { Card } from '../ui/Card'
import { AgentSummary } from './AgentSummary'
import { RunningCount } from './Running'
import { SessionLink, SessionTool } from './SessionLink'
import { UsageFacts } from './UsageFacts'

export { AgentTimeOffer } from './AgentTimeOffer'

/** Renders nothing for a period in which no agent worked. */
export function DashboardAgents(): ReactNode {
  const span = useStore($dashboardSpan)
  const summary = valueOf(useStore($dashboardAgentStats))?.summary
  if (!summary?.sessions) return null
  return <AgentSummary usage={summary} query={span} />
}

const LISTED = 3

/** Renders nothing on a day on which no agent has worked. */
export function AgentsToday(): ReactNode {
  const text = useStore($agentsText)
  const stats = valueOf(useStore($todayAgentStats))
  const running = useStore($runningAgents)
  if (!stats || stats.summary.sessions + running.length === 0) return null
  const link = (
    <a href={`${APP_ROUTES.agents}?period=today`} className="link">
      {text.details}
    </a>
  )
  return (
    <Card title={text.atWork} aside={link}>
      <div className="grid grid-cols-1 gap-3">
        <RunningCount />
        {running.length > 0 && (
          <ul className="grid grid-cols-1 gap-2 text-sm">
            {running.slice(0, LISTED).map(session => (
              <li key={session.id} className="relative">
                <SessionLink session={session} date={stats.range.end} />
                <p className="truncate pl-4.5 text-xs text-muted">
                  <SessionTool session={session} />
                </p>
              </li>
            ))}
          </ul>
        )}
      </div>
      <div className="mt-auto pt-4">
        <UsageFacts usage={stats.summary} isCompact />
      </div>
    </Card>
  )
}
