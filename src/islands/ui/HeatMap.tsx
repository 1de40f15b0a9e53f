import { useStore } from '@nanostores/react'
import { type ReactNode, useLayoutEffect, useRef } from 'react'
import { $commonText } from '../../i18n/messages/common'
import type { Stats } from '../../shared/api/stats'
import { dateToDay, weekdayOf } from '../../shared/time'
import { $formats } from '../../stores/formats'
import { HEAT_CLASSES, heatClass } from './heat'
import { TimeTable } from './TimeTable'

/** A square for each day, a column for each week. On a narrow screen it scrolls, starting at the newest. */
export function HeatMap({ daily, label }: Pick<Stats, 'daily'> & { label: string }): ReactNode {
  const formats = useStore($formats)
  const text = useStore($commonText)
  const scroller = useRef<HTMLDivElement>(null)
  useLayoutEffect(() => scroller.current?.scrollTo({ left: scroller.current.scrollWidth }), [])

  const offset = daily[0] ? weekdayOf(dateToDay(daily[0].date)) : 0
  const weeks = Math.ceil((offset + daily.length) / 7)
  const mostMs = daily.reduce((most, day) => Math.max(most, day.duration), 0)
  const days = daily.map((day, index) => ({
    ...day,
    // The first row and column hold the labels.
    gridRow: ((offset + index) % 7) + 2,
    gridColumn: Math.floor((offset + index) / 7) + 2,
  }))

  return (
    <div className="relative">
      <div
        ref={scroller}
        role="img"
        aria-label={label}
        tabIndex={0}
        className="overflow-x-auto rounded-sm pb-1"
      >
        <div
          className="grid gap-[3px] text-[0.6875rem] leading-none text-muted"
          style={{ gridTemplateColumns: `auto repeat(${weeks}, minmax(0.625rem, 1fr))` }}
        >
          {days.slice(0, 7).map(({ date, gridRow }) => (
            <span key={date} className="self-center pr-1" style={{ gridRow, gridColumn: 1 }}>
              {gridRow % 2 === 0 && formats.day(date, { weekday: 'short' })}
            </span>
          ))}
          {days
            .filter(({ date, gridColumn }) => date.endsWith('-01') && gridColumn < weeks)
            .map(({ date, gridColumn }) => (
              <span key={date} className="w-0 pb-1 whitespace-nowrap" style={{ gridRow: 1, gridColumn }}>
                {formats.day(date, { month: 'short' })}
              </span>
            ))}
          {days.map(({ date, duration, gridRow, gridColumn }) => (
            <span
              key={date}
              title={`${formats.day(date)}: ${formats.duration(duration)}`}
              className={`aspect-square rounded-[3px] ${heatClass(duration, mostMs)}`}
              style={{ gridRow, gridColumn }}
            />
          ))}
        </div>
      </div>
      <HeatLegend />
      <TimeTable
        heading={text.date}
        rows={daily
          .filter(day => day.duration > 0)
          .map(day => ({ title: formats.day(day.date), durationMs: day.duration }))}
      />
    </div>
  )
}

export function HeatLegend(): ReactNode {
  const text = useStore($commonText)
  return (
    <p aria-hidden className="mt-2 flex items-center justify-end gap-[3px] text-xs text-muted">
      <span className="mr-1">{text.less}</span>
      {HEAT_CLASSES.map(heat => (
        <span key={heat} className={`size-3 rounded-[3px] ${heat}`} />
      ))}
      <span className="ml-1">{text.more}</span>
    </p>
  )
}
