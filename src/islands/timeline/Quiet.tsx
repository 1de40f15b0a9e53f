import { useStore } from '@nanostores/react'
import { ArrowLeft, ArrowRight, CalendarOff } from 'lucide-react'
import type { ReactNode } from 'react'
import { $shellText } from '../../i18n/messages/shell'
import { $timelineText } from '../../i18n/messages/timeline'
import type { TimelineDay } from '../../shared/api/timeline'
import { APP_ROUTES } from '../../shared/routes'
import { $formats } from '../../stores/core/formats'
import { EmptyState } from '../ui/EmptyState'

interface QuietProps {
  title: string
  hint: string
  around: Pick<TimelineDay, 'earlier' | 'later'>
  pathOf: (date: string) => string
}

/** A day or week without time, which leads to the nearest that has some. */
export function Quiet({ title, hint, around: { earlier, later }, pathOf }: QuietProps): ReactNode {
  const text = useStore($timelineText)
  const shell = useStore($shellText)
  const formats = useStore($formats)
  return (
    <EmptyState icon={CalendarOff} title={title} text={(earlier ?? later) ? hint : text.noTimeYet}>
      {!earlier && !later && (
        <a href={APP_ROUTES.connect} className="button button-secondary">
          {shell.connect}
        </a>
      )}
      {earlier && (
        <a href={pathOf(earlier)} className="button button-secondary">
          <ArrowLeft /> {formats.day(earlier)}
        </a>
      )}
      {later && (
        <a href={pathOf(later)} className="button button-secondary">
          {formats.day(later)} <ArrowRight />
        </a>
      )}
    </EmptyState>
  )
}
