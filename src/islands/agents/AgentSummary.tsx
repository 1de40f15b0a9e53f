import { useStore } from '@nanostores/react'
import { ArrowRight, Bot } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import type { AgentFigures } from '../../shared/api/agents'
import type { StatsQuery } from '../../shared/api/stats'
import { APP_ROUTES } from '../../shared/routes'
import { UsageFacts } from './UsageFacts'

interface AgentSummaryProps {
  usage: AgentFigures
  /** What the Agents screen opens with. */
  query: Pick<StatsQuery, 'period' | 'start' | 'end' | 'project'>
}

/** Agents' figures on another screen, with a link to their own. */
export function AgentSummary({ usage, query }: AgentSummaryProps): ReactNode {
  const text = useStore($agentsText)
  const id = useId()
  return (
    <section
      aria-labelledby={id}
      className="card flex flex-wrap items-center justify-between gap-x-8 gap-y-4 p-4 sm:px-5"
    >
      <div className="flex items-center gap-3">
        <span className="grid size-10 shrink-0 place-content-center rounded-lg bg-raised text-muted">
          <Bot className="size-5" />
        </span>
        <div className="text-sm text-muted">
          <h2 id={id} className="text-[0.9375rem] font-semibold text-ink">
            {text.title}
          </h2>
          {text.sessions(usage.sessions)}
        </div>
      </div>
      <UsageFacts usage={usage} />
      <a
        href={`${APP_ROUTES.agents}?${new URLSearchParams(query).toString()}`}
        className="button button-secondary"
      >
        {text.viewAgents}
        <ArrowRight />
      </a>
    </section>
  )
}
