import { useStore } from '@nanostores/react'
import { type ReactNode, useMemo } from 'react'
import ApexChart from 'react-apexcharts'
import { $formats } from '../../stores/core/formats'
import { chartOptions, type ChartSpec } from './chart-options'

/** The only component that knows the chart library. A new `spec` redraws it. */
export default function ApexView({ spec, height }: { spec: ChartSpec; height: number }): ReactNode {
  const formats = useStore($formats)
  const options = useMemo(() => chartOptions(spec, formats), [spec, formats])
  return (
    <ApexChart key={spec.type} type={spec.type} height={height} options={options} series={options.series} />
  )
}
