import { computed, onMount } from 'nanostores'
import type { Stats } from '../../shared/api/stats'
import type { TimelineWeek, WeekDay, WorkBlock } from '../../shared/api/timeline'
import { DAY_MS } from '../../shared/time'
import { calendarOf } from '../../shared/timezone'
import { callForData } from '../core/api'
import { $timezone } from '../core/preferences'
import { remote, valueOf } from '../core/remote'
import { $route } from '../core/router'
import { followUpdates } from '../stats/follow-updates'
import { hoursAround, onClockOf, type Span, spanOf } from './clock'
import { $changeCount } from './draft'
import { skipLaterDay } from './timeline'

export type OpenWeek = TimelineWeek & Pick<Stats, 'range'>

const $askedDate = computed($route, route => (route?.route === 'timeline' && route.search.date) || undefined)

export const $week = remote({
  params: $askedDate,
  async load(date, signal): Promise<OpenWeek> {
    const week = await callForData('GET /timeline/week', { query: { date }, signal })
    $timezone.set(week.timezone)
    const [start = '', end = ''] = [week.days[0]?.date, week.days.at(-1)?.date]
    return { ...week, range: { start, end, ...calendarOf(week) } }
  },
})

onMount($week, () => {
  const stops = [followUpdates($week, skipLaterDay), $changeCount.listen(() => void $week.refresh())]
  return () => stops.forEach(stop => stop())
})

/** The date whose week was asked for. Going back to a day opens this one. */
export const $weekDate = computed([$askedDate, $week], (date, week) => date ?? valueOf(week)?.today)

export interface WeekLayout {
  /** The day whose hours all rows share. */
  axisDay: Pick<WeekDay, 'start' | 'end'>
  shown: Span
  rows: { day: WeekDay; blocks: { block: WorkBlock; span: Span }[] }[]
}

/** Lays all days over one of them, so that an hour is at the same place in every row. */
export function layOutWeek(week: TimelineWeek): WeekLayout {
  const axisDay = week.days.find(({ start, end }) => Date.parse(end) - Date.parse(start) === DAY_MS) ?? week
  const rows = week.days.map(day => ({
    day,
    blocks: day.blocks.map(block => ({
      block,
      span: onClockOf(spanOf(axisDay), week.timezone, spanOf(day), spanOf(block)),
    })),
  }))
  const spans = rows.flatMap(row => row.blocks.map(({ span }) => span))
  return { axisDay, shown: hoursAround(spanOf(axisDay), spans), rows }
}
