import { useStore } from '@nanostores/react'
import { useMemo } from 'react'
import { $dashboardText } from '../../i18n/messages/dashboard'
import type { ProjectSeries } from '../../shared/api/dashboard'
import type { Formats } from '../../shared/formats'
import { unitAround } from '../../shared/periods'
import { dateToDay, dayToDate } from '../../shared/time'
import { dayPath } from '../../shared/timeline-path'
import { $formats } from '../../stores/core/formats'
import { $weekStart } from '../../stores/core/preferences'
import { $route, $search } from '../../stores/core/router'
import type { ChartPoint } from '../ui/chart-options'
import { hourSpan, shortHourName } from '../ui/clock-labels'

const SHORT_DATE: Intl.DateTimeFormatOptions = { month: 'short', day: 'numeric' }

/** The names and links of a series' bars. */
export function useBarPoints(series: ProjectSeries): Omit<ChartPoint, 'durationMs'>[] {
  const text = useStore($dashboardText)
  const formats = useStore($formats)
  const weekStart = useStore($weekStart)
  const [path, search] = [useStore($route)?.path, useStore($search)]
  const { unit, bars } = series
  return useMemo(
    () =>
      bars.map(({ date, hour = 0 }) => {
        if (unit === 'hour')
          return { label: shortHourName(formats, hour), title: hourSpan(formats, hour), href: dayPath(date) }
        if (unit === 'day') {
          const title = formats.day(date, { ...SHORT_DATE, weekday: 'short', year: 'numeric' })
          return { label: formats.day(date, SHORT_DATE), title, href: dayPath(date) }
        }
        const whole = unitAround(unit, dateToDay(date), weekStart)
        const [start, end] = [dayToDate(whole.start), dayToDate(whole.end)]
        const kept = [...search].filter(([name]) => !['period', 'start', 'end', 'page'].includes(name))
        const query = new URLSearchParams([...kept, ['start', start], ['end', end]])
        const names = nameBar(unit, date, end < series.range.end ? end : series.range.end, formats)
        return { ...names, href: `${path ?? ''}?${query.toString()}`, hrefLabel: text.showRange }
      }),
    [unit, bars, series.range.end, weekStart, path, search, formats, text],
  )
}

function nameBar(
  unit: 'week' | 'month' | 'year',
  start: string,
  end: string,
  formats: Formats,
): { label: string; title: string } {
  if (unit === 'year') return { label: start.slice(0, 4), title: start.slice(0, 4) }
  if (unit === 'month') {
    const named = (month: 'short' | 'long'): string => formats.day(start, { month, year: 'numeric' })
    return { label: named('short'), title: named('long') }
  }
  const label = formats.day(start, SHORT_DATE)
  return { label, title: `${label} – ${formats.day(end)}` }
}
