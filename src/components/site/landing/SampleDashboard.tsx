import { Activity, Clock, GitCompareArrows, Keyboard } from 'lucide-react'
import type { ReactNode } from 'react'
import { TodayRow } from '../../../islands/stats/TodayRow'
import { StatCard } from '../../../islands/ui/StatCard'
import { SAMPLE_TODAY, SAMPLE_TOTALS, sampleColorOf } from './sample'

/** The dashboard's own components, drawn once at build time. It is one picture, so its links are inert. */
export function SampleDashboard(): ReactNode {
  return (
    <div
      role="img"
      aria-label="A live session, today's time along the clock, this week by project, and four totals"
    >
      <div inert className="grid grid-cols-1 gap-4 p-3 sm:p-5">
        <TodayRow today={SAMPLE_TODAY} colorOf={sampleColorOf} />
        <div className="grid grid-cols-2 gap-4 max-sm:hidden lg:grid-cols-4">
          <StatCard label="Total Coding" icon={Clock} kind="duration" {...SAMPLE_TOTALS.total} />
          <StatCard label="Sessions" icon={Activity} kind="count" {...SAMPLE_TOTALS.sessions} />
          <StatCard label="Lines Changed" icon={GitCompareArrows} kind="count" {...SAMPLE_TOTALS.lines} />
          <StatCard label="Characters" icon={Keyboard} kind="count" {...SAMPLE_TOTALS.characters} />
        </div>
      </div>
    </div>
  )
}
