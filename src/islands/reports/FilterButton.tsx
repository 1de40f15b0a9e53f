import { useStore } from '@nanostores/react'
import { ListFilter } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $planNoticeText } from '../../i18n/messages/plan-notice'
import { $reportTableText } from '../../i18n/messages/report-table'
import { $reportsText } from '../../i18n/messages/reports'
import { NAME_FILTERS } from '../../shared/report-groups'
import { $allowance } from '../../stores/plans/subscription'
import { $filterLists, setFilters } from '../../stores/reports/address'
import { $choosingFilter, $filterChoices } from '../../stores/reports/filter-choices'
import { $valueName } from '../../stores/reports/names'
import { PlanNotice } from '../plans/PlanNotice'
import { FilterForm } from '../ranges/FilterForm'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'

export function FilterButton(): ReactNode {
  const text = useStore($reportTableText)
  const { filters } = useStore($reportsText)
  const { noAnalytics } = useStore($planNoticeText)
  const isLimited = useStore($allowance)?.advancedAnalytics === false
  const [isOpen, setOpen] = useState(false)
  const close = (): void => setOpen(false)
  return (
    <>
      <Button icon={ListFilter} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {text.filter}
      </Button>
      {isOpen && (
        <Dialog title={filters} onClose={close}>
          {isLimited ? <PlanNotice>{noAnalytics}</PlanNotice> : <ReportFilters onClose={close} />}
        </Dialog>
      )}
    </>
  )
}

function ReportFilters({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <FilterForm
      filters={NAME_FILTERS}
      $choosing={$choosingFilter}
      $choices={$filterChoices}
      applied={useStore($filterLists)}
      nameOf={useStore($valueName)}
      onApply={setFilters}
      onClose={onClose}
    />
  )
}
