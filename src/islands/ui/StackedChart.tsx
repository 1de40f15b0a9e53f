import { useStore } from '@nanostores/react'
import { type ReactNode, useMemo, useState } from 'react'
import { sum, sumOf } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { Chart } from './Chart'
import type { ChartLine, ChartPoint } from './chart-options'
import { ColorDot } from './ColorDot'
import { Name } from './Name'

/** One project's or member's share of every bar. */
export interface Stack extends ChartLine {
  /** What a click on its legend entry selects. The stack that sums the rest has none. */
  value?: string
}

interface StackedChartProps {
  points: Omit<ChartPoint, 'durationMs'>[]
  /** Largest first. Memoise these and the points, as new ones redraw the chart. */
  stacks: Stack[]
  pointHeading: string
  height?: number
  /** Makes the legend filter the screen. Without it, the legend narrows only this chart. */
  filter?: { isSelected: (value: string) => boolean; onChange: (value: string | undefined) => void }
}

const ENTRY = 'flex min-h-8 max-w-full min-w-0 items-center gap-2 rounded-md px-2'

/** Stacked bars that open their point's link, above a legend that filters. */
export function StackedChart({ points, stacks, filter, ...chart }: StackedChartProps): ReactNode {
  const formats = useStore($formats)
  const [alone, showAlone] = useState<string>()
  const { isSelected, onChange } = filter ?? { isSelected: value => value === alone, onChange: showAlone }
  const drawn = useMemo(() => {
    const chosen = stacks.filter(stack => alone !== undefined && stack.value === alone)
    const lines = chosen.length > 0 ? chosen : stacks
    const totalAt = (index: number): number => sumOf(lines, line => line.durationsMs[index] ?? 0)
    return { lines, points: points.map((point, index) => ({ ...point, durationMs: totalAt(index) })) }
  }, [points, stacks, alone])

  return (
    <>
      <Chart type="bar" isStacked {...drawn} {...chart} />
      <ul className="-mx-2 mt-1 flex flex-wrap text-xs sm:gap-x-1 sm:text-sm">
        {stacks.map(({ value, title, color, durationsMs }) => {
          const entry = (
            <>
              <ColorDot color={color} />
              <Name className="max-w-56">{title}</Name>{' '}
              <span className="shrink-0 text-muted tabular-nums">{formats.duration(sum(durationsMs))}</span>
            </>
          )
          return (
            <li key={value ?? ''} className="max-w-full">
              {value === undefined ? (
                <span className={ENTRY}>{entry}</span>
              ) : (
                <button
                  type="button"
                  aria-pressed={isSelected(value)}
                  onClick={() => onChange(isSelected(value) ? undefined : value)}
                  className={`${ENTRY} cursor-pointer ring-accent hover:bg-raised aria-pressed:bg-accent-soft aria-pressed:ring-1`}
                >
                  {entry}
                </button>
              )}
            </li>
          )
        })}
      </ul>
    </>
  )
}
