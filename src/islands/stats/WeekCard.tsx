import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import { $commonText } from '../../i18n/messages/common'
import { $dashboardText } from '../../i18n/messages/dashboard'
import { sumOf } from '../../shared/sum'
import { dateToDay, dayToDate, HOUR_MS } from '../../shared/time'
import { dayPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { Card } from '../ui/Card'
import { Change } from '../ui/StatCard'
import { ProjectTotals } from './ProjectTotals'
import type { TodayProps } from './TodayRow'
import { useStacks } from './use-stacks'

const COLUMN = 'flex h-full flex-col items-center justify-end gap-1.5 rounded-md text-xs text-muted'

/** This week's days, stacked by project. It is plain markup, so it does not wait for the chart library. */
export function WeekCard({ today: { week, range }, colorOf }: TodayProps): ReactNode {
  const text = useStore($dashboardText)
  const common = useStore($commonText)
  const formats = useStore($formats)
  const stacks = useStacks(week, colorOf)
  const firstDay = dateToDay(week.bars[0]?.date ?? range.start)
  const days = Array.from({ length: 7 }, (_, index) => ({
    date: dayToDate(firstDay + index),
    ms: sumOf(stacks, stack => stack.durationsMs[index] ?? 0),
  }))
  const totalMs = sumOf(days, day => day.ms)
  const tallestMs = Math.max(HOUR_MS, ...days.map(day => day.ms))
  const previous = week.previousDuration

  return (
    <Card title={common.thisWeek}>
      <div className="-mt-1 flex flex-wrap items-baseline gap-x-3">
        <data
          value={totalMs}
          title={formats.exactDuration(totalMs)}
          className="text-2xl font-semibold tracking-tight tabular-nums"
        >
          {formats.duration(totalMs)}
        </data>
        {previous > 0 && (
          <Change
            value={totalMs}
            previous={previous}
            previousText={formats.duration(previous)}
            versus={text.versusLastWeek}
          />
        )}
      </div>
      <ol className="mt-auto grid grid-cols-7 gap-1 pt-3">
        {days.map(({ date, ms }, index) => {
          const name = (
            <span className={date === range.start ? 'font-semibold text-ink' : undefined}>
              {formats.day(date, { weekday: 'short' })}
            </span>
          )
          const bar = (
            <span
              className="flex min-h-0.5 w-3/4 max-w-10 flex-col-reverse gap-px overflow-hidden rounded-sm empty:bg-line"
              style={{ height: `${((5 * ms) / tallestMs).toFixed(2)}rem` }}
            >
              {stacks.map(({ value, color, durationsMs: { [index]: partMs = 0 } }) =>
                partMs === 0 ? null : (
                  <span key={value ?? ''} style={{ flexGrow: partMs, background: color }} />
                ),
              )}
            </span>
          )
          const description = `${formats.day(date, { weekday: 'long' })} · ${formats.duration(ms)}`
          return (
            <li key={date} className="h-31">
              {date > range.start ? (
                <span className={COLUMN}>
                  {bar}
                  {name}
                </span>
              ) : (
                <a href={dayPath(date)} title={description} className={`${COLUMN} hover:bg-raised`}>
                  <span className="-mb-0.5 tabular-nums">
                    {ms > 0 && (ms < HOUR_MS ? formats.duration(ms) : formats.hours(ms))}
                  </span>{' '}
                  {bar}
                  {name}
                </a>
              )}
            </li>
          )
        })}
      </ol>
      <ProjectTotals bars={week} colorOf={colorOf} emptyText={text.nothingThisWeek} />
    </Card>
  )
}
