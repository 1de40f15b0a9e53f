import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { valueOf } from '../../stores/core/remote'
import { $allowance } from '../../stores/plans/subscription'
import { $periodAgentStats } from '../../stores/projects/project'
import { $projectSpan } from '../../stores/projects/projects'
import { AgentSummary } from '../agents/AgentSummary'

/** What agents did in a project during the chosen period, if anything. */
export function ProjectAgents({ name }: { name: string }): ReactNode {
  const span = useStore($projectSpan)
  const canFilter = useStore($allowance)?.advancedAnalytics !== false
  const projects = valueOf(useStore($periodAgentStats))?.projectStats ?? {}
  const usage = new Map(Object.entries(projects)).get(name)
  return usage && <AgentSummary usage={usage} query={canFilter ? { ...span, project: name } : span} />
}
