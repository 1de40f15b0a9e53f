import { useStore } from '@nanostores/react'
import { ArrowDownRight, ArrowUpRight, type LucideIcon, Minus } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { isFromAlmostNothing } from '../../shared/comparison'
import { $formats } from '../../stores/core/formats'

interface StatCardProps {
  label: string
  icon: LucideIcon
  value: number
  kind: 'duration' | 'count'
  /** Replaces the usual short form of the value. */
  display?: string
  /** The previous period's value, to show the change. */
  previous?: number
}

/** The most characters that fit in half a phone's width at the full font size. */
const PHONE_CHARACTERS = 11

/** A headline figure: short on the page, exact on hover. */
export function StatCard({ label, icon, value, kind, display, previous }: StatCardProps): ReactNode {
  const formats = useStore($formats)
  const [short, exact] =
    kind === 'duration' ? [formats.duration, formats.exactDuration] : [formats.shortNumber, formats.number]
  return (
    <FigureCard label={label} icon={icon} value={value} shown={display ?? short(value)} exact={exact(value)}>
      {previous !== undefined && <Change value={value} previous={previous} previousText={short(previous)} />}
    </FigureCard>
  )
}

interface FigureCardProps extends Pick<StatCardProps, 'label' | 'icon'> {
  value: number | undefined
  shown: string
  exact?: string
  /** Below the figure. */
  children?: ReactNode
}

/** The frame of a headline figure that is already formatted. */
export function FigureCard({ label, icon: Icon, value, shown, exact, children }: FigureCardProps): ReactNode {
  return (
    <div role="group" aria-label={label} className="card flex flex-col p-4 sm:p-5">
      <div className="flex flex-1 items-start justify-between gap-2 text-sm font-medium text-muted">
        {label}
        <Icon className="mt-0.5" />
      </div>
      <data
        value={value}
        title={exact}
        className={`mt-2 block font-semibold tracking-tight tabular-nums sm:text-[1.75rem]/[1.4] ${shown.length > PHONE_CHARACTERS ? 'text-base/7' : 'text-xl'}`}
      >
        {shown}
      </data>
      {children && <div className="mt-1 text-xs text-muted">{children}</div>}
    </div>
  )
}

export function StatRow({ children }: { children: ReactNode }): ReactNode {
  return <div className="grid grid-cols-2 gap-3 sm:gap-4 xl:grid-cols-4">{children}</div>
}

interface ChangeProps {
  value: number
  previous: number
  previousText: string
  /** Names the previous period more exactly. */
  versus?: string
}

/** How a figure compares with the previous period. */
export function Change({ value, previous, previousText, versus }: ChangeProps): ReactNode {
  const text = useStore($commonText)
  const formats = useStore($formats)
  if (previous === 0) return <span className="block text-xs text-muted">{text.noPrevious}</span>
  if (isFromAlmostNothing(value, previous)) {
    return (
      <span className="flex items-center gap-0.5 text-xs font-medium text-good">
        <ArrowUpRight className="size-3.5" />
        {text.roseFrom({ value: previousText })}
      </span>
    )
  }

  const percent = formats.percent(Math.abs(value - previous) / previous)
  // Less coding is not a fault, so a fall is not red.
  const { Arrow, color, words } =
    value > previous
      ? { Arrow: ArrowUpRight, color: 'text-good', words: text.rose({ percent }) }
      : value < previous
        ? { Arrow: ArrowDownRight, color: 'text-warn', words: text.fell({ percent }) }
        : { Arrow: Minus, color: '', words: text.unchanged }
  return (
    <span title={previousText} className="flex flex-wrap items-center gap-x-1.5 text-xs text-muted">
      <span className={`inline-flex items-center gap-0.5 font-medium ${color}`}>
        <Arrow className="size-3.5" />
        <span aria-hidden>{percent}</span>
        <span className="sr-only">{words}</span>
      </span>
      {versus ?? text.versusPrevious}
    </span>
  )
}
