import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { Breakdown } from '../../shared/api/stats'
import { $formats } from '../../stores/formats'
import { ranked } from '../../stores/stats'
import { CardNote } from './Card'
import { ColorDot } from './ColorDot'

interface BreakdownListProps {
  breakdown: Breakdown
  emptyText: string
  limit?: number
  colorOf?: (name: string) => string
}

/** The largest entries of any breakdown, and a line for the rest, so that the list adds up to the total. */
export function BreakdownList({ breakdown, emptyText, limit = 5, colorOf }: BreakdownListProps): ReactNode {
  const text = useStore($commonText)
  const entries = ranked(breakdown)
  const [largest] = entries
  if (!largest) return <CardNote>{emptyText}</CardNote>

  const sum = (list: typeof entries): number => list.reduce((total, entry) => total + entry.duration, 0)
  const totalMs = sum(entries)
  const rest = entries.slice(limit)
  return (
    <>
      <ol className="grid grid-cols-1 gap-1.5">
        {entries.slice(0, limit).map(({ name, duration, files }) => (
          <li key={name} className="relative isolate flex h-9 items-center gap-2.5 px-2.5 text-sm">
            <span
              className="absolute inset-y-0 left-0 -z-10 rounded-md bg-accent-soft transition-[width] duration-500"
              style={{ width: `${(100 * duration) / (largest.duration || 1)}%` }}
            />
            {colorOf && <ColorDot color={colorOf(name)} />}
            <span title={name} className="truncate font-medium">
              {name}
            </span>
            {files > 0 && <span className="shrink-0 text-xs text-muted">{text.files(files)}</span>}
            <Share durationMs={duration} totalMs={totalMs} />
          </li>
        ))}
      </ol>
      {rest.length > 0 && (
        <p className="mt-1.5 flex h-8 items-center gap-2.5 px-2.5 text-sm text-muted">
          {text.others(rest.length)}
          <Share durationMs={sum(rest)} totalMs={totalMs} />
        </p>
      )}
    </>
  )
}

function Share({ durationMs, totalMs }: { durationMs: number; totalMs: number }): ReactNode {
  const formats = useStore($formats)
  return (
    <>
      <data
        value={durationMs}
        title={formats.exactDuration(durationMs)}
        className="ml-auto shrink-0 tabular-nums"
      >
        {formats.duration(durationMs)}
      </data>
      <span className="w-10 shrink-0 text-right text-xs text-muted tabular-nums">
        {formats.percent(durationMs / (totalMs || 1))}
      </span>
    </>
  )
}
