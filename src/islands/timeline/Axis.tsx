import { useStore } from '@nanostores/react'
import { memo, type ReactNode } from 'react'
import type { TimelineDay } from '../../shared/api/timeline'
import { HOUR_MS, MINUTE_MS, toInstant } from '../../shared/time'
import { $formats } from '../../stores/core/formats'
import { type Span, spanOf } from '../../stores/timeline/clock'
import { place } from './geometry'
import { clockLabel } from './labels'

const TICK_STEPS_MS = [5, 10, 15, 30, 60, 120, 180, 360, 720].map(minutes => minutes * MINUTE_MS)
/** The room that a label needs, with its minutes and without. */
const LABEL_PX = { clock: 72, hour: 48 }

interface AxisProps {
  day: Pick<TimelineDay, 'start' | 'end'>
  shown: Span
  widthPx: number
}

/** The hours. Their lines run down the nearest positioned ancestor. */
export const Axis = memo(function Axis(props: AxisProps): ReactNode {
  const { day, shown, widthPx } = props
  const formats = useStore($formats)
  const labelMsOf = (step: number): number =>
    (LABEL_PX[step < HOUR_MS ? 'clock' : 'hour'] * (shown.endMs - shown.startMs)) / widthPx
  const stepMs = TICK_STEPS_MS.find(ms => ms >= labelMsOf(ms)) ?? Infinity
  const labelOf = (ms: number): string =>
    stepMs < HOUR_MS ? clockLabel(formats, ms) : formats.instant(toInstant(ms), { hour: 'numeric' })
  const ticks: number[] = []
  for (let ms = spanOf(day).startMs; ms < shown.endMs; ms += stepMs) if (ms >= shown.startMs) ticks.push(ms)
  return (
    <div
      aria-hidden
      data-project=""
      className="h-7 text-[0.6875rem] whitespace-nowrap text-muted tabular-nums"
    >
      {ticks.map(ms => (
        <span
          key={ms}
          className="absolute inset-y-0 w-0 border-l border-line pt-1 indent-1.5"
          style={{ left: place(shown, { startMs: ms, endMs: ms }).left }}
        >
          {shown.endMs - ms >= labelMsOf(stepMs) * 0.9 && labelOf(ms)}
        </span>
      ))}
    </div>
  )
})
