import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { NamedTime } from '../../shared/api/teams'
import { sumOf } from '../../shared/sum'
import { $formats } from '../../stores/core/formats'
import { ColorDot } from '../ui/ColorDot'
import { $memberColors } from './member-colors'

const WORKERS_SHOWN = 12

/** Who worked on a project, and for how long. */
export function Workers({ workers }: { workers: NamedTime[] }): ReactNode {
  const common = useStore($commonText)
  const formats = useStore($formats)
  const colorOf = useStore($memberColors)
  const rest = workers.slice(WORKERS_SHOWN)
  if (workers.length === 0) return null
  return (
    <div className="grid grid-cols-1 gap-2">
      <div aria-hidden className="flex h-2 gap-px overflow-clip rounded-full">
        {workers.map(({ name, duration }) => (
          <span key={name} style={{ flexGrow: duration, background: colorOf(name) }} />
        ))}
      </div>
      <ul className="flex flex-wrap items-center gap-x-4 gap-y-1 text-xs">
        {workers.slice(0, WORKERS_SHOWN).map(worker => (
          <li key={worker.name} className="flex max-w-full items-center gap-1.5">
            <ColorDot color={colorOf(worker.name)} />
            <span className="truncate font-medium">{worker.name}</span>
            <span className="shrink-0 text-muted tabular-nums">{formats.duration(worker.duration)}</span>
          </li>
        ))}
        {rest.length > 0 && (
          <li className="text-muted" title={rest.map(worker => worker.name).join(', ')}>
            {common.others(rest.length)} · {formats.duration(sumOf(rest, worker => worker.duration))}
          </li>
        )}
      </ul>
    </div>
  )
}
