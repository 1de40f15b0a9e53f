import { useStore } from '@nanostores/react'
import { type ReactNode, useState } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $planNoticeText } from '../../i18n/messages/plan-notice'
import { $reportsText } from '../../i18n/messages/reports'
import type { Span } from '../../stores/core/span'
import { chooseRange, DATE_LIMITS, type DateRange, type RangeProblems } from '../../stores/reports/address'
import { PlanNotice } from '../plans/PlanNotice'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'
import { TextField } from '../ui/Field'
import { Form } from '../ui/Form'

interface RangeDialogProps {
  initial: DateRange
  isLimited: boolean
  onChange: (span: Span) => void
  onClose: () => void
}

export function RangeDialog({ initial, isLimited, onChange, onClose }: RangeDialogProps): ReactNode {
  const text = useStore($reportsText)
  const common = useStore($commonText)
  const [range, setRange] = useState(initial)
  const [problems, setProblems] = useState<RangeProblems>({})
  const { noRanges } = useStore($planNoticeText)

  if (isLimited) {
    return (
      <Dialog title={common.customRange} onClose={onClose}>
        <PlanNotice>{noRanges}</PlanNotice>
      </Dialog>
    )
  }

  function submit(): void {
    const found = chooseRange(range, onChange)
    if (found) setProblems(found)
    else onClose()
  }

  return (
    <Dialog title={common.customRange} onClose={onClose}>
      <Form onSubmit={submit}>
        <div className="grid gap-x-4 gap-y-2 sm:grid-cols-2">
          {(['start', 'end'] as const).map(edge => (
            <TextField
              key={edge}
              type="date"
              label={text[edge]}
              value={range[edge]}
              // The live region is rendered empty, because screen readers only announce changes to an
              // existing one.
              hint={problems[edge] ? text[problems[edge]] : ''}
              hintTone={problems[edge] ? 'bad' : 'plain'}
              onChange={date => {
                setRange({ ...range, [edge]: date })
                setProblems({})
              }}
              {...DATE_LIMITS}
            />
          ))}
        </div>
        <p className="text-sm text-muted">{text.rangeHint}</p>
        <div className="flex justify-end gap-2">
          <Button onClick={onClose}>{common.cancel}</Button>
          <Button type="submit" variant="primary">
            {text.apply}
          </Button>
        </div>
      </Form>
    </Dialog>
  )
}
