import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { $formats } from '../../stores/core/formats'

/** The time of a day or week. Beside agents' time, it says that it is the user's own. */
export function Total({ durationMs, hasAgents }: { durationMs: number; hasAgents: boolean }): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  return (
    <p
      role="group"
      aria-label={text.total}
      className="mr-auto text-2xl font-semibold tracking-tight max-sm:-order-2 sm:text-3xl"
    >
      <data value={durationMs} title={formats.exactDuration(durationMs)} className="tabular-nums">
        {formats.duration(durationMs)}
      </data>
      {hasAgents && (
        <span className="ml-2 text-sm font-normal tracking-normal text-muted max-sm:ml-0 max-sm:block">
          {text.ownTime}
        </span>
      )}
    </p>
  )
}
