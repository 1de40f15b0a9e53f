import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { Stats } from '../../shared/api/stats'
import { isSameName } from '../../stores/core/names'
import { $allowance } from '../../stores/plans/subscription'
import { $filterLists, setFilter } from '../../stores/reports/address'
import { $reportSeries } from '../../stores/reports/reports'
import { ProjectChart } from '../stats/ProjectChart'

/** Its legend filters the whole report, on a plan that has filters. */
export function TimeChart({ daily }: Pick<Stats, 'daily'>): ReactNode {
  const { project: chosen = [] } = useStore($filterLists)
  const canFilter = useStore($allowance)?.advancedAnalytics !== false
  const filter = {
    isSelected: (name: string): boolean => chosen.length === 1 && isSameName(chosen[0] ?? '', name),
    onChange: (name: string | undefined): void => setFilter('project', name),
  }
  return <ProjectChart store={$reportSeries} daily={daily} filter={canFilter ? filter : undefined} />
}
