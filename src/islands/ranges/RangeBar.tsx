import { useStore } from '@nanostores/react'
import { TriangleAlert } from 'lucide-react'
import type { ReactNode } from 'react'
import { $reportsText } from '../../i18n/messages/reports'
import type { Stats } from '../../shared/api/stats'
import { $allowance } from '../../stores/plans/subscription'
import { $addressProblems, $reportSpan, changeSpan, dropAddressProblems } from '../../stores/reports/address'
import { HistoryNotice } from '../plans/HistoryNotice'
import { Button } from '../ui/Button'
import { Notice } from '../ui/Notice'
import { FilterChips } from './FilterChips'
import { PeriodPicker } from './PeriodPicker'
import { RangeCaption, type ShownDays } from './RangeCaption'

interface RangeBarProps {
  shown: (ShownDays & Pick<Stats, 'shownFrom'>) | undefined
  /** Beside the period. */
  children?: ReactNode
}

/** The range and filters of the URL, and the days that the figures on screen cover. */
export function RangeBar({ shown, children }: RangeBarProps): ReactNode {
  const query = useStore($reportSpan)
  const allowance = useStore($allowance)
  return (
    <>
      <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2">
        <PeriodPicker
          chosen={query}
          onChange={changeSpan}
          shownRange={shown?.range}
          isLimited={allowance?.customRanges === false}
        >
          {children}
        </PeriodPicker>
        {shown && <RangeCaption shown={shown} />}
      </div>
      <AddressProblems />
      <FilterChips />
      <HistoryNotice shownFrom={shown?.shownFrom} />
    </>
  )
}

function AddressProblems(): ReactNode {
  const text = useStore($reportsText)
  const problems = useStore($addressProblems)
  if (problems.length === 0) return null
  return (
    <Notice
      tone="warn"
      icon={TriangleAlert}
      action={<Button onClick={dropAddressProblems}>{text.dismiss}</Button>}
    >
      {problems.join(' ')} {text.addressIgnored}
    </Notice>
  )
}
