import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { ProjectBars } from '../../shared/api/dashboard'
import { sum } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { ColorDot } from '../ui/ColorDot'
import type { ColorOf } from '../ui/colors'
import { Name } from '../ui/Name'
import { useStacks } from './use-stacks'

interface ProjectTotalsProps {
  bars: ProjectBars
  colorOf: ColorOf
  emptyText: string
}

/** The legend of today's strip or this week's bars. It adds up to the card's total. */
export function ProjectTotals({ bars, colorOf, emptyText }: ProjectTotalsProps): ReactNode {
  const formats = useStore($formats)
  const stacks = useStacks(bars, colorOf)
  if (stacks.length === 0) return <p className="mt-4 text-sm text-muted">{emptyText}</p>
  return (
    <ul className="mt-4 flex flex-wrap gap-x-5 gap-y-1.5 text-sm">
      {stacks.map(({ value, title, color, durationsMs }) => (
        <li key={value ?? ''} className="flex max-w-full items-center gap-2">
          <ColorDot color={color} />
          <Name className="max-w-56">{title}</Name>{' '}
          <span className="shrink-0 text-muted tabular-nums">{formats.duration(sum(durationsMs))}</span>
        </li>
      ))}
    </ul>
  )
}
