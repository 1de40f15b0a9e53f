import { IDLE_TIMEOUT_MINUTES } from '../../../../src/shared/limits'
import { type Day, DAY_MS, dayToDate, MINUTE_MS } from '../../../../src/shared/time'
import type { Calendar } from '../../../../src/shared/timezone'
import { localHour, startOfDay } from '../../../time/rule/zone'

/** What the rules of counting ask about a heartbeat, as bits. */
export const MARKS = { agent: 1, ai: 2, erased: 4, noProject: 8, rejected: 16 } as const

/** A tracker's way of turning the gaps between heartbeats into time. */
export interface GapRule {
  timeoutMinutes: number
  /** What a gap at or over the timeout earns. */
  paddingMinutes?: number
  /** A gap across any of these midnights earns nothing. */
  midnights?: ('local' | 'utc')[]
  /** Gaps after a heartbeat with one of these marks earn nothing. */
  unpaid?: number
}

/** Gaps that no rule tells apart. */
interface GapClass {
  /** Rounded down, and at most the longest timeout. */
  minutes: number
  isExact: boolean
  crosses: Record<'local' | 'utc', boolean>
  marks: number
  count: number
  ms: number
}

export function monthOf(day: Day): string {
  return dayToDate(day).slice(0, 7)
}

/**
 * A timeline's gaps, summed by month and class. One pass over the heartbeats is then enough to measure them
 * under any number of rules.
 */
export class Gaps {
  readonly #byMonth = new Map<string, Map<number, GapClass>>()
  #hour = { day: NaN, month: '', endMs: -Infinity }
  #last: { timeMs: number; marks: number; day: Day; month: string } | undefined

  /** Heartbeats with a mark in `skipped` are left off the timeline. */
  constructor(
    private readonly calendar: Calendar,
    private readonly skipped: number,
  ) {}

  /** Heartbeats must come in order. */
  add(timeMs: number, marks: number): void {
    if (marks & this.skipped) return
    if (timeMs >= this.#hour.endMs) {
      const { day, endMs } = localHour(this.calendar, timeMs)
      this.#hour = { day, month: monthOf(day), endMs }
    }
    const { day, month } = this.#hour
    const last = this.#last
    this.#last = { timeMs, marks, day, month }
    if (!last) return

    const ms = timeMs - last.timeMs
    const gap = {
      minutes: Math.min(Math.floor(ms / MINUTE_MS), IDLE_TIMEOUT_MINUTES.max),
      isExact: ms % MINUTE_MS === 0,
      crosses: { local: day !== last.day, utc: Math.floor(timeMs / DAY_MS) > last.timeMs / DAY_MS },
      marks: last.marks & (MARKS.erased | MARKS.noProject),
      count: 1,
      ms,
    }
    const inNextMonthMs = month === last.month ? 0 : timeMs - startOfDay(this.calendar, day)
    if (inNextMonthMs > 0) this.#tally(month, { ...gap, count: 0, ms: inNextMonthMs })
    gap.ms -= inNextMonthMs
    this.#tally(last.month, gap)
  }

  /** The time that a rule gives to these months. */
  measure(months: string[], { timeoutMinutes, paddingMinutes = 0, midnights, unpaid = 0 }: GapRule): number {
    return this.#sum(months, gap => {
      if (gap.marks & unpaid || midnights?.some(each => gap.crosses[each])) return 0
      return gap.minutes < timeoutMinutes ? gap.ms : gap.count * paddingMinutes * MINUTE_MS
    })
  }

  /** How many gaps end a session. */
  countBreaks(months: string[], timeoutMinutes: number): number {
    return this.#sum(months, gap => (gap.minutes >= timeoutMinutes ? gap.count : 0))
  }

  /** How many gaps are exactly this long. */
  countExact(months: string[], minutes: number): number {
    return this.#sum(months, gap => (gap.isExact && gap.minutes === minutes ? gap.count : 0))
  }

  #sum(months: string[], amountOf: (gap: GapClass) => number): number {
    let total = 0
    for (const month of months)
      for (const gap of this.#byMonth.get(month)?.values() ?? []) total += amountOf(gap)
    return total
  }

  #tally(month: string, gap: GapClass): void {
    const { minutes, isExact, crosses, marks } = gap
    const key = (minutes << 8) | (marks << 3) | (+isExact << 2) | (+crosses.local << 1) | +crosses.utc
    let classes = this.#byMonth.get(month)
    if (!classes) this.#byMonth.set(month, (classes = new Map<number, GapClass>()))
    const known = classes.get(key)
    if (!known) classes.set(key, gap)
    else {
      known.count += gap.count
      known.ms += gap.ms
    }
  }
}
