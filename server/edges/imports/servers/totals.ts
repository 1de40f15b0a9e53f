import { z } from 'zod'
import { sumOf } from '../../../../src/shared/sum'
import { dateToDay, type Day, dayToDate, startOfMonth } from '../../../../src/shared/time'
import { TotalMs } from '../files/totals'
import type { SourceTotals } from '../records'
import { CallFailure } from './answers'
import { EARLIEST, LeadingDay, type Source } from './source'

/** Wakapi writes the present instant as each day's `date`, so only a plain date is believed. */
const PlainDay = z.iso.date().transform(dateToDay).optional().catch(undefined)

const Summaries = z.object({
  data: z.array(
    z.object({
      range: z.object({ date: PlainDay, start: LeadingDay }),
      grand_total: z.object({ total_seconds: TotalMs }),
    }),
  ),
})

/** A source rounds its days, so they add up to a little less than its total. */
const SHARE_OF_ALL = 0.999

/**
 * Asks for the source's own daily totals, a year at a time and newest first. If its first day is unknown, it
 * goes back until all of its time is found. A source that gives no days may still have one total.
 */
export async function fetchTotals(source: Source, lastDay: Day): Promise<SourceTotals> {
  const { caller, userUrl, firstDay, totalMs } = source
  const earliest = startOfMonth(Math.min(firstDay ?? EARLIEST, lastDay))
  const days = new Map<Day, number>()
  const hasAll = (): boolean =>
    firstDay === undefined && sumOf(days.values(), ms => ms) >= (totalMs ?? Infinity) * SHARE_OF_ALL
  try {
    for (let end = lastDay; end >= earliest && !hasAll();) {
      const start = Math.max(dateToDay(`${dayToDate(end).slice(0, 4)}-01-01`), earliest)
      const url = `${userUrl}/summaries?start=${dayToDate(start)}&end=${dayToDate(end)}`
      for (const { range, grand_total: total } of (await caller.json(url, Summaries)).data) {
        const day = range.date ?? range.start
        if (day !== undefined && day >= start && day <= end) days.set(day, total.total_seconds)
      }
      end = start - 1
    }
  } catch (error) {
    if (!(error instanceof CallFailure)) throw error
    const { isTemporary, endsImport, status } = error.facts
    return { overallMs: totalMs, isUnavailable: isTemporary ?? endsImport ?? status === 402 }
  }
  return days.size > 0 ? { days: [...days] } : { overallMs: totalMs }
}
