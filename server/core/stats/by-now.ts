/** Cuts an earlier day at the present time of day, so that a morning is compared with a morning. */
import { sql } from 'kysely'
import { DateTime } from 'luxon'
import type { PreviousByNow, StatsQuery, Summary } from '../../../src/shared/api/stats'
import { CALENDAR_PERIODS, isOneOf } from '../../../src/shared/choices'
import { sum } from '../../../src/shared/sum'
import type { Day } from '../../../src/shared/time'
import { type Calendar, ianaName } from '../../../src/shared/timezone'
import { UNKNOWN } from '../../time/rule/names'
import { addTo } from '../../time/rule/measure'
import { localDay } from '../../time/rule/zone'
import { forEachPacked } from '../../time/timeline/packing'
import type { DayRange } from './range'
import { selectedTotals, type Selection } from './selection'

/** How much of an hour on the clock has passed today, from 0 to 1. Totals are kept by the hour. */
export function passedShares(
  { timezone, dayStartsAtHour = 0 }: Calendar,
  nowMs: number,
): (hour: number) => number {
  const now = DateTime.fromMillis(nowMs, { zone: ianaName(timezone) })
  const intoDay = (hour: number): number => (hour - dayStartsAtHour + 24) % 24
  const hoursGone = intoDay(now.hour) + now.minute / 60
  return hour => Math.min(Math.max(hoursGone - intoDay(hour), 0), 1)
}

/** Each project's selected time on a day, after the present time of day. */
export async function readLaterTime(
  selection: Selection,
  day: Day,
  nowMs: number,
): Promise<Map<string, number>> {
  const passed = passedShares(selection.timeline.active, nowMs)
  const { rows } = await sql<{ project: string | null; hours: string }>`
    select (select name from projects where user_id = c.user_id and id = c.project_id) as project, t.hours
    ${selectedTotals(selection, { start: day, end: day })} and t.duration_ms > 0`.execute(selection.tx)
  const later = new Map<string, number>()
  for (const { project, hours } of rows)
    forEachPacked(hours, (hour, ms) => addTo(later, project ?? UNKNOWN, Math.round(ms * (1 - passed(hour)))))
  return later
}

/** Whether a calendar period is under way, and `previous` ends on the day that matches today. */
export function endsOnSameDay(
  { period, start }: StatsQuery,
  range: DayRange,
  previous: DayRange,
  calendar: Calendar,
  nowMs: number,
): boolean {
  return (
    start === undefined &&
    isOneOf(CALENDAR_PERIODS, period) &&
    range.end === localDay(calendar, nowMs) &&
    range.end - range.start === previous.end - previous.start
  )
}

/** Counts are kept by the day, so what the last day adds to each is cut in proportion to that day's time. */
export async function cutAtNow(
  selection: Selection,
  { start, end }: DayRange,
  whole: Summary,
  nowMs: number,
  summarise: (range: DayRange) => Promise<Summary>,
): Promise<PreviousByNow> {
  const later = await readLaterTime(selection, end, nowMs)
  const laterMs = sum(later.values())
  if (laterMs === 0) return { summary: whole, later: [] }

  const before = await summarise({ start, end: end - 1 })
  const laterShare = laterMs / (whole.totalDuration - before.totalDuration)
  const cut = (figure: keyof Summary): number =>
    Math.round(whole[figure] - laterShare * (whole[figure] - before[figure]))
  const totalSessions = cut('totalSessions')
  return {
    summary: {
      totalDuration: whole.totalDuration - laterMs,
      totalCharactersTyped: cut('totalCharactersTyped'),
      totalLinesChanged: cut('totalLinesChanged'),
      aiLinesChanged: cut('aiLinesChanged'),
      humanLinesChanged: cut('totalLinesChanged') - cut('aiLinesChanged'),
      totalFiles: cut('totalFiles'),
      totalSessions,
      averageSessionDuration: totalSessions > 0 ? whole.averageSessionDuration : 0,
    },
    later: Array.from(later, ([project, duration]) => ({ project, duration })).sort((a, b) =>
      a.project < b.project ? -1 : 1,
    ),
  }
}
