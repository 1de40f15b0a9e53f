import { useStore } from '@nanostores/react'
import { type ReactNode, useState } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import { weekPath } from '../../shared/timeline-path'
import { calendarName } from '../../shared/timezone'
import { $formats } from '../../stores/core/formats'
import { $labels } from '../../stores/core/labels'
import type { OpenWeek } from '../../stores/timeline/week'
import { PlanNotice } from '../plans/PlanNotice'
import { BreakdownList } from '../ui/BreakdownList'
import { Card } from '../ui/Card'
import { $dayColors } from './day-colors'
import { breakdownOf } from './labels'
import { Quiet } from './Quiet'
import { Total } from './Total'
import { WeekRows } from './WeekRows'

/** A week's days, and its projects. Choosing a project dims the others. */
export function WeekCards({ week }: { week: OpenWeek }): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const labels = useStore($labels)
  const colorOf = useStore($dayColors)
  const [chosen, setChosen] = useState<string>()
  const { range, days, total, projects } = week
  const hasAgents = days.some(day => day.agentTotal > 0)
  const isOneYear = range.start.slice(0, 4) === range.end.slice(0, 4)
  const from = formats.day(range.start, isOneYear ? { month: 'long', day: 'numeric' } : { dateStyle: 'long' })
  const title = `${from} – ${formats.day(range.end, { dateStyle: 'long' })}`
  return (
    <>
      {days.some(day => !day.isShown) && <PlanNotice>{text.weekOutsidePlan}</PlanNotice>}
      {days.some(day => day.isShown) && (
        <Card title={title} aside={calendarName(week)}>
          <div className="-mt-2 mb-4">
            <Total durationMs={total} hasAgents={hasAgents} />
          </div>
          {total > 0 || hasAgents ? (
            <WeekRows week={week} chosen={chosen} />
          ) : (
            <Quiet title={text.quietWeek} hint={text.quietWeekHint} around={week} pathOf={weekPath} />
          )}
        </Card>
      )}
      {total > 0 && (
        <Card title={text.projects} aside={text.chooseProject}>
          <BreakdownList
            breakdown={breakdownOf(projects)}
            labelOf={name => labels.name(name) || text.theRest}
            colorOf={colorOf}
            limit={8}
            isExpandable
            selected={chosen}
            onSelect={setChosen}
            emptyText={text.quietWeek}
          />
        </Card>
      )}
    </>
  )
}
