import { useStore } from '@nanostores/react'
import type { ComponentProps, ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { Stats, Summary } from '../../shared/api/stats'
import { comparedSummary } from '../../shared/comparison'
import { FigureCard, StatCard } from './StatCard'

interface SummaryCardProps extends Omit<ComponentProps<typeof StatCard>, 'value' | 'previous'> {
  stats: Stats
  figure: keyof Summary
}

/** One figure of a range's summary, beside the previous period's. */
export function SummaryCard({ stats, figure, ...look }: SummaryCardProps): ReactNode {
  const text = useStore($commonText)
  const { summary, liveSession } = stats
  const value = summary[figure]
  if (!lacksSession(summary, figure))
    return <StatCard {...look} value={value} previous={comparedSummary(stats)?.[figure]} />
  return (
    <FigureCard label={look.label} icon={look.icon} value={value} shown="–">
      {liveSession && summary.totalDuration > 0 ? text.sessionUnderWay : text.noSessions}
    </FigureCard>
  )
}

/** Only ended sessions count. Without one there is no average, and a count of zero would deny the time beside it. */
function lacksSession({ totalSessions, totalDuration }: Summary, figure: keyof Summary): boolean {
  if (totalSessions > 0) return false
  return figure === 'averageSessionDuration' || (figure === 'totalSessions' && totalDuration > 0)
}
