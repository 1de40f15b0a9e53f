import { useStore } from '@nanostores/react'
import { Activity, Clock, Files, GitCompareArrows } from 'lucide-react'
import type { ReactNode } from 'react'
import { $reportsText } from '../../i18n/messages/reports'
import type { Stats } from '../../shared/api/stats'
import { $formats } from '../../stores/core/formats'
import { hourBreakdown } from '../../stores/reports/figures'
import { OwnAiTimeNote } from '../agents/CountingNotes'
import { BreakdownList } from '../ui/BreakdownList'
import { Card } from '../ui/Card'
import { hourSpan } from '../ui/clock-labels'
import { languageColor } from '../ui/colors'
import { StatRow } from '../ui/StatCard'
import { SummaryCard } from '../ui/SummaryCard'
import { Authorship } from './Authorship'
import { FilterCard } from './FilterCard'
import { Insights } from './Insights'
import { OtherBreakdowns } from './OtherBreakdowns'
import { ProjectPerformance } from './ProjectPerformance'
import { ShownYear } from './ShownYear'
import { TimeChart } from './TimeChart'
import { WeekdayHours } from './WeekdayHours'

const HEADLINES = [
  { label: 'totalTime', figure: 'totalDuration', kind: 'duration', icon: Clock },
  { label: 'sessions', figure: 'totalSessions', kind: 'count', icon: Activity },
  { label: 'linesChanged', figure: 'totalLinesChanged', kind: 'count', icon: GitCompareArrows },
  { label: 'filesWorked', figure: 'totalFiles', kind: 'count', icon: Files },
] as const

export function Figures({ stats }: { stats: Stats }): ReactNode {
  const text = useStore($reportsText)
  const formats = useStore($formats)
  return (
    <>
      <StatRow>
        {HEADLINES.map(({ label, ...card }) => (
          <SummaryCard key={card.figure} stats={stats} label={text[label]} {...card} />
        ))}
      </StatRow>
      <div className="grid grid-flow-dense gap-4 md:grid-cols-2 md:max-xl:*:odd:col-span-2 xl:grid-cols-[minmax(0,5fr)_minmax(0,3fr)]">
        <TimeChart daily={stats.daily} />
        <Card title={text.productiveHours}>
          <BreakdownList
            breakdown={hourBreakdown(stats.hourly)}
            labelOf={hour => hourSpan(formats, Number(hour))}
            emptyText={text.quiet}
            isExpandable
          />
        </Card>
        <ProjectPerformance stats={stats} />
        <FilterCard stats={stats} name="language" title={text.languages} colorOf={languageColor} />
      </div>
      <Insights stats={stats} />
      <ShownYear />
      <div className="grid gap-4 xl:grid-cols-2">
        <WeekdayHours weekdayHourly={stats.weekdayHourly} />
        <div className="flex min-w-0 flex-col gap-4 *:first:grow">
          <OtherBreakdowns stats={stats} />
          <Authorship summary={stats.summary} />
        </div>
      </div>
      <OwnAiTimeNote stats={stats} />
    </>
  )
}
