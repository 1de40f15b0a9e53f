import { useStore } from '@nanostores/react'
import { Bot, CalendarOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { $reportsText } from '../../i18n/messages/reports'
import type { AgentStats } from '../../shared/api/agents'
import { SITE_ROUTES } from '../../shared/routes'
import { $agentStats } from '../../stores/agents/agents'
import { $agentStatus, $hasAgents } from '../../stores/agents/status'
import { valueOf } from '../../stores/core/remote'
import { isOutsidePlan } from '../../stores/plans/outside-plan'
import { $reportQuery, changeSpan } from '../../stores/reports/address'
import { $reportStats } from '../../stores/reports/reports'
import { OutsidePlan } from '../ranges/OutsidePlan'
import { RangeBar } from '../ranges/RangeBar'
import { Button } from '../ui/Button'
import { EmptyState } from '../ui/EmptyState'
import { focusPage } from '../ui/focus-page'
import { Notice } from '../ui/Notice'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { AgentTimeOffer } from './AgentTimeOffer'
import { AgentTimeNotes, OwnAiTimeNote } from './CountingNotes'
import { Headlines } from './Headlines'
import { HoursChart } from './HoursChart'
import { PriceDialog } from './PriceDialog'
import { Prices } from './Prices'
import { Running } from './Running'
import { Sessions } from './Sessions'
import { UsageCard } from './UsageCard'

export function Agents(): ReactNode {
  const text = useStore($agentsText)
  const hasAgents = useStore($hasAgents)
  return (
    <Page title={text.title} intro={hasAgents ? text.intro : undefined}>
      <RemoteView store={$agentStatus} failedText={text.loadFailed}>
        {() => (hasAgents ? <Overview /> : <NoAgents />)}
      </RemoteView>
    </Page>
  )
}

function NoAgents(): ReactNode {
  const text = useStore($agentsText)
  return (
    <>
      <EmptyState icon={Bot} title={text.empty} text={text.emptyHint}>
        <a href={SITE_ROUTES.agentsGuide} className="button button-primary">
          {text.connect}
        </a>
      </EmptyState>
      <OwnAiTime />
    </>
  )
}

function Overview(): ReactNode {
  const text = useStore($agentsText)
  const state = useStore($agentStats)
  return (
    <>
      <AgentTimeOffer />
      <Running />
      <RangeBar shown={valueOf(state)} />
      {isOutsidePlan(state) ? (
        <OutsidePlan />
      ) : (
        <RemoteView store={$agentStats} failedText={text.loadFailed}>
          {stats => (stats.summary.sessions > 0 ? <Figures stats={stats} /> : <Quiet />)}
        </RemoteView>
      )}
      {state.status !== 'loading' && <Prices />}
      <PriceDialog />
    </>
  )
}

function Figures({ stats }: { stats: AgentStats }): ReactNode {
  return (
    <>
      <Headlines stats={stats} />
      <HoursChart daily={stats.daily}>
        <AgentTimeNotes stats={stats} />
        <OwnAiTime />
      </HoursChart>
      <div className="grid gap-4 xl:grid-cols-2">
        {(['project', 'branch', 'agent', 'model'] as const).map(by => (
          <UsageCard key={by} by={by} breakdown={stats[`${by}Stats`]} />
        ))}
      </div>
      <Sessions />
    </>
  )
}

function OwnAiTime(): ReactNode {
  const stats = valueOf(useStore($reportStats))
  return stats && <OwnAiTimeNote stats={stats} />
}

function Quiet(): ReactNode {
  const text = useStore($agentsText)
  const { showAllTime } = useStore($reportsText)
  const { period } = useStore($reportQuery)
  const widen = (
    <Button
      onClick={() => {
        focusPage()
        changeSpan({ period: 'all' })
      }}
    >
      {showAllTime}
    </Button>
  )
  return (
    <Notice tone="plain" icon={CalendarOff} action={period !== 'all' && widen}>
      {text.quiet}
    </Notice>
  )
}
