import { useStore } from '@nanostores/react'
import { lazy, type ReactNode, Suspense, useMemo } from 'react'
import { $formats } from '../../stores/formats'
import { chartOptions, type ChartSpec } from './chart-options'
import { TimeTable } from './TimeTable'
import './chart.css'

// 160 kB, so the figures around a chart do not wait for it. Without it the table below still holds the values.
const ApexChart = lazy(() => import('react-apexcharts').catch(() => ({ default: () => null }) as never))

interface ChartProps extends ChartSpec {
  /** What the points are, as the heading of their column in the table that screen readers get. */
  pointHeading: string
  height?: number
}

/** Every chart of time. It is the only component that knows the chart library. */
export function Chart({ type, points, pointHeading, height = 260 }: ChartProps): ReactNode {
  const formats = useStore($formats)
  const options = useMemo(() => chartOptions({ type, points }, formats), [type, points, formats])
  return (
    <div className="relative">
      <div aria-hidden style={{ height }}>
        <Suspense>
          <ApexChart key={type} type={type} height={height} options={options} series={options.series} />
        </Suspense>
      </div>
      <TimeTable heading={pointHeading} rows={points} />
    </div>
  )
}
