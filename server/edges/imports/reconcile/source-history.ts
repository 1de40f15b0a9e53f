import { sumOf } from '../../../../src/shared/sum'
import { type Day, DAY_MS, SECOND_MS } from '../../../../src/shared/time'
import { inPages, PAGE_BUDGET_MS } from '../../../platform/tasks/paging'
import type { Heartbeat } from '../../../time/rule/heartbeat'
import { isObject } from '../files/json-value'
import type { SourceTotals } from '../records'
import { type Gaps, MARKS } from './gaps'

/** Bounds the memory, at 8 bytes each. A longer history is compared without reasons. */
const HEARTBEATS_MAX = 5_000_000
const MARK_VALUES = 2 * Math.max(...Object.values(MARKS))

/** What an import notes of its source on the way: its own totals, and the times of its heartbeats. */
export class SourceHistory {
  readonly dayTotals = new Map<Day, number>()
  readonly missingDays = new Set<Day>()
  overallMs: number | undefined
  areTotalsUnavailable = false
  isWakapi = false
  hasWholeSeconds = false
  firstMs = Infinity
  lastMs = -Infinity
  /** The marks that any heartbeat has. */
  marks = 0

  /** Each number packs a time and its marks. They are kept by UTC day, so that no sort takes long. */
  readonly #byDay = new Map<Day, number[]>()
  #count = 0

  get isWhole(): boolean {
    return this.#count <= HEARTBEATS_MAX
  }

  addHeartbeat({ timeMs, role, sent, isWholeSecond }: Heartbeat): void {
    this.hasWholeSeconds ||= isWholeSecond
    const nameMark = !sent ? MARKS.erased : sent.project === null ? MARKS.noProject : 0
    this.#add(timeMs, nameMark | (role === 'agent' ? MARKS.agent : 0))
  }

  /** The source counted a row that is rejected here, if it has a time. */
  addRejected(item: unknown, nowMs: number): void {
    const timeMs = isObject(item) && typeof item.time === 'number' ? Math.round(item.time * SECOND_MS) : 0
    if (timeMs > 0 && timeMs <= nowMs) this.#add(timeMs, MARKS.rejected)
  }

  addTotals({ days = [], overallMs, missingDays = [], isUnavailable = false }: SourceTotals): void {
    for (const [day, ms] of days) this.dayTotals.set(day, ms)
    for (const day of missingDays) this.missingDays.add(day)
    if (overallMs !== undefined) this.overallMs = (this.overallMs ?? 0) + overallMs
    this.areTotalsUnavailable ||= isUnavailable
  }

  totalOf(days: Day[]): number {
    return sumOf(days, day => this.dayTotals.get(day) ?? 0)
  }

  /** Hands all heartbeats to each tally, in order. */
  async replay(tallies: Gaps[]): Promise<void> {
    const days = [...this.#byDay].sort(([a], [b]) => a - b)
    for await (const [, entries] of inPages(days, PAGE_BUDGET_MS)) {
      for (const packed of Float64Array.from(entries).sort())
        for (const gaps of tallies) gaps.add(Math.floor(packed / MARK_VALUES), packed % MARK_VALUES)
    }
  }

  #add(timeMs: number, marks: number): void {
    this.firstMs = Math.min(this.firstMs, timeMs)
    this.lastMs = Math.max(this.lastMs, timeMs)
    this.marks |= marks
    if (++this.#count > HEARTBEATS_MAX) return
    const day = Math.floor(timeMs / DAY_MS)
    const entries = this.#byDay.get(day)
    if (entries) entries.push(timeMs * MARK_VALUES + marks)
    else this.#byDay.set(day, [timeMs * MARK_VALUES + marks])
  }
}
