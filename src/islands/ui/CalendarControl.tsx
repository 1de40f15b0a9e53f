import { useStore } from '@nanostores/react'
import { ChevronLeft, ChevronRight } from 'lucide-react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { CALENDAR_PERIODS, isOneOf } from '../../shared/choices'
import type { Formats } from '../../shared/formats'
import { unitOf } from '../../shared/periods'
import { dateToDay } from '../../shared/time'
import { todayIn } from '../../shared/timezone'
import { $formats } from '../../stores/core/formats'
import { $calendar, $weekStart } from '../../stores/core/preferences'
import { isPreset, type Span, stepSpan } from '../../stores/core/span'
import { IconButton } from './Button'
import { Select } from './SelectField'

interface CalendarControlProps {
  span: Span
  /** The dates of the figures on screen. */
  shownRange: { start: string; end: string } | undefined
  onChange: (span: Span) => void
  /** The plan has no custom ranges, so the arrows stop before one. */
  isLimited?: boolean
}

const SHORT_DATE: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' }

/** A calendar period, between arrows that step back and forth from any span. */
export function CalendarControl({ span, shownRange, onChange, isLimited }: CalendarControlProps): ReactNode {
  const text = useStore($commonText)
  const formats = useStore($formats)
  const [today, weekStart] = [dateToDay(todayIn(useStore($calendar))), useStore($weekStart)]
  const [before, after] = ([-1, 1] as const).map(step => {
    const next = shownRange && stepSpan(span, shownRange, step, today, weekStart)
    return next && (!isLimited || isPreset(next, weekStart)) ? next : undefined
  })
  const chosen = isOneOf(CALENDAR_PERIODS, span.period) ? span.period : ''
  const otherLabel = span.period || !shownRange ? text.calendar : nameDates(shownRange, weekStart, formats)
  return (
    <div className="flex items-center gap-0.5 max-sm:grow">
      <IconButton
        icon={ChevronLeft}
        label={text.stepBack}
        disabled={!before}
        onClick={() => before && onChange(before)}
      />
      <div className="w-42 grow *:*:first:min-h-9 *:*:first:bg-surface *:*:first:py-1.5 *:*:first:font-medium">
        <Select
          aria-label={text.calendar}
          choices={chosen ? CALENDAR_PERIODS : (['', ...CALENDAR_PERIODS] as const)}
          labelOf={choice => (choice ? text[choice] : otherLabel)}
          value={chosen}
          onChange={period => period && onChange({ period })}
        />
      </div>
      <IconButton
        icon={ChevronRight}
        label={text.stepForward}
        disabled={!after}
        onClick={() => after && onChange(after)}
      />
    </div>
  )
}

/** A whole month or year goes by its name, so that stepping through them reads as a calendar does. */
function nameDates(
  { start, end }: { start: string; end: string },
  weekStart: number,
  formats: Formats,
): string {
  const unit = unitOf({ start: dateToDay(start), end: dateToDay(end) }, weekStart)
  if (unit === 'year') return start.slice(0, 4)
  if (unit === 'month') return formats.day(start, { month: 'long', year: 'numeric' })
  if (unit === 'day') return formats.day(start, { ...SHORT_DATE, weekday: 'short' })
  return `${formats.day(start, SHORT_DATE)} – ${formats.day(end, SHORT_DATE)}`
}
