import { useStore } from '@nanostores/react'
import { type ReactNode, useMemo } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { $projectsText } from '../../i18n/messages/projects'
import type { ProjectSeries } from '../../shared/api/dashboard'
import { sum, sumOf } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { $projectColors } from '../../stores/core/project-colors'
import { $chartType, $formatTime, CHART_TYPES, chooseChartType } from '../../stores/projects/choices'
import { $periodSeries } from '../../stores/projects/projects'
import { useBarPoints } from '../stats/use-bar-points'
import { useStacks } from '../stats/use-stacks'
import { Card, CardNote } from '../ui/Card'
import { Chart } from '../ui/Chart'
import type { ChartLine, ChartPoint } from '../ui/chart-options'
import { ChartLegend } from '../ui/ChartLegend'
import { RemoteView } from '../ui/RemoteView'
import { Segmented } from '../ui/Segmented'

/** A share of the time, which any of the three charts can draw. */
type Part = ChartPoint & ChartLine

const HEIGHT = 280

export function Distribution(): ReactNode {
  const text = useStore($projectsText)
  const dashboard = useStore($dashboardText)
  const type = useStore($chartType)
  const types = (
    <Segmented
      label={text.chartType}
      choices={CHART_TYPES}
      labelOf={choice => text[choice]}
      value={type}
      onChange={chooseChartType}
    />
  )
  return (
    <Card title={text.distribution} aside={types}>
      <RemoteView store={$periodSeries} failedText={text.statsFailed}>
        {series =>
          series.projects.length > 0 ? <Shares series={series} /> : <CardNote>{dashboard.quiet}</CardNote>
        }
      </RemoteView>
    </Card>
  )
}

function Shares({ series }: { series: ProjectSeries }): ReactNode {
  const type = useStore($chartType)
  const stacks = useStacks(series, useStore($projectColors))
  const parts = useMemo(
    () => stacks.map((stack): Part => ({ ...stack, label: stack.title, durationMs: sum(stack.durationsMs) })),
    [stacks],
  )
  return type === 'line' ? <Lines parts={parts} series={series} /> : <Totals type={type} parts={parts} />
}

function Totals({ type, parts }: { type: 'bar' | 'pie'; parts: Part[] }): ReactNode {
  const text = useStore($projectsText)
  const formats = useStore($formats)
  const formatTime = useStore($formatTime)
  const totalMs = sumOf(parts, part => part.durationMs)
  const entries = parts.map(part => ({
    ...part,
    figures: (
      <>
        <span className="ml-auto shrink-0 tabular-nums">{formatTime(part.durationMs)}</span>
        <span className="w-10 shrink-0 text-right text-xs text-muted tabular-nums">
          {formats.percent(part.durationMs / totalMs)}
        </span>
      </>
    ),
  }))
  return (
    <div className="grid grid-cols-1 items-center gap-x-8 gap-y-4 lg:grid-cols-[minmax(0,3fr)_minmax(0,2fr)]">
      <Chart
        type={type}
        isHorizontal
        points={parts}
        pointHeading={text.project}
        formatTime={formatTime}
        height={HEIGHT}
      />
      <ChartLegend type={type} entries={entries} className="grid grid-cols-1 gap-3" />
    </div>
  )
}

function Lines({ parts, series }: { parts: Part[]; series: ProjectSeries }): ReactNode {
  const common = useStore($commonText)
  const formatTime = useStore($formatTime)
  const bars = useBarPoints(series)
  const points = useMemo(
    () =>
      bars.map((bar, index) => ({ ...bar, durationMs: sumOf(parts, part => part.durationsMs[index] ?? 0) })),
    [bars, parts],
  )
  return (
    <>
      <Chart
        type="line"
        points={points}
        lines={parts}
        pointHeading={common.date}
        formatTime={formatTime}
        height={HEIGHT - 32}
      />
      <ChartLegend
        type="line"
        entries={parts}
        className="mt-3 flex flex-wrap justify-center gap-x-5 gap-y-1 *:max-w-56"
      />
    </>
  )
}
