import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { Stats } from '../../shared/api/stats'
import { calendarName } from '../../shared/timezone'
import { $formats } from '../../stores/core/formats'

export type ShownDays = Pick<Stats, 'range'> & Partial<Pick<Stats, 'previousRange' | 'previousByNow'>>

/** The days that the figures on screen cover, and those that they are compared with. */
export function RangeCaption({ shown }: { shown: ShownDays }): ReactNode {
  const { range, previousRange, previousByNow } = shown
  const text = useStore($commonText)
  const formats = useStore($formats)
  const compared = previousByNow ? text.comparedByNow : text.comparedWith
  const datesOf = ({ start, end }: { start: string; end: string }): string =>
    [...new Set([start, end])].map(date => formats.day(date)).join(' – ')
  return (
    <p className="text-sm text-muted">
      {datesOf(range)} · {calendarName(range).replaceAll('_', ' ')}
      {previousRange && ` · ${compared({ dates: datesOf(previousRange) })}`}
    </p>
  )
}
