import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $formats } from '../../stores/core/formats'

export interface Column {
  title: string
  /** Below the column. */
  label: string
  /** Side by side. */
  bars: { durationMs: number; color: string }[]
}

/** A small bar chart. It is hidden from screen readers, so a `TimeTable` goes with it. */
export function Columns({ columns, className }: { columns: Column[]; className: string }): ReactNode {
  const formats = useStore($formats)
  const mostMs = Math.max(1, ...columns.flatMap(({ bars }) => bars.map(bar => bar.durationMs)))
  return (
    <div aria-hidden className={`flex ${className}`}>
      {columns.map(({ title, label, bars }) => (
        <div
          key={title}
          title={[title, ...bars.map(bar => formats.duration(bar.durationMs))].join(' · ')}
          className="flex min-w-0 flex-1 flex-col"
        >
          <div className="flex flex-1 items-end gap-px">
            {bars.map(({ durationMs, color }, index) => (
              <span
                key={index}
                className="min-h-0.5 flex-1 rounded-t-[5px]"
                style={{
                  height: `${(100 * durationMs) / mostMs}%`,
                  background: durationMs > 0 ? color : 'var(--color-line)',
                }}
              />
            ))}
          </div>
          <span className="mt-2 flex h-4 justify-center text-xs whitespace-nowrap text-muted">{label}</span>
        </div>
      ))}
    </div>
  )
}

/** A figure that a chart illustrates. */
export function Figure({ label, children }: { label: ReactNode; children: string }): ReactNode {
  return (
    <p className="min-w-0">
      <span className="flex items-center gap-2 text-sm wrap-anywhere text-muted">{label}</span>{' '}
      <span className="block text-2xl font-semibold tracking-tight first-letter:uppercase">{children}</span>
    </p>
  )
}
