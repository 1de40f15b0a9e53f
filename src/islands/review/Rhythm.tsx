import { useStore } from '@nanostores/react'
import type { ReactNode } from 'react'
import type { SharedReview } from '../../shared/api/review'
import { $weekStart } from '../../stores/core/preferences'
import { $reviewWords } from '../../stores/review/words'
import { Card } from '../ui/Card'
import { TimeTable } from '../ui/TimeTable'
import { hourSpan, shortHourName, weekdayName } from '../ui/clock-labels'
import { ACCENT } from '../ui/colors'
import { Columns, Figure } from './Columns'
import { peakOf, weekFrom } from './shapes'

interface PartProps {
  heading: string
  peakLabel: string
  rows: { title: string; label: string; durationMs: number }[]
  className: string
}

const PEAK = `linear-gradient(#ec6fd0, ${ACCENT})`

export function Rhythm({ review }: { review: SharedReview }): ReactNode {
  const { text, formats } = useStore($reviewWords)
  const weekdays = weekFrom(useStore($weekStart)).map(weekday => ({
    title: weekdayName(formats, weekday, 'long'),
    label: weekdayName(formats, weekday, 'short'),
    durationMs: review.weekdays[weekday] ?? 0,
  }))
  const hours = review.hourly.map(({ hour, duration }) => ({
    title: hourSpan(formats, hour),
    label: hour % 6 === 3 ? shortHourName(formats, hour) : '',
    durationMs: duration,
  }))
  return (
    <Card title={text.rhythm}>
      <div className="grid gap-x-12 gap-y-8 md:grid-cols-2">
        <Part heading={text.weekday} peakLabel={text.peakDay} rows={weekdays} className="gap-2" />
        <Part heading={text.hour} peakLabel={text.peakHour} rows={hours} className="gap-[3px]" />
      </div>
    </Card>
  )
}

function Part({ heading, peakLabel, rows, className }: PartProps): ReactNode {
  const peak = rows[peakOf(rows.map(row => row.durationMs))]
  const columns = rows.map(row => ({
    ...row,
    bars: [{ durationMs: row.durationMs, color: row === peak ? PEAK : `${ACCENT}99` }],
  }))
  return (
    <div className="relative min-w-0">
      <Figure label={peakLabel}>{peak?.title ?? ''}</Figure>
      <Columns columns={columns} className={`mt-4 h-40 ${className}`} />
      <TimeTable heading={heading} rows={rows} />
    </div>
  )
}
