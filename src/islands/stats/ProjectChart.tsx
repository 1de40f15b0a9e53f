import { useStore } from '@nanostores/react'
import { type ComponentProps, type ReactNode, useMemo } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { ProjectSeries } from '../../shared/api/dashboard'
import type { Stats } from '../../shared/api/stats'
import type { Formats } from '../../shared/formats'
import { unitAround } from '../../shared/periods'
import { sumOf } from '../../shared/sum'
import { dateToDay, dayToDate } from '../../shared/time'
import { dayPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { $weekStart } from '../../stores/core/preferences'
import { $projectColors } from '../../stores/core/project-colors'
import { type RemoteStore, valueOf } from '../../stores/core/remote'
import { $route, $search } from '../../stores/core/router'
import { Card, CardNote } from '../ui/Card'
import { hourSpan, shortHourName } from '../ui/clock-labels'
import { RemoteView } from '../ui/RemoteView'
import { StackedChart } from '../ui/StackedChart'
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
const SHORT_DATE: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' }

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
  const formats = useStore($formats)
  const weekStart = useStore($weekStart)
  const [path, search] = [useStore($route)?.path, useStore($search)]
  const { unit, bars } = series
  const stacks = useStacks(series, useStore($projectColors))

  const points = useMemo(
    () =>
      bars.map(({ date, hour = 0 }) => {
        if (unit === 'hour')
          return { label: shortHourName(formats, hour), title: hourSpan(formats, hour), href: dayPath(date) }
        if (unit === 'day') {
          const title = formats.day(date, { ...SHORT_DATE, weekday: 'short', year: 'numeric' })
          return { label: formats.day(date, SHORT_DATE), title, href: dayPath(date) }
        }
        const whole = unitAround(unit, dateToDay(date), weekStart)
        const [start, end] = [dayToDate(whole.start), dayToDate(whole.end)]
        const kept = [...search].filter(([name]) => !['period', 'start', 'end', 'page'].includes(name))
        const query = new URLSearchParams([...kept, ['start', start], ['end', end]])
        const names = nameBar(unit, date, end < series.range.end ? end : series.range.end, formats)
        return { ...names, href: `${path ?? ''}?${query.toString()}`, hrefLabel: text.showRange }
      }),
    [unit, bars, series.range.end, weekStart, path, search, formats, text],
  )
  return (
    <StackedChart
      points={points}
      stacks={stacks}
      filter={filter}
      pointHeading={unit === 'hour' ? text.hour : common.date}
    />
  )
}

function nameBar(
  unit: 'week' | 'month' | 'year',
  start: string,
  end: string,
  formats: Formats,
): { label: string; title: string } {
  if (unit === 'year') return { label: start.slice(0, 4), title: start.slice(0, 4) }
  if (unit === 'month') {
    const named = (month: 'short' | 'long'): string => formats.day(start, { month, year: 'numeric' })
    return { label: named('short'), title: named('long') }
  }
  const label = formats.day(start, SHORT_DATE)
  return { label, title: `${label} – ${formats.day(end)}` }
}
