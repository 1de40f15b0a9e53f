import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { UNKNOWN } from '../../shared/missing-names'
import { ticketLabel } from '../../shared/tickets'
import { $labels } from '../../stores/core/labels'
import { ColorDot } from './ColorDot'
import { Name } from './Name'

interface SessionTitleProps {
  project: string
  color?: string
  branch?: string | null
  ticket?: string | null
}

/** What a stretch of work was about: its project, and its ticket or else its branch. */
export function SessionTitle({ project, color, branch, ticket }: SessionTitleProps): ReactNode {
  const labels = useStore($labels)
  const subject = ticket ? ticketLabel(ticket) : branch !== UNKNOWN && branch
  return (
    <span className="flex min-w-0 items-center gap-2">
      {color && <ColorDot color={color} />}
      <Name className={`font-semibold ${subject ? 'max-w-3/5 shrink-0' : ''}`}>
        {labels.name(project)}
      </Name>{' '}
      {subject && (
        <Name
          className={
            ticket
              ? 'rounded-md bg-accent-soft px-1.5 text-xs/5 font-medium text-accent-ink'
              : 'font-normal text-muted'
          }
        >
          {subject}
        </Name>
      )}
    </span>
  )
}
