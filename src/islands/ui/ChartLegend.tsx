import type { ReactNode } from 'react'
import type { ChartSpec } from './chart-options'
import { type Texture, texturesFor } from './colors'

interface ChartLegendProps {
  type: ChartSpec['type']
  /** In the order that the chart got them. */
  entries: { title: string; color: string; figures?: ReactNode }[]
  className?: string
}

/** Names a chart's bars, slices or lines. The chart library's own legend would take those names as HTML. */
export function ChartLegend({ type, entries, className = '' }: ChartLegendProps): ReactNode {
  const textures = texturesFor(entries.map(entry => entry.color))
  return (
    <ul className={`text-sm ${className}`}>
      {entries.map(({ title, color, figures }, index) => (
        <li key={title} className="flex min-w-0 items-center gap-2.5">
          <Swatch type={type} color={color} {...textures[index]} />
          <span title={title} className="truncate font-medium">
            {title}
          </span>
          {figures}
        </li>
      ))}
    </ul>
  )
}

function Swatch(props: Pick<ChartLegendProps, 'type'> & { color: string } & Partial<Texture>): ReactNode {
  const { type, color, hatching, dash } = props
  if (type === 'line') {
    return (
      <svg aria-hidden width="18" height="2" className="shrink-0">
        <path d="M0 1h18" stroke={color} strokeWidth="2" strokeDasharray={dash} />
      </svg>
    )
  }
  // Bars have their names beside them, and so need no texture.
  const background =
    type === 'pie' && hatching
      ? `repeating-linear-gradient(${hatching.degrees}deg, ${color} 0 2px, transparent 2px 5px)`
      : color
  return <span aria-hidden className="size-3 shrink-0 rounded-xs" style={{ background }} />
}
