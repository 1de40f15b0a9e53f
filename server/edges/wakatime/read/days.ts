import { groupBy } from '../../../../src/shared/group-by'
import { sumOf } from '../../../../src/shared/sum'
import { type Day, DAY_MS, dayToDate } from '../../../../src/shared/time'
import type { Calendar } from '../../../../src/shared/timezone'
import type { DayRange } from '../../../core/stats/range'
import type { Selection } from '../../../core/stats/selection'
import { entityName } from '../../../time/rule/names'
import { toEntries, toLength, toLists, type WakaTimeDay } from '../shapes'
import type { Period } from './periods'
import { boundsOf } from './ranges'
import { readRows, type Row, timesOfRows } from './rows'
import { ianaCalendar } from './viewed'

const DAY_TEXT = new Intl.DateTimeFormat('en', { dateStyle: 'full', timeZone: 'UTC' })

/** Every day of a range, including days without time. Call this in a snapshot. */
export async function readDays(
  selection: Selection,
  range: DayRange,
  { today, calendar, within }: { today: Day } & Omit<Period, 'range'>,
): Promise<WakaTimeDay[]> {
  const byDay = groupBy(await readRows(selection, { range, calendar, within }), row => row.day)
  const shown = calendar ?? ianaCalendar(selection.timeline.active)
  return Array.from({ length: range.end - range.start + 1 }, (_, index) => ({
    range: describeDay(range.start + index, today, shown),
    ...breakDown(byDay.get(range.start + index) ?? [], selection.filters.project !== undefined),
  }))
}

export function describeDay(day: Day, today: Day, calendar: Calendar | null): WakaTimeDay['range'] {
  return { date: dayToDate(day), text: dayText(day, today), ...boundsOf({ start: day, end: day }, calendar) }
}

export function dayText(day: Day, today: Day): string {
  return ['Today', 'Yesterday'][today - day] ?? DAY_TEXT.format(day * DAY_MS)
}

function breakDown(rows: Row[], isOneProject: boolean): Omit<WakaTimeDay, 'range'> {
  const totalMs = sumOf(rows, row => row.duration_ms)
  const times = timesOfRows(rows)
  const day = { grand_total: toLength(totalMs), ...toLists(times, totalMs) }
  if (!isOneProject) return day

  const types = new Map(rows.map(row => [entityName(row), row.type]))
  return {
    ...day,
    branches: toEntries(times.branches, totalMs),
    entities: toEntries(times.entities, totalMs).map(entry => ({
      ...entry,
      type: types.get(entry.name) ?? 'file',
    })),
  }
}
