import { useStore } from '@nanostores/react'
import { Activity, Clock, GitCompareArrows, Timer } from 'lucide-react'
import type { ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $projectsText } from '../../i18n/messages/projects'
import type { Stats } from '../../shared/api/stats'
import { StatRow } from '../ui/StatCard'
import { SummaryCard } from '../ui/SummaryCard'

interface SummaryCardsProps {
  stats: Stats
  timeLabel: string
  formatTime?: (ms: number) => string
}

/** More characters than a card holds on one line at the usual size. */
const LONG_FIGURE = 12

export function SummaryCards({ stats, timeLabel, formatTime }: SummaryCardsProps): ReactNode {
  const text = useStore($projectsText)
  const dashboard = useStore($dashboardText)
  const cards = [
    { figure: 'totalDuration', label: timeLabel, icon: Clock, kind: 'duration' },
    { figure: 'totalSessions', label: text.codingSessions, icon: Activity, kind: 'count' },
    { figure: 'totalLinesChanged', label: dashboard.linesChanged, icon: GitCompareArrows, kind: 'count' },
    { figure: 'averageSessionDuration', label: text.averageSession, icon: Timer, kind: 'duration' },
  ] as const
  const isLong = (formatTime?.(stats.summary.totalDuration).length ?? 0) > LONG_FIGURE
  return (
    <div className={isLong ? 'sm:[&_data]:text-xl' : undefined}>
      <StatRow>
        {cards.map(card => (
          <SummaryCard
            key={card.figure}
            stats={stats}
            {...card}
            display={card.kind === 'duration' ? formatTime?.(stats.summary[card.figure]) : undefined}
          />
        ))}
      </StatRow>
    </div>
  )
}
