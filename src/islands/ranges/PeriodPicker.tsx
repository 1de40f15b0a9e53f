import { useStore } from '@nanostores/react'
import { CalendarRange } from 'lucide-react'
import { lazy, type ReactNode, Suspense, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { isOneOf, ROLLING_PERIODS } from '../../shared/choices'
import { chooseSpan, type Span } from '../../stores/core/span'
import type { DateRange } from '../../stores/reports/address'
import { Button } from '../ui/Button'
import { CalendarControl } from '../ui/CalendarControl'
import { Segmented } from '../ui/Segmented'

const RangeDialog = lazy(async () => ({ default: (await import('./RangeDialog')).RangeDialog }))

interface PeriodPickerProps {
  /** The period or range in the URL. */
  chosen: Span
  /** By default it changes the address. */
  onChange?: (span: Span) => void
  shownRange: DateRange | undefined
  /** The plan has no custom ranges. */
  isLimited?: boolean
  /** Further controls, at the end of the row. */
  children?: ReactNode
}

/** The range control of every screen: calendar periods with arrows, rolling periods, and any two dates. */
export function PeriodPicker(props: PeriodPickerProps): ReactNode {
  const { chosen, onChange = chooseSpan, shownRange, isLimited = false, children } = props
  const text = useStore($commonText)
  const { period, start = shownRange?.start ?? '', end = shownRange?.end ?? '' } = chosen
  const [isChoosing, setChoosing] = useState(false)
  return (
    <div className="flex max-w-full flex-wrap items-center gap-2 max-sm:w-full">
      <Segmented
        label={text.period}
        choices={ROLLING_PERIODS}
        labelOf={choice => text[choice]}
        value={isOneOf(ROLLING_PERIODS, period) ? period : undefined}
        onChange={choice => onChange({ period: choice })}
      />
      <CalendarControl span={chosen} shownRange={shownRange} onChange={onChange} isLimited={isLimited} />
      <Button
        icon={CalendarRange}
        title={text.customRange}
        aria-label={text.customRange}
        aria-haspopup="dialog"
        aria-current={period === undefined}
        className={`button-icon ${period ? '' : 'border-accent bg-accent-soft text-accent-ink'}`}
        onClick={() => setChoosing(true)}
      />
      {children}
      <Suspense>
        {isChoosing && (
          <RangeDialog
            initial={{ start, end }}
            isLimited={isLimited}
            onChange={onChange}
            onClose={() => setChoosing(false)}
          />
        )}
      </Suspense>
    </div>
  )
}
