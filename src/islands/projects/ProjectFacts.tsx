import { useStore } from '@nanostores/react'
import { Bot } from 'lucide-react'
import type { ReactNode } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $projectsText } from '../../i18n/messages/projects'
import type { Project } from '../../shared/api/projects'
import { $formats } from '../../stores/core/formats'

/** A project's figures of all time. */
export function ProjectTotals(props: { project: Project; formatTime: (ms: number) => string }): ReactNode {
  const text = useStore($projectsText)
  const dashboard = useStore($dashboardText)
  const formats = useStore($formats)
  const { totalDuration, agentDuration, sessions, totalLinesChanged } = props.project.stats
  // Only ended sessions count, and a zero would deny the time beside it.
  const formatSessions = (count: number): string =>
    count === 0 && totalDuration > 0 ? '–' : formats.number(count)
  const figures = [
    [text.time, totalDuration, props.formatTime],
    [dashboard.sessions, sessions, formatSessions],
    [dashboard.lines, totalLinesChanged, formats.shortNumber],
  ] as const
  return (
    <dl className="flex flex-wrap justify-between gap-x-4 gap-y-2">
      {figures.map(([label, value, format]) => (
        <div key={label}>
          <dt className="text-xs text-muted">{label}</dt>
          <dd className="font-semibold tabular-nums">
            <data value={value}>{format(value)}</data>
          </dd>
        </div>
      ))}
      {agentDuration > 0 && (
        <div className="mt-1 flex basis-full items-center justify-between gap-4 rounded-lg bg-raised px-2.5 py-1.5 text-sm">
          <dt className="flex items-center gap-2 text-muted">
            <Bot />
            {text.agentTime}
          </dt>
          <dd className="font-semibold tabular-nums">
            <data value={agentDuration}>{props.formatTime(agentDuration)}</data>
          </dd>
        </div>
      )}
    </dl>
  )
}

export function ProjectDates({ project }: { project: Project }): ReactNode {
  const text = useStore($projectsText)
  const formats = useStore($formats)
  const dates = [
    [text.created, project.createdAt, { dateStyle: 'medium' }],
    [text.lastActivity, project.stats.lastActivity, { dateStyle: 'medium', timeStyle: 'short' }],
  ] as const
  return (
    <dl className="flex flex-wrap justify-between gap-x-4 gap-y-2 border-t border-line pt-3 text-xs">
      {dates.map(([label, instant, options]) => (
        <div key={label}>
          <dt className="text-muted">{label}</dt>
          <dd>
            <time dateTime={instant}>{formats.instant(instant, options)}</time>
          </dd>
        </div>
      ))}
    </dl>
  )
}
