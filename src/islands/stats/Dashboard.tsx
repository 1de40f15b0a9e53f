import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { Today } from '../../shared/api/dashboard'
import { $hasAgents } from '../../stores/agents/status'
import { $projectColors } from '../../stores/core/project-colors'
import { $isFirstVisit, $today } from '../../stores/stats/today'
import { UpgradeBanner } from '../plans/UpgradeBanner'
import { onDemand } from '../ui/on-demand'
import { Page } from '../ui/Page'
import { RemoteView } from '../ui/RemoteView'
import { OverTime } from './OverTime'
import { PlanBadge } from './PlanBadge'
import { TodayRow } from './TodayRow'

// These load only for an account that needs them, which keeps the dashboard within its script budget.
const FirstSteps = onDemand('FirstSteps', () => import('./FirstSteps'))
const GoalsCard = onDemand('GoalsCard', () => import('../goals/GoalsCard'))
const AgentsToday = onDemand('AgentsToday', () => import('../agents/DashboardParts'))
const AgentTimeOffer = onDemand('AgentTimeOffer', () => import('../agents/DashboardParts'))
const CustomerCards = onDemand('CustomerCards', () => import('../customers/DashboardCards'))

export function Dashboard(): ReactNode {
  const text = useStore($dashboardText)
  const isFirstVisit = useStore($isFirstVisit)
  // These two are read here, so that they load beside today's figures and not after them.
  const colorOf = useStore($projectColors)
  const hasAgents = useStore($hasAgents)

  function figures(today: Today): ReactNode {
    return (
      <>
        <TodayRow today={today} colorOf={colorOf} />
        <div className="flex flex-wrap gap-4 *:grow *:basis-80 empty:hidden">
          {today.hasGoals && <GoalsCard />}
          {hasAgents && <AgentsToday />}
          {today.hasCustomers && <CustomerCards />}
        </div>
        {hasAgents && <AgentTimeOffer />}
        <OverTime />
      </>
    )
  }

  return (
    <Page title={text.title} badge={<PlanBadge />}>
      {isFirstVisit && <FirstSteps />}
      <RemoteView store={$today} loadingText={text.loading} failedText={text.loadFailed}>
        {today => (
          <>
            {today.lastHeartbeatAt !== null && figures(today)}
            <UpgradeBanner />
          </>
        )}
      </RemoteView>
    </Page>
  )
}
