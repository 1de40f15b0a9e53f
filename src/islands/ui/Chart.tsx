import {
  lazy,
  type ReactNode,
  type RefCallback,
  Suspense,
  useCallback,
  useEffect,
  useEffectEvent,
  useMemo,
  useState,
} from 'react'
import { $route } from '../../stores/core/router'
import type { ChartSpec } from './chart-options'
import './chart.css'
import { PointLink } from './PointLink'
import { TimeTable } from './TimeTable'

// The chart library is 160 kB, so it loads lazily. If it fails to load, the table still has the values.
const ApexView = lazy(() => import('./apexcharts-view').catch(() => ({ default: (): ReactNode => null })))

interface ChartProps extends Omit<ChartSpec, 'isNarrow' | 'onPick'> {
  /** What the points are, as the heading of their column in the table that screen readers get. */
  pointHeading: string
  height?: number
}

/** Every chart of time. */
export function Chart(props: ChartProps): ReactNode {
  const { type, points, lines, isStacked, isHorizontal, formatTime, pointHeading, height = 260 } = props
  const [isNarrow, watchWidth] = useIsNarrow()
  const [picked, pick] = useState<{ index: number; isTap: boolean }>()
  const hasLinks = points.some(point => point.href)
  // ApexCharts keeps its first click handler while the options look equal, so the handler must not close
  // over the points.
  const open = useEffectEvent((index: number) => {
    const href = points[index]?.href
    if (href) $route.open(href)
  })
  useEffect(() => {
    if (picked?.isTap === false) open(picked.index)
  }, [picked])
  const spec = useMemo(
    (): ChartSpec => ({
      type,
      points,
      lines,
      isStacked,
      isHorizontal,
      isNarrow,
      formatTime,
      onPick: (index, isTap) => pick({ index, isTap }),
    }),
    [type, points, lines, isStacked, isHorizontal, isNarrow, formatTime],
  )
  return (
    <div ref={watchWidth} className={`relative ${isStacked ? 'chart-stacked' : ''}`}>
      <div aria-hidden style={{ height }} className={hasLinks ? 'cursor-pointer' : undefined}>
        <Suspense>
          <ApexView spec={spec} height={height} />
        </Suspense>
      </div>
      {hasLinks && <PointLink key={picked?.index} points={points} tappedIndex={picked?.index} />}
      <TimeTable
        heading={pointHeading}
        rows={points}
        lines={lines}
        hasTotal={type !== 'bar' || !lines || isStacked === true}
      />
    </div>
  )
}

const NARROW_PX = 520

/** The library does not hide overlapping labels once it is told how many to draw. */
function useIsNarrow(): [boolean, RefCallback<HTMLElement>] {
  const [isNarrow, setNarrow] = useState(false)
  const watchWidth = useCallback((element: HTMLElement) => {
    const observer = new ResizeObserver(() => setNarrow(element.clientWidth < NARROW_PX))
    observer.observe(element)
    return () => observer.disconnect()
  }, [])
  return [isNarrow, watchWidth]
}
