import { useStore } from '@nanostores/react'
import { ChevronLeft, ChevronRight } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $timelineText } from '../../i18n/messages/timeline'
import { DATE_LIMITS } from '../../stores/reports/address'
import {
  $date,
  openDate,
  openView,
  stepDate,
  TIMELINE_VIEWS,
  type TimelineView,
} from '../../stores/timeline/timeline'
import { $weekDate } from '../../stores/timeline/week'
import { Button, IconButton } from '../ui/Button'
import { Segmented } from '../ui/Segmented'

export function DayPicker({ view }: { view: TimelineView }): ReactNode {
  const text = useStore($timelineText)
  const common = useStore($commonText)
  const date = useStore(view === 'day' ? $date : $weekDate)
  const [days, back, forward] =
    view === 'day' ? [1, text.previousDay, text.nextDay] : [7, text.previousWeek, text.nextWeek]
  // The input fires for each digit of the year, so partial years such as 0002 are ignored.
  const [unfinished, setUnfinished] = useState<string>()
  return (
    <>
      <Segmented
        label={text.length}
        choices={TIMELINE_VIEWS}
        labelOf={each => text[each]}
        value={view}
        onChange={each => each !== view && openView(each, date)}
      />
      <Button onClick={() => openDate()} className="max-sm:ml-auto">
        {text.today}
      </Button>
      <div className="flex items-center gap-1 max-sm:grow">
        <IconButton icon={ChevronLeft} label={back} onClick={() => stepDate(-days, date)} />
        <input
          type="date"
          aria-label={common.date}
          className="input w-40 grow"
          {...DATE_LIMITS}
          value={unfinished ?? date ?? ''}
          onBlur={() => setUnfinished(undefined)}
          onChange={({ target }) => {
            const isDate = target.value !== '' && target.validity.valid
            setUnfinished(isDate ? undefined : target.value)
            if (isDate) openDate(target.value)
          }}
        />
        <IconButton icon={ChevronRight} label={forward} onClick={() => stepDate(days, date)} />
      </div>
    </>
  )
}
