import { computed, onMount } from 'nanostores'
import type { CodingUpdate } from '../../shared/api/live'
import type { Stats } from '../../shared/api/stats'
import type { DayQuery, TimelineDay } from '../../shared/api/timeline'
import { dateToDay, dayToDate } from '../../shared/time'
import { calendarOf } from '../../shared/timezone'
import { callForData } from '../core/api'
import { $timezone } from '../core/preferences'
import { remote, valueOf } from '../core/remote'
import { $route, setSearch } from '../core/router'
import { followUpdates } from '../stats/follow-updates'
import { $changeCount } from './draft'

type OpenDay = TimelineDay & Pick<Stats, 'range'>

/** The agent session that the address names. */
export const $linkedAgent = computed($route, route =>
  route?.route === 'timeline' ? route.search.agent?.trim() || undefined : undefined,
)

const $dayQuery = computed([$route, $linkedAgent], (route, agentSession): DayQuery => {
  const { date, at } = route?.route === 'timeline' ? route.search : ({} as DayQuery)
  return date ? { date, agentSession } : { at, agentSession }
})

export const TIMELINE_VIEWS = ['day', 'week'] as const
export type TimelineView = (typeof TIMELINE_VIEWS)[number]

export const $timelineView = computed($route, (route): TimelineView =>
  route?.search.view === 'week' ? 'week' : 'day',
)

export const $day = remote({
  params: $dayQuery,
  async load(query, signal): Promise<OpenDay> {
    const day = await callForData('GET /timeline', { query, signal })
    // The zone may have been changed on another device, and every time here is written in it.
    $timezone.set(day.timezone)
    return { ...day, range: { start: day.date, end: day.date, ...calendarOf(day) } }
  },
})

onMount($day, () => {
  const stops = [followUpdates($day, skipLaterDay), $changeCount.listen(() => void $day.refresh())]
  return () => stops.forEach(stop => stop())
})

/** An update on a later day changes nothing on this day or week, so it needs no refetch. */
export function skipLaterDay<Shown extends Pick<TimelineDay, 'later' | 'revision'>>(
  shown: Shown,
  { placement, revision }: CodingUpdate,
): Shown | null {
  return placement && shown.later !== null && placement.date >= shown.later ? { ...shown, revision } : null
}

/** The day that was asked for, which may still be on its way. */
export const $date = computed([$dayQuery, $day], ({ date }, day) =>
  day.status === 'failed' && Number.isNaN(dateToDay(date ?? '')) ? undefined : (date ?? valueOf(day)?.date),
)

/** Without a date, today. */
export function openDate(date?: string): void {
  setSearch({ date, at: undefined, agent: undefined })
}

export function stepDate(days: number, from = $date.get()): void {
  const day = dateToDay(from ?? '')
  if (day + days >= 0) openDate(dayToDate(day + days))
}

export function openView(view: TimelineView, date: string | undefined): void {
  setSearch({ view: view === 'week' ? view : undefined, date, at: undefined, agent: undefined })
}
