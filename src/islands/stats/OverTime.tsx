import { useStore } from '@nanostores/react'
import { Activity, Clock, Files, GitCompareArrows, Keyboard } from 'lucide-react'
import { type ReactNode, useId } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { Stats } from '../../shared/api/stats'
import { $hasAgents } from '../../stores/agents/status'
import { $projectColors } from '../../stores/core/project-colors'
import { valueOf } from '../../stores/core/remote'
import { isOutsidePlan } from '../../stores/plans/outside-plan'
import { $allowance } from '../../stores/plans/subscription'
import {
  $dashboardSeries,
  $dashboardSpan,
  $dashboardStats,
  $recentSessions,
} from '../../stores/stats/dashboard'
import { HistoryNotice } from '../plans/HistoryNotice'
import { PeriodPicker } from '../ranges/PeriodPicker'
import { RangeCaption } from '../ranges/RangeCaption'
import { BreakdownList } from '../ui/BreakdownList'
import { Card } from '../ui/Card'
import { languageColor } from '../ui/colors'
import { onDemand } from '../ui/on-demand'
import { RemoteView } from '../ui/RemoteView'
import { StatRow } from '../ui/StatCard'
import { SummaryCard } from '../ui/SummaryCard'
import { ProjectChart } from './ProjectChart'
import { RecentSessions } from './RecentSessions'

const DashboardAgents = onDemand('DashboardAgents', () => import('../agents/DashboardParts'))
const OutsidePlan = onDemand('OutsidePlan', () => import('../ranges/OutsidePlan'))

const HEADLINES = [
  { label: 'totalCoding', figure: 'totalDuration', kind: 'duration', icon: Clock },
  { label: 'sessions', figure: 'totalSessions', kind: 'count', icon: Activity },
  { label: 'linesChanged', figure: 'totalLinesChanged', kind: 'count', icon: GitCompareArrows },
] as const
const CHARACTERS = {
  label: 'characters',
  figure: 'totalCharactersTyped',
  kind: 'count',
  icon: Keyboard,
} as const
const FILES = { label: 'files', figure: 'totalFiles', kind: 'count', icon: Files } as const

/** The part of the dashboard that follows the range control. */
export function OverTime(): ReactNode {
  const text = useStore($dashboardText)
  const span = useStore($dashboardSpan)
  const state = useStore($dashboardStats)
  const isLimited = useStore($allowance)?.customRanges === false
  const shown = valueOf(state)
  const id = useId()
  return (
    <section aria-labelledby={id} className="mt-5 flex flex-col gap-4">
      <div className="grid gap-2">
        <div className="flex flex-wrap items-center justify-between gap-x-6 gap-y-3">
          <h2 id={id} className="text-xl font-semibold tracking-tight">
            {text.overTime}
          </h2>
          <PeriodPicker chosen={span} shownRange={shown?.range} isLimited={isLimited} />
        </div>
        {shown && <RangeCaption shown={shown} />}
      </div>
      {isOutsidePlan(state) ? (
        <OutsidePlan />
      ) : (
        <RemoteView store={$dashboardStats} failedText={text.loadFailed}>
          {stats => <Figures stats={stats} />}
        </RemoteView>
      )}
    </section>
  )
}

function Figures({ stats }: { stats: Stats }): ReactNode {
  const text = useStore($dashboardText)
  const colorOf = useStore($projectColors)
  const hasAgents = useStore($hasAgents)
  const { summary } = stats
  // Most plugins send no count of characters, and a zero would say that nothing was typed.
  const hasCharacters =
    summary.totalCharactersTyped > 0 || Boolean(stats.previousSummary?.totalCharactersTyped)
  return (
    <>
      <HistoryNotice shownFrom={stats.shownFrom} />
      <StatRow>
        {[...HEADLINES, hasCharacters ? CHARACTERS : FILES].map(({ label, ...card }) => (
          <SummaryCard key={card.figure} stats={stats} label={text[label]} {...card} />
        ))}
      </StatRow>
      <ProjectChart store={$dashboardSeries} daily={stats.daily} />
      <div className="grid gap-4 md:grid-cols-2 md:max-xl:*:first:col-span-2 xl:grid-cols-3">
        <Card title={text.topProjects}>
          <BreakdownList
            breakdown={stats.projectStats}
            unlisted={stats.rest?.project}
            colorOf={colorOf}
            emptyText={text.quiet}
          />
        </Card>
        <Card title={text.topLanguages}>
          <BreakdownList
            breakdown={stats.languageStats}
            unlisted={stats.rest?.language}
            naming="language"
            colorOf={languageColor}
            emptyText={text.quiet}
          />
        </Card>
        <Card title={text.activeFolders}>
          <BreakdownList
            breakdown={stats.folderStats}
            unlisted={stats.rest?.folder}
            naming="folder"
            emptyText={text.quiet}
          />
        </Card>
      </div>
      {hasAgents && <DashboardAgents />}
      <RemoteView store={$recentSessions} failedText={text.sessionsFailed}>
        {({ sessions }) => <RecentSessions sessions={sessions} />}
      </RemoteView>
    </>
  )
}
