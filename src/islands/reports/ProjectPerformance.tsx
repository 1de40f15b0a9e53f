import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $reportsText } from '../../i18n/messages/reports'
import type { Stats } from '../../shared/api/stats'
import { $formats } from '../../stores/core/formats'
import { $projectColors } from '../../stores/core/project-colors'
import { $previousProjects } from '../../stores/reports/trend'
import type { RankedEntry } from '../../stores/stats/stats'
import { Change } from '../ui/StatCard'
import { FilterCard } from './FilterCard'

export function ProjectPerformance({ stats }: { stats: Stats }): ReactNode {
  const text = useStore($reportsText)
  const formats = useStore($formats)
  const colorOf = useStore($projectColors)
  const previous = useStore($previousProjects)

  function changeOf({ name, duration }: RankedEntry): ReactNode {
    if (!previous) return null
    const previousMs = previous.get(name) ?? 0
    return <Change value={duration} previous={previousMs} previousText={formats.duration(previousMs)} />
  }

  return (
    <FilterCard stats={stats} name="project" title={text.projects} colorOf={colorOf} detailOf={changeOf} />
  )
}
