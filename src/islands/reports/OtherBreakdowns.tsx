import { useStore } from '@nanostores/react'
import { type ReactNode, useState } from 'react'
import { $reportsText } from '../../i18n/messages/reports'
import type { Stats } from '../../shared/api/stats'
import { Segmented } from '../ui/Segmented'
import { FilterCard } from './FilterCard'

const TITLES = { editor: 'editors', machine: 'machines', branch: 'branches', category: 'categories' } as const
const CHOICES = Object.keys(TITLES) as (keyof typeof TITLES)[]

/** One card that switches between four breakdowns. */
export function OtherBreakdowns({ stats }: { stats: Stats }): ReactNode {
  const text = useStore($reportsText)
  const [name, setName] = useState<keyof typeof TITLES>('editor')
  const choice = (
    <div className="max-sm:[&_button]:px-2 max-sm:[&_button]:text-xs">
      <Segmented
        label={text.breakdown}
        choices={CHOICES}
        labelOf={each => text[each]}
        value={name}
        onChange={setName}
      />
    </div>
  )
  return <FilterCard stats={stats} name={name} title={text[TITLES[name]]} aside={choice} />
}
