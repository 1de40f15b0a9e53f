import { useStore } from '@nanostores/react'
import { Merge, Plus, TextSelect } from 'lucide-react'
import { type ReactNode, useState } from 'react'
import { $timelineText } from '../../i18n/messages/timeline'
import type { TimelineDay } from '../../shared/api/timeline'
import { DAY_MS } from '../../shared/time'
import { dayPath } from '../../shared/timeline-path'
import { calendarName } from '../../shared/timezone'
import { $formats } from '../../stores/core/formats'
import { spanOf } from '../../stores/timeline/clock'
import { $removals } from '../../stores/timeline/history'
import { correctSelection, selectAll } from '../../stores/timeline/selection'
import { PlanNotice } from '../plans/PlanNotice'
import { Button } from '../ui/Button'
import { Card } from '../ui/Card'
import { Segmented } from '../ui/Segmented'
import { Lanes } from './Lanes'
import { Quiet } from './Quiet'
import { focusSelection } from './SelectionCard'
import { StretchList } from './StretchList'
import { Total } from './Total'

const VIEWS = ['lanes', 'list'] as const

export function DayCard({ day }: { day: TimelineDay }): ReactNode {
  const text = useStore($timelineText)
  const formats = useStore($formats)
  const [view, setView] = useState<(typeof VIEWS)[number]>(() => (innerWidth < 640 ? 'list' : 'lanes'))
  const { startMs, endMs } = spanOf(day)
  const hasAgents = day.agents.lanes.length > 0
  const hasMarks = useStore($removals).length > 0 || day.total > 0 || hasAgents
  const View = view === 'lanes' ? Lanes : StretchList
  const facts = [
    calendarName(day),
    endMs - startMs !== DAY_MS && text.clocksChange({ time: formats.hours(endMs - startMs) }),
  ]

  function selectTimes(): void {
    selectAll(day)
    focusSelection()
  }
  return (
    <Card title={formats.day(day.date, { dateStyle: 'full' })} aside={facts.filter(Boolean).join(' · ')}>
      <div className="-mt-2 mb-4 flex flex-wrap items-center gap-2">
        {day.isShown && <Total durationMs={day.total} hasAgents={hasAgents} />}
        <div className="flex gap-2 max-sm:w-full">
          <Button variant="primary" className="grow" icon={Plus} onClick={() => correctSelection(day, 'add')}>
            {text.add}
          </Button>
          <Button icon={TextSelect} onClick={selectTimes}>
            <span className="max-md:sr-only">{text.selectTimes}</span>
          </Button>
          <Button icon={Merge} onClick={() => correctSelection(day, 'merge')}>
            <span className="max-md:sr-only">{text.merge}</span>
          </Button>
        </div>
        {day.isShown && hasMarks && (
          <div className="max-sm:-order-1">
            <Segmented
              label={text.view}
              choices={VIEWS}
              labelOf={name => text[name]}
              value={view}
              onChange={setView}
            />
          </div>
        )}
      </div>
      {!day.isShown && <PlanNotice>{text.outsidePlan}</PlanNotice>}
      {day.isShown &&
        (hasMarks ? (
          <View key={day.date} day={day} />
        ) : (
          <Quiet title={text.quiet} hint={text.quietHint} around={day} pathOf={dayPath} />
        ))}
      {day.rest.projects > 0 && (
        <p className="mt-3 text-sm text-muted">
          {text.moreProjects(day.rest.projects)} · {formats.duration(day.rest.duration)}
        </p>
      )}
      {day.agents.rest.sessions > 0 && (
        <p className="mt-3 text-sm text-muted">
          {text.moreSessions(day.agents.rest.sessions)} · {formats.duration(day.agents.rest.duration)}
        </p>
      )}
    </Card>
  )
}
