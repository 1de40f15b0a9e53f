import { useStore } from '@nanostores/react'
import { Code, FolderGit2, type LucideIcon, Timer, Zap } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $reportsText } from '../../i18n/messages/reports'
import type { Stats } from '../../shared/api/stats'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { hourBreakdown } from '../../stores/reports/figures'
import { ranked, type RankedEntry } from '../../stores/stats/stats'
import { hourName } from '../ui/clock-labels'
import { Name } from '../ui/Name'
import { StatRow } from '../ui/StatCard'

export function Insights({ stats }: { stats: Stats }): ReactNode {
  const labels = useStore($labels)
  const text = useStore($reportsText)
  const common = useStore($commonText)
  const formats = useStore($formats)
  const { totalDuration, totalSessions, averageSessionDuration } = stats.summary
  const [language] = ranked(stats.languageStats)
  const [hour] = ranked(hourBreakdown(stats.hourly))
  const projects = ranked(stats.projectStats)
  const shareOf = (entry: RankedEntry | undefined): string | undefined =>
    entry && text.shareOfTime({ percent: formats.percent(entry.duration / (totalDuration || 1)) })

  return (
    <StatRow>
      <Insight
        label={text.topLanguage}
        icon={Code}
        value={language && labels.language(language.name)}
        detail={shareOf(language)}
      />
      <Insight
        label={text.peakHour}
        icon={Zap}
        value={hour && hourName(formats, Number(hour.name))}
        detail={shareOf(hour)}
      />
      <Insight
        label={text.totalProjects}
        icon={FolderGit2}
        value={formats.number(projects.length)}
        detail={projects[0] && text.mostTimeIn({ project: labels.name(projects[0].name) })}
      />
      <Insight
        label={text.averageSession}
        icon={Timer}
        value={totalSessions > 0 ? formats.duration(averageSessionDuration) : undefined}
        detail={totalSessions > 0 ? text.overSessions(totalSessions) : common.noSessions}
      />
    </StatRow>
  )
}

interface InsightProps {
  label: string
  icon: LucideIcon
  /** A missing value is shown as a dash, to tell it from zero. */
  value: string | undefined
  detail: string | undefined
}

function Insight({ label, icon: Icon, value, detail }: InsightProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="card flex gap-3 p-4 max-sm:flex-col sm:p-5">
      <span className="grid size-9 shrink-0 place-content-center rounded-lg bg-accent-soft text-accent-ink">
        <Icon />
      </span>
      <div className="min-w-0">
        <p className="text-sm font-medium text-muted">{label}</p>
        <p className="mt-0.5 text-xl font-semibold tracking-tight">
          <Name className="">{value ?? '–'}</Name>
        </p>
        <p title={detail} className="mt-0.5 line-clamp-2 text-xs wrap-anywhere text-muted">
          {detail}
        </p>
      </div>
    </div>
  )
}
