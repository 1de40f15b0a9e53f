import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $agentsText } from '../../i18n/messages/agents'
import { $describeCost, tokensOf, type Usage } from '../../stores/agents/figures'
import { $formats } from '../../stores/core/formats'

interface Figure {
  label: string
  value: number | undefined
  shown: string
  exact?: string
}

/** Time, tokens and cost, in that order, and the notes that belong to the cost. */
function useFigures(usage: Usage): { figures: Figure[]; notes: string[] } {
  const text = useStore($agentsText)
  const formats = useStore($formats)
  const { shown, notes } = useStore($describeCost)(usage)
  const [ms, tokens] = [usage.duration, tokensOf(usage)]
  const figures = [
    { label: text.agentTime, value: ms, shown: formats.duration(ms), exact: formats.exactDuration(ms) },
    { label: text.tokens, value: tokens, shown: formats.shortNumber(tokens), exact: formats.number(tokens) },
    { label: text.estimatedCost, value: usage.costMicros ?? undefined, shown },
  ]
  return { figures, notes }
}

/** The figures with their labels, for a card. */
export function UsageFacts({ usage, isCompact }: { usage: Usage; isCompact?: boolean }): ReactNode {
  const { figures, notes } = useFigures(usage)
  return (
    <div>
      <dl className={`flex flex-wrap gap-x-4 gap-y-2 ${isCompact ? '' : 'sm:gap-x-8'}`}>
        {figures.map(({ label, value, shown, exact }) => (
          <div key={label}>
            <dt className="text-xs text-muted">{label}</dt>
            <dd className={`font-semibold tabular-nums ${isCompact ? '' : 'text-lg'}`}>
              <data value={value} title={exact}>
                {shown}
              </data>
            </dd>
          </div>
        ))}
      </dl>
      {notes.length > 0 && <p className="mt-1 text-xs text-muted">{notes.join(' · ')}</p>}
    </div>
  )
}

/** A phone has no room for the column of time. */
const COLUMNS =
  'grid grid-cols-[minmax(0,1fr)_4rem_4.75rem] items-center gap-x-2 px-2.5 max-sm:*:nth-2:hidden sm:grid-cols-[minmax(0,1fr)_6.25rem_4.5rem_6rem]'

/** The headings of `UsageRow`s. Screen readers get them in each row. */
export function UsageHeadings(): ReactNode {
  const text = useStore($agentsText)
  return (
    <div aria-hidden className={`${COLUMNS} mb-1.5 text-right text-xs text-muted`}>
      <span />
      <span>{text.time}</span>
      <span>{text.tokens}</span>
      <span>{text.shortCost}</span>
    </div>
  )
}

interface UsageRowProps {
  usage: Usage
  /** Below the row, before the cost's notes. */
  note?: ReactNode
  className?: string
  /** The first column. */
  children: ReactNode
}

export function UsageRow({ usage, note, className = '', children }: UsageRowProps): ReactNode {
  const { figures, notes } = useFigures(usage)
  return (
    <div className={`${COLUMNS} py-2 text-sm ${className}`}>
      {children}
      {figures.map(({ label, value, shown, exact }) => (
        <span
          key={label}
          className={`text-right tabular-nums ${value === undefined ? 'text-muted' : 'last-of-type:font-medium'}`}
        >
          <span className="sr-only">{label} </span>
          <data value={value} title={exact}>
            {shown}
          </data>
        </span>
      ))}
      {(Boolean(note) || notes.length > 0) && (
        <div className="col-span-full mt-0.5 flex flex-wrap justify-between gap-x-4 text-xs text-muted">
          {note}
          {notes.length > 0 && <p>{notes.join(' · ')}</p>}
        </div>
      )}
    </div>
  )
}
