import { useStore } from '@nanostores/react'
import type { ComponentProps, ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { ProjectSeries } from '../../shared/api/dashboard'
import type { Stats } from '../../shared/api/stats'
import { sumOf } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { $projectColors } from '../../stores/core/project-colors'
import { type RemoteStore, valueOf } from '../../stores/core/remote'
import { Card, CardNote } from '../ui/Card'
import { RemoteView } from '../ui/RemoteView'
import { StackedChart } from '../ui/StackedChart'
import { useBarPoints } from './use-bar-points'
import { useStacks } from './use-stacks'

type Filter = ComponentProps<typeof StackedChart>['filter']

interface ProjectChartProps extends Pick<Stats, 'daily'> {
  store: RemoteStore<ProjectSeries>
  filter?: Filter
}

const TITLES = {
  hour: 'timePerHour',
  day: 'timePerDay',
  week: 'timePerWeek',
  month: 'timePerMonth',
  year: 'timePerYear',
} as const

/** A range's time, stacked by project. A day's bar opens it on the timeline, and a longer bar becomes the range. */
export function ProjectChart({ store, daily, filter }: ProjectChartProps): ReactNode {
  const text = useStore($dashboardText)
  const formats = useStore($formats)
  const unit = valueOf(useStore(store))?.unit ?? 'day'
  const active = daily.filter(day => day.duration > 0)
  const averageMs = sumOf(active, day => day.duration) / active.length
  return (
    <Card
      title={text[TITLES[unit]]}
      aside={active.length > 1 && text.dailyAverage({ time: formats.duration(averageMs) })}
    >
      <div className={`flex grow flex-col justify-center ${active.length > 0 ? 'min-h-74' : ''}`}>
        <RemoteView store={store} failedText={text.chartFailed}>
          {series =>
            series.projects.length > 0 ? (
              <Bars series={series} filter={filter} />
            ) : (
              <CardNote>{text.quiet}</CardNote>
            )
          }
        </RemoteView>
      </div>
    </Card>
  )
}

function Bars({ series, filter }: { series: ProjectSeries; filter: Filter }): ReactNode {
  const text = useStore($dashboardText)
  const common = useStore($commonText)
  const points = useBarPoints(series)
  const stacks = useStacks(series, useStore($projectColors))
  return (
    <StackedChart
      points={points}
      stacks={stacks}
      filter={filter}
      pointHeading={series.unit === 'hour' ? text.hour : common.date}
    />
  )
}
