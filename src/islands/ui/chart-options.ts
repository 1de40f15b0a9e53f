import type { ApexOptions } from 'apexcharts'
import { escapeHtml } from '../../shared/escape-html'
import type { Formats } from '../../shared/formats'
import { HOUR_MS, MINUTE_MS } from '../../shared/time'
import { ACCENT } from './colors'
import { cutToWidth } from './cut-to-width'

export interface ChartPoint {
  /** Short, for the axis. */
  label: string
  /** In full, for the tooltip. */
  title: string
  durationMs: number
  /** Replaces the duration in the point's link. */
  summary?: string
  /** The colour of the point's bar or slice. */
  color?: string
  /** Where a click leads: the point's day on the timeline, unless `hrefLabel` says otherwise. */
  href?: string
  hrefLabel?: string
}

export interface ChartLine {
  title: string
  color: string
  /** One for each point. */
  durationsMs: number[]
}

export interface ChartSpec {
  type: 'bar' | 'pie' | 'line'
  points: ChartPoint[]
  /**
   * What a line chart draws. Its points then give the axis, and the total of the lines. A bar chart
   * draws them side by side, with no total.
   */
  lines?: ChartLine[]
  /** Piles a bar chart's lines up, the first at the bottom. Its points then give their total. */
  isStacked?: boolean
  /** Lays bars on their side, which leaves room for names. */
  isHorizontal?: boolean
  /** Leaves room for fewer and shorter labels. */
  isNarrow?: boolean
  /** Formats the tooltip's duration. The default is exact to the second. */
  formatTime?: (ms: number) => string
  /** A click or a tap in the column of a point. */
  onPick?: (index: number, isTap: boolean) => void
}

const GRID_LINES = 4
const STEPS_MS = [1, 2, 5, 10, 15, 30].map(minutes => minutes * MINUTE_MS)

/** A round length of time between grid lines, such that they reach the tallest point. */
export function gridStepMs(tallestMs: number): number {
  const roughMs = tallestMs / GRID_LINES
  const roundMs = HOUR_MS * 10 ** Math.max(0, Math.floor(Math.log10(roughMs / HOUR_MS)))
  // With steps of 10 hours only, a chart that peaks just above 40 hours would be almost half empty.
  const grainMs = roundMs > HOUR_MS && roughMs < 3 * roundMs ? roundMs / 2 : roundMs
  return STEPS_MS.find(stepMs => stepMs >= roughMs) ?? Math.ceil(roughMs / grainMs) * grainMs
}

/**
 * The library writes series names, slice labels and categories into its tooltips and legend as HTML, even
 * into ones that it does not show. So it gets no names or labels, and categories reach only the axis.
 */
export function chartOptions(spec: ChartSpec, formats: Formats): ApexOptions {
  const isPie = spec.type === 'pie'
  return {
    chart: {
      stacked: spec.isStacked ?? false,
      toolbar: { show: false },
      zoom: { enabled: false },
      animations: { enabled: false },
      fontFamily: 'inherit',
      parentHeightOffset: 0,
      events: {
        // The index is text when it was read from a bar, and null outside every column.
        click: (event: Event, _chart, at: { dataPointIndex: number | string | null }) =>
          spec.onPick?.(Number(at.dataPointIndex ?? -1), isTap(event)),
      },
    },
    legend: { show: false },
    dataLabels: { enabled: false },
    // A lightened part of a stack would look like another project's.
    states: {
      active: { filter: { type: 'none' } },
      hover: { filter: { type: spec.isStacked ? 'none' : 'lighten' } },
    },
    tooltip: {
      shared: !isPie,
      intersect: false,
      theme: 'light',
      fillSeriesColor: false,
      x: { formatter: () => '' },
      custom: (at: { seriesIndex: number; dataPointIndex: number }) =>
        tooltipHtml(
          spec,
          isPie ? at.seriesIndex : at.dataPointIndex,
          spec.formatTime ?? formats.exactDuration,
        ),
    },
    ...{ bar: barOptions, pie: pieOptions, line: lineOptions }[spec.type](spec, formats),
  }
}

/** A tap fires twice, the second time as an emulated mouse event. */
function isTap(event: Event): boolean {
  return event.type === 'touchend' || matchMedia('(pointer: coarse)').matches
}

function barOptions(spec: ChartSpec, formats: Formats): ApexOptions {
  const { points, lines, isStacked, isHorizontal = false } = spec
  const series = lines?.map(line => line.durationsMs) ?? [points.map(point => point.durationMs)]
  const hasColors = points.some(point => point.color)
  const heightsMs = isStacked ? points.map(point => point.durationMs) : series.flat()
  return {
    ...axes(spec, heightsMs, formats),
    series: series.map(data => ({ data })),
    colors: colorsOf(lines ?? (hasColors ? points : [{}])),
    fill: { opacity: 1 },
    plotOptions: {
      bar: {
        horizontal: isHorizontal,
        distributed: hasColors,
        // The library rounds the wrong parts of a stack whose top is empty.
        borderRadius: isStacked || heightsMs.length > (spec.isNarrow ? 40 : 100) ? 0 : 3,
        borderRadiusApplication: 'end',
        columnWidth: `${Math.min(70, 12 * heightsMs.length)}%`,
        barHeight: `${Math.min(64, 20 * points.length)}%`,
      },
    },
  }
}

function pieOptions({ points }: ChartSpec): ApexOptions {
  return {
    series: points.map(point => point.durationMs),
    colors: colorsOf(points),
    fill: { opacity: 1 },
    stroke: { width: points.length > 1 ? 3 : 0 },
    plotOptions: { pie: { expandOnClick: false } },
  }
}

function lineOptions(spec: ChartSpec, formats: Formats): ApexOptions {
  const { lines = [] } = spec
  return {
    ...axes(
      spec,
      lines.flatMap(line => line.durationsMs),
      formats,
    ),
    series: lines.map(line => ({ data: line.durationsMs })),
    colors: colorsOf(lines),
    fill: { opacity: 1 },
    stroke: { width: 2, curve: 'straight' },
    markers: { strokeWidth: 0, hover: { size: 4 } },
  }
}

function colorsOf(items: { color?: string }[]): string[] {
  return items.map(item => item.color ?? ACCENT)
}

function axes(spec: ChartSpec, durationsMs: number[], formats: Formats): ApexOptions {
  const { points, isHorizontal, isNarrow } = spec
  const stepMs = gridStepMs(durationsMs.reduce((tallest, ms) => Math.max(tallest, ms), 0))
  const formatTick = (ms: number): string =>
    stepMs >= HOUR_MS || (ms > 0 && ms % HOUR_MS === 0) ? formats.hours(ms) : formats.duration(ms)
  const scale = { min: 0, max: stepMs * GRID_LINES, tickAmount: GRID_LINES }
  const xaxis = {
    categories: points.map(point => point.label),
    axisBorder: { show: false },
    axisTicks: { show: false },
    tooltip: { enabled: false },
  }
  const grid = { strokeDashArray: 3, padding: { top: -12, right: 12, bottom: 0 } }
  if (isHorizontal) {
    const [maxWidth, fontSize] = [isNarrow ? 104 : 170, '13px']
    // The library would cut a label at its end. It keeps a margin inside `maxWidth`.
    const cutLabel = (label: string): string => cutToWidth(label, maxWidth - 32, document.body, fontSize)
    return {
      grid: { ...grid, xaxis: { lines: { show: true } }, yaxis: { lines: { show: false } } },
      xaxis: {
        ...xaxis,
        ...scale,
        categories: xaxis.categories.map(cutLabel),
        labels: { formatter: ms => formatTick(Number(ms)) },
      },
      yaxis: { labels: { maxWidth, style: { fontSize } } },
    }
  }
  return {
    // The library's margins would take a quarter of a phone's width.
    grid: isNarrow ? { ...grid, padding: { ...grid.padding, left: 0, right: -8 } } : grid,
    xaxis: {
      ...xaxis,
      tickAmount: tickAmountOf(spec),
      labels: { rotate: 0, hideOverlappingLabels: true },
    },
    yaxis: { ...scale, labels: { formatter: formatTick, offsetX: isNarrow ? -12 : 0 } },
  }
}

/** How many gaps lie between the labels of the x axis. */
function tickAmountOf({ type, points, isNarrow }: ChartSpec): number {
  if (!isNarrow) return Math.min(points.length, 7)
  // Labels as long as "Dec 2025" would touch.
  const mostLabels = points.some(({ label }) => /\D\d{4}$/.test(label)) ? 3 : 4
  if (type !== 'bar' || points.length <= mostLabels) return Math.min(points.length, mostLabels - 1)
  // The library labels every nth bar, and rounds n. If it rounded down, one more label would be cut off at the edge.
  const barsPerLabel = Math.ceil(points.length / mostLabels)
  return points.length / barsPerLabel - 1
}

function tooltipHtml(
  { type, points, lines = [], isStacked }: ChartSpec,
  index: number,
  formatTime: (ms: number) => string,
): string {
  const point = points[index]
  if (!point) return ''
  const time = (ms: number): string => escapeHtml(formatTime(ms))
  const rows = lines.map(({ title, color, durationsMs }) => {
    const ms = durationsMs[index] ?? 0
    const dot = `<i style="background:${escapeHtml(color)}"></i>`
    return ms === 0 ? '' : `<p>${dot}<span>${escapeHtml(title)}</span>${time(ms)}</p>`
  })
  const total =
    type === 'bar' && lines.length > 0 && !isStacked ? '' : `<strong>${time(point.durationMs)}</strong>`
  return `<div class="chart-tooltip">${escapeHtml(point.title)}${total}${rows.join('')}</div>`
}
