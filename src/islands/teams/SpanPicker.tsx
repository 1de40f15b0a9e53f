import { useStore } from '@nanostores/react'
import { CalendarRange } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $reportsText } from '../../i18n/messages/reports'
import { PERIODS } from '../../shared/choices'
import {
  choosePeriod,
  chooseRange,
  DATE_LIMITS,
  type DateRange,
  type RangeProblems,
} from '../../stores/reports-address'
import { $teamSpan } from '../../stores/team'
import { Button } from '../ui/Button'
import { TextField } from '../ui/Field'
import { Form } from '../ui/Form'
import { Segmented } from '../ui/Segmented'

/** The periods of Reports, with none of its plans' limits. `children` stand opposite. */
export function SpanPicker({
  shownRange,
  children,
}: {
  shownRange?: DateRange
  children: ReactNode
}): ReactNode {
  const reports = useStore($reportsText)
  const common = useStore($commonText)
  const { period } = useStore($teamSpan)
  const [range, setRange] = useState<DateRange | null>(null)
  const [problems, setProblems] = useState<RangeProblems | null>(null)

  function edit(next: DateRange | null, found: RangeProblems | null = null): void {
    setRange(next)
    setProblems(found)
  }

  function apply(chosen: DateRange): void {
    const found = chooseRange(chosen)
    edit(found && chosen, found)
  }

  return (
    <div className="flex flex-wrap items-center gap-2">
      <Segmented
        label={common.period}
        choices={PERIODS}
        labelOf={each => common[each]}
        value={period}
        onChange={choosePeriod}
      />
      <Button
        icon={CalendarRange}
        aria-expanded={range !== null}
        className={`mr-auto ${period ? '' : 'border-accent bg-accent-soft text-accent-ink'}`}
        onClick={() => edit(range ? null : (shownRange ?? { start: '', end: '' }))}
      >
        {reports.customRange}
      </Button>
      {children}
      {range && (
        <Form onSubmit={() => apply(range)} className="card grid w-full items-start gap-3 p-4 sm:flex">
          {(['start', 'end'] as const).map(edge => (
            <TextField
              key={edge}
              type="date"
              label={reports[edge]}
              value={range[edge]}
              onChange={date => edit({ ...range, [edge]: date })}
              hint={problems?.[edge] ? reports[problems[edge]] : ''}
              hintTone={problems?.[edge] ? 'bad' : 'plain'}
              {...DATE_LIMITS}
            />
          ))}
          <Button type="submit" variant="primary" className="sm:mt-7">
            {reports.apply}
          </Button>
        </Form>
      )}
    </div>
  )
}
