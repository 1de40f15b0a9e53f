import { useStore } from '@nanostores/react'
import { ListFilter } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $reportTableText } from '../../i18n/messages/report-table'
import { $reportsText } from '../../i18n/messages/reports'
import { TEAM_NAME_GROUPS } from '../../shared/team-groups'
import {
  $choosingTeamFilter,
  $teamFilterChoices,
  $teamValueName,
  $teamView,
  setTeamFilters,
  withFilter,
} from '../../stores/teams/report'
import { FilterForm } from '../ranges/FilterForm'
import { Button } from '../ui/Button'
import { Dialog } from '../ui/Dialog'

export function TeamFilterButton(): ReactNode {
  const text = useStore($reportTableText)
  const [isOpen, setOpen] = useState(false)
  return (
    <>
      <Button icon={ListFilter} aria-haspopup="dialog" onClick={() => setOpen(true)}>
        {text.filter}
      </Button>
      {isOpen && <FilterDialog onClose={() => setOpen(false)} />}
    </>
  )
}

function FilterDialog({ onClose }: { onClose: () => void }): ReactNode {
  return (
    <Dialog title={useStore($reportsText).filters} onClose={onClose}>
      <FilterForm
        filters={TEAM_NAME_GROUPS}
        $choosing={$choosingTeamFilter}
        $choices={$teamFilterChoices}
        applied={useStore($teamView).filters}
        nameOf={useStore($teamValueName)}
        withValues={withFilter}
        onApply={setTeamFilters}
        onClose={onClose}
      />
    </Dialog>
  )
}
