import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $formats } from '../../stores/core/formats'

interface TimeTableProps {
  heading: string
  rows: { title: string; durationMs: number }[]
  /** A further column each. */
  lines?: { title: string; durationsMs: number[] }[]
  /** False leaves out the rows' own time. */
  hasTotal?: boolean
}

/** A chart's values as a table, for screen readers. Its parent must be positioned. */
export function TimeTable({ heading, rows, lines = [], hasTotal = true }: TimeTableProps): ReactNode {
  const formats = useStore($formats)
  const text = useStore($commonText)
  return (
    <div className="sr-only">
      <table>
        <thead>
          <tr>
            <th>{heading}</th>
            {hasTotal && <th>{text.time}</th>}
            {lines.map((line, column) => (
              <th key={column}>{line.title}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={row.title}>
              <td>{row.title}</td>
              {hasTotal && <td>{formats.duration(row.durationMs)}</td>}
              {lines.map((line, column) => (
                <td key={column}>{formats.duration(line.durationsMs[index] ?? 0)}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  )
}
