import { useStore } from '@nanostores/react'
import { type KeyboardEvent, type ReactNode, useState } from 'react'
import { $linkText } from '../../i18n/messages/timeline-links'
import { $formats } from '../../stores/core/formats'
import type { ChartPoint } from './chart-options'

const STEPS: Partial<Record<string, number>> = { ArrowLeft: -1, ArrowRight: 1 }

/**
 * A chart's links for a keyboard or a finger: one tab stop, which the arrow keys move from point to point.
 * It shows while it has the focus, or after a tap, which would otherwise leave no time to read the tooltip.
 */
export function PointLink({
  points,
  tappedIndex = -1,
}: {
  points: ChartPoint[]
  tappedIndex?: number
}): ReactNode {
  const text = useStore($linkText)
  const formats = useStore($formats)
  const [chosenIndex, choose] = useState(tappedIndex)
  const index = points[chosenIndex]
    ? chosenIndex
    : Math.max(
        points.findLastIndex(point => point.durationMs > 0),
        0,
      )
  const point = points[index]
  if (!point) return null

  function step(event: KeyboardEvent): void {
    const by = STEPS[event.key]
    if (!by || event.altKey || event.metaKey) return
    event.preventDefault()
    if (points[index + by]) choose(index + by)
  }
  return (
    <div className={`text-center text-xs ${points[tappedIndex] ? '' : 'not-focus-within:sr-only'}`}>
      <a href={point.href} onKeyDown={step} aria-live="polite" className="link inline-block py-1">
        <span aria-hidden className="pointer-coarse:hidden">
          ← →{' '}
        </span>
        {point.title} · {point.summary ?? formats.duration(point.durationMs)} · {point.hrefLabel ?? text.open}
      </a>
    </div>
  )
}
