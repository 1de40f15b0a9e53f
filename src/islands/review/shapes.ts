import type { SharedReview } from '../../shared/api/review'
import { unitAround } from '../../shared/periods'
import { sumOf } from '../../shared/sum'
import { dateToDay } from '../../shared/time'

// The screen draws these shapes as SVG, and the picture on a canvas.

/** The ring's radii, around the origin. */
export const RING = { months: 84, inner: 104, outer: 200 }

export interface Ray {
  path: string
  /** Undefined for a day with no time. */
  color: string | undefined
}

/** A ray for each day of the year, clockwise from the top, longer for more time. */
export function raysOf({ year, daily }: SharedReview, lightness: number): Ray[] {
  const { start, end } = unitAround('year', dateToDay(`${year}-01-01`), 0)
  const times = new Map(daily.map(({ date, duration }) => [dateToDay(date), duration]))
  // The longest few days reach the edge together, so that one outlier does not shrink the whole ring.
  const longestFirst = [...times.values()].filter(ms => ms > 0).sort((a, b) => b - a)
  const edgeMs = longestFirst[Math.floor(longestFirst.length / 40)] ?? 1
  return Array.from({ length: end - start + 1 }, (_, index) => {
    const turn = index / (end - start + 1)
    const share = Math.min(1, (times.get(start + index) ?? 0) / edgeMs)
    const reach = RING.inner + 2 + share * (RING.outer - RING.inner - 2)
    // The hue goes from violet through pink and back through blue, so that December meets January.
    const hue = 290 + 75 * Math.sin(2 * Math.PI * turn)
    return {
      path: `M${onRing(turn, RING.inner).join()}L${onRing(turn, reach).join()}`,
      color: share > 0 ? `oklch(${lightness} 0.17 ${hue.toFixed()})` : undefined,
    }
  })
}

/** `turn` is the part of a full circle, clockwise from the top. */
export function onRing(turn: number, radius: number): [x: number, y: number] {
  const angle = 2 * Math.PI * turn
  return [rounded(radius * Math.sin(angle)), rounded(-radius * Math.cos(angle))]
}

/** The bands of a stream graph: series stacked around a middle line, the first on top. */
export function streamOf(series: number[][], width: number, height: number): string[] {
  const totals = series[0]?.map((_, column) => sumOf(series, values => values[column] ?? 0)) ?? []
  const scale = height / Math.max(...totals, 1)
  const step = width / totals.length

  function edgeBelow(count: number): [x: number, y: number][] {
    const points = totals.map((total, column): [number, number] => {
      const above = sumOf(series.slice(0, count), values => values[column] ?? 0)
      return [(column + 0.5) * step, height / 2 + (above - total / 2) * scale]
    })
    return [[0, points[0]?.[1] ?? 0], ...points, [width, points.at(-1)?.[1] ?? 0]]
  }
  return series.map((_, index) => `M${curve(edgeBelow(index))}L${curve(edgeBelow(index + 1).reverse())}Z`)
}

/** The curve is level at each point, so neighbouring edges never cross. */
function curve(points: [x: number, y: number][]): string {
  const parts = points.map(([x, y], index) => {
    const before = points[index - 1]
    if (!before) return [x, y].map(rounded).join()
    const middle = (before[0] + x) / 2
    return `C${[middle, before[1], middle, y, x, y].map(rounded).join()}`
  })
  return parts.join('')
}

function rounded(value: number): number {
  return Math.round(value * 100) / 100
}

/** The index of the first of the largest values. */
export function peakOf(values: number[]): number {
  return values.indexOf(Math.max(...values))
}

/** The weekdays in the order of a week that begins on `weekStart`. 0 is Monday. */
export function weekFrom(weekStart: number): number[] {
  return Array.from({ length: 7 }, (_, index) => (weekStart + index) % 7)
}
