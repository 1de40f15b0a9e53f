import type { ApexOptions } from 'apexcharts'
import type { Formats } from '../../shared/formats'
import { escapeHtml } from '../../shared/escape-html'
import { HOUR_MS, MINUTE_MS } from '../../shared/time'
import { ACCENT } from './colors'

export interface ChartPoint {
  /** Short, for the axis. */
  label: string
  /** In full, for the tooltip. */
  title: string
  durationMs: number
}

export interface ChartSpec {
  type: 'bar'
  points: ChartPoint[]
}

const GRID_LINES = 4
const STEPS_MS = [1, 2, 5, 10, 15, 30].map(minutes => minutes * MINUTE_MS)

/** A round length of time between grid lines, such that they reach the tallest point. */
export function gridStepMs(tallestMs: number): number {
  const roughMs = tallestMs / GRID_LINES
  const roundMs = HOUR_MS * 10 ** Math.max(0, Math.floor(Math.log10(roughMs / HOUR_MS)))
  return STEPS_MS.find(stepMs => stepMs >= roughMs) ?? Math.ceil(roughMs / roundMs) * roundMs
}

export function chartOptions({ points }: ChartSpec, formats: Formats): ApexOptions {
  const stepMs = gridStepMs(points.reduce((tallest, point) => Math.max(tallest, point.durationMs), 0))
  const tickCount = Math.min(points.length, 7)
  return {
    series: [{ data: points.map(point => point.durationMs) }],
    chart: {
      toolbar: { show: false },
      zoom: { enabled: false },
      animations: { enabled: false },
      fontFamily: 'inherit',
      parentHeightOffset: 0,
    },
    colors: [ACCENT],
    fill: { opacity: 1 },
    plotOptions: {
      bar: { borderRadius: points.length > 100 ? 0 : 3, borderRadiusApplication: 'end', columnWidth: '70%' },
    },
    dataLabels: { enabled: false },
    states: { active: { filter: { type: 'none' } } },
    grid: { strokeDashArray: 3, padding: { top: -12, right: 12, bottom: 0 } },
    xaxis: {
      categories: points.map(point => point.label),
      tickAmount: tickCount,
      labels: { rotate: 0, hideOverlappingLabels: true },
      axisBorder: { show: false },
      axisTicks: { show: false },
    },
    yaxis: {
      min: 0,
      max: stepMs * GRID_LINES,
      tickAmount: GRID_LINES,
      labels: { formatter: ms => (stepMs >= HOUR_MS ? formats.hours(ms) : formats.duration(ms)) },
    },
    tooltip: {
      shared: true,
      intersect: false,
      // The library takes this as HTML.
      custom({ dataPointIndex }: { dataPointIndex: number }) {
        const point = points[dataPointIndex]
        if (!point) return ''
        const time = formats.exactDuration(point.durationMs)
        return `<div class="chart-tooltip">${escapeHtml(point.title)}<strong>${escapeHtml(time)}</strong></div>`
      },
    },
  }
}
