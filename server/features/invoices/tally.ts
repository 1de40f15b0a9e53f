import type { TicketTime, Timesheet, TimesheetDay } from '../../../src/shared/api/invoice-figures'
import { ADDED_ENTITY } from '../../../src/shared/correction-limits'
import { shareOut } from '../../../src/shared/share-out'
import { sumOf } from '../../../src/shared/sum'
import { type Day, dayToDate, MINUTE_MS, SECOND_MS, toInstant } from '../../../src/shared/time'
import { type Calendar, calendarOf } from '../../../src/shared/timezone'
import type { Interval } from '../../time/rule/corrections'
import { addTo } from '../../time/rule/measure'
import { localDay } from '../../time/rule/zone'
import type { Piece } from '../../time/timeline/pieces'
import type { TicketResolver } from '../tickets/resolver'
import { holds, overlap } from './intervals'
import type { ProjectLedger } from './ledger'

interface DayTally {
  calendar: Calendar
  isLate: boolean
  branches: Map<string, number>
  tickets: Map<string | null, number>
}

/** Every local hour begins on a UTC quarter hour, so no quarter hour spans two local days. */
const QUARTER_MS = 15 * MINUTE_MS

/** Sums one project's unbilled time into a timesheet. Pieces must be added in time order. */
export class Tally {
  readonly #days = new Map<Day, DayTally>()
  #quarter: { endMs: number; day: DayTally } | undefined
  #firstMs: number | undefined
  #aiMs = 0
  #addedMs = 0

  constructor(
    private readonly project: string,
    private readonly calendar: Calendar,
    readonly ledger: Pick<ProjectLedger, 'covers' | 'days'> = { covers: [], days: new Map() },
    /** With it, each day also lists its tickets. */
    private readonly ticketOf?: TicketResolver,
  ) {}

  /** Time within `voided` keeps its day from being marked as late. */
  add(piece: Piece, part: Interval, voided: Interval[]): void {
    this.#firstMs ??= part.startMs
    if (piece.isAi) this.#aiMs += part.endMs - part.startMs
    if (piece.added) this.#addedMs += part.endMs - part.startMs
    // `ADDED_ENTITY` cannot clash with a branch, because Git allows no spaces in branch names.
    const branch = piece.added ? ADDED_ENTITY : piece.names.branch
    const ticket = this.ticketOf?.(piece)
    for (let { startMs } = part; startMs < part.endMs;) {
      if (!this.#quarter || startMs >= this.#quarter.endMs) {
        this.#quarter = { endMs: roundUp(startMs + 1, QUARTER_MS), day: this.#dayAt(startMs) }
      }
      const endMs = Math.min(part.endMs, this.#quarter.endMs)
      if (overlap([{ startMs, endMs }], voided)) this.#quarter.day.isLate = false
      const { branches, tickets } = this.#quarter.day
      addTo(branches, branch, endMs - startMs)
      if (ticket !== undefined) addTo(tickets, ticket, endMs - startMs)
      startMs = endMs
    }
  }

  toTimesheet(roundUpMinutes: number): Timesheet {
    const days = [...this.#days]
      .sort(([a], [b]) => a - b)
      .map(([day, { calendar, isLate, ...exact }]): TimesheetDay => {
        const date = dayToDate(day)
        const branches = inWholeSeconds(exact.branches)
        const tracked = sumOf(branches, branch => branch.duration)
        const before = this.ledger.days.get(date) ?? { tracked: 0, billed: 0 }
        // The day is rounded as a whole, and what was billed for it before is taken off.
        const whole = before.tracked + tracked
        const billed = whole <= before.billed ? 0 : roundUp(whole, roundUpMinutes * MINUTE_MS) - before.billed
        const tickets = this.ticketOf && { tickets: shareAmongTickets(exact.tickets, tracked, billed) }
        return { date, ...calendarOf(calendar), isLate, branches, ...tickets, tracked, billed }
      })
    return {
      project: this.project,
      firstAt: this.#firstMs === undefined ? null : toInstant(this.#firstMs),
      ai: this.#aiMs,
      added: this.#addedMs,
      days: days.filter(day => day.tracked > 0),
    }
  }

  #dayAt(ms: number): DayTally {
    const cover = this.ledger.covers.find(each => holds(each, ms))
    const calendar = cover?.calendar ?? this.calendar
    const day = localDay(calendar, ms)
    const tally = this.#days.get(day) ?? {
      calendar,
      isLate: cover !== undefined,
      branches: new Map(),
      tickets: new Map(),
    }
    this.#days.set(day, tally)
    return tally
  }
}

function roundUp(ms: number, stepMs: number): number {
  return stepMs === 0 ? ms : Math.ceil(ms / stepMs) * stepMs
}

/** The timesheet prints seconds. Rounding the running total, not each row, keeps the day's sum right. */
function inWholeSeconds<Name>(exact: Map<Name, number>): { name: Name; duration: number }[] {
  const rows: { name: Name; duration: number }[] = []
  let [exactMs, tracked] = [0, 0]
  for (const [name, ms] of exact) {
    exactMs += ms
    const duration = Math.round(exactMs / SECOND_MS) * SECOND_MS - tracked
    tracked += duration
    if (duration > 0) rows.push({ name, duration })
  }
  return rows
}

/** The day has been rounded as a whole, so its tickets only share what it bills. */
function shareAmongTickets(exact: Map<string | null, number>, tracked: number, billed: number): TicketTime[] {
  const rows = inWholeSeconds(exact)
  const seconds = billed / SECOND_MS
  const shares = shareOut(
    seconds,
    rows.map(({ duration }) => (duration * seconds) / tracked),
  )
  return rows.map(({ name, duration }, index) => ({
    ticket: name,
    duration,
    billed: (shares[index] ?? 0) * SECOND_MS,
  }))
}
