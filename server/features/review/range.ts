import { type DayRange, unitAround } from '../../../src/shared/periods'
import { dateToDay, type Day } from '../../../src/shared/time'
import { assertAllowed } from '../../core/allowance/allowance'
import type { Viewer } from '../../core/stats/owner-read'
import { shownPart } from '../../core/stats/range'
import { readShown } from '../../core/stats/shown'
import { invalidInput } from '../../platform/http/errors'
import { localDay } from '../../time/rule/zone'

export interface OpenYear {
  year: number
  /** The year up to today. */
  asked: DayRange
  /** The part of `asked` that the plan shows. */
  range: DayRange
  firstShownDay: Day
  today: Day
}

/** Rejects a year that has not begun, or that the plan hides wholly. A year needs no custom ranges. */
export async function openYear({ tx, timeline, nowMs }: Viewer, year: number): Promise<OpenYear> {
  const today = localDay(timeline.active, nowMs)
  const { start, end } = unitAround('year', dateToDay(`${year}-01-01`), timeline.weekStart)
  if (start > today) throw invalidInput('year', 'This year has not begun yet')
  const asked = { start, end: Math.min(end, today) }
  const { allowance, firstDay } = await readShown(tx, timeline, nowMs)
  assertAllowed(allowance, { historyDays: today - asked.end + 1 })
  return { year, asked, range: shownPart(asked, firstDay), firstShownDay: firstDay, today }
}
