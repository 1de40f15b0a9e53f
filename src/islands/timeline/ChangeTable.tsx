import { useStore } from '@nanostores/react'
import { Bot } from 'lucide-react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { Effect, TimeChange } from '../../shared/api/corrections'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import { $projectColors } from '../../stores/core/project-colors'
import { ColorDot } from '../ui/ColorDot'
import { Name } from '../ui/Name'
import { lengthLabel } from './labels'

export function ChangeTable(props: { change: TimeChange; title: string; isOfAgents?: boolean }): ReactNode {
  const { total, projects } = props.change
  const labels = useStore($labels)
  const colorOf = useStore($projectColors)
  const text = useStore($timelineText)
  return (
    <table
      aria-label={props.title}
      className="w-full tabular-nums [&_:is(td,th)]:py-1 [&_:is(td,th):not(:first-child)]:pl-3 [&_:is(td,th):not(:first-child)]:text-right [&_td]:whitespace-nowrap sm:[&_td]:min-w-22"
    >
      <thead className="text-xs text-muted [&_th]:font-medium">
        <tr>
          <th className="text-left">
            <span className="flex items-center gap-1.5">
              {props.isOfAgents && <Bot />} {props.title}
            </span>
          </th>
          <th className="max-sm:hidden">{text.before}</th>
          <th>{text.after}</th>
          <th>{text.change}</th>
        </tr>
      </thead>
      <tbody>
        {projects.map(({ project, ...change }) => (
          <ChangeRow key={project} {...change}>
            <span className="flex items-center gap-2">
              <ColorDot color={colorOf(project)} />
              <Name>{labels.name(project)}</Name>
            </span>
          </ChangeRow>
        ))}
      </tbody>
      <tfoot className="border-t border-line">
        <ChangeRow {...total}>{text.total}</ChangeRow>
      </tfoot>
    </table>
  )
}

function ChangeRow({ before, after, children }: Effect['total'] & { children: ReactNode }): ReactNode {
  const formats = useStore($formats)
  const ms = Math.abs(after - before)
  const [sign, tone] = after > before ? ['+', 'text-good'] : ms > 0 ? ['−', 'text-bad'] : ['±', 'text-muted']
  return (
    <tr>
      <th scope="row" className="w-full max-w-0 truncate text-left font-medium">
        {children}
      </th>
      <td className="text-muted max-sm:hidden">{formats.duration(before)}</td>
      <td>{formats.duration(after)}</td>
      <td className={`font-medium ${tone}`}>
        {sign}
        {lengthLabel(formats, ms)}
      </td>
    </tr>
  )
}
