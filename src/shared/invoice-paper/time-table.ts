import type { TimesheetDay } from '../api/invoice-figures'
import type { Invoice } from '../api/invoices'
import { ADDED_ENTITY } from '../correction-limits'
import { groupBy } from '../group-by'
import { UNKNOWN } from '../missing-names'
import { sumOf } from '../sum'
import { nameOfLine, nameOfTicket, type ProjectLine, type TicketLine, type TimeLine } from '../time-lines'
import { calendarName, isSameCalendar } from '../timezone'
import type { Wording } from './wording'

type Billed = Record<'rounding' | 'billed', string>

/** A branch, a ticket or a project on one day. */
export interface TimeRow {
  name: string
  time: string
  /** Commits' subjects. */
  notes: string[]
}

export interface TableDay extends Billed {
  date: string
  /** Set if the day was first billed in another zone than the invoice's. */
  timezone?: string
  rows: TimeRow[]
}

/** The days behind one line of an invoice. */
export interface TimeTable {
  title: string
  heads: Record<'date' | 'name' | 'time', string> & Billed
  days: TableDay[]
  total: Record<'label' | 'time' | 'hours', string> & Billed
}

interface LineDay {
  day: TimesheetDay
  billed: number
  rows: { name: string; duration: number; subjects?: string[] }[]
}

export function timeTable(line: TimeLine, invoice: Invoice, wording: Wording): TimeTable {
  const { t, clock } = wording
  const days = 'sheet' in line ? daysOfProject(line, wording) : daysOfTicket(line)
  const trackedOf = ({ rows }: LineDay): number => sumOf(rows, row => row.duration)
  const billedOf = (tracked: number, billed: number): Billed => ({
    rounding: billed === tracked ? '' : (billed > tracked ? '+' : '−') + clock(Math.abs(billed - tracked)),
    billed: clock(billed),
  })
  const tracked = sumOf(days, trackedOf)
  return {
    title: nameOfLine(line, t('noTicket')),
    heads: {
      date: t('date'),
      name: t('ticket' in line ? 'project' : line.member ? 'ticket' : 'branch'),
      time: t('time'),
      rounding: t('rounding'),
      billed: t('billed'),
    },
    days: days.map(each => {
      const { day, rows, billed } = each
      return {
        date: wording.day(day.date) + (day.isLate ? '\u00a0*' : ''),
        timezone: line.member || isSameCalendar(day, invoice) ? undefined : calendarName(day),
        rows: rows.map(({ name, duration, subjects = [] }) => ({
          name,
          time: clock(duration),
          notes: subjects,
        })),
        ...billedOf(trackedOf(each), billed),
      }
    }),
    total: {
      label: t('total'),
      time: clock(tracked),
      ...billedOf(
        tracked,
        sumOf(days, day => day.billed),
      ),
      hours: `= ${t('hours', { hours: wording.quantity(line.quantity) })}`,
    },
  }
}

/** By branch, or on a team's invoice by ticket. */
function daysOfProject({ sheet }: ProjectLine, { t }: Wording): LineDay[] {
  // The server's own names for these would mean nothing to a customer.
  const specialNames = new Map([
    [UNKNOWN, t('noBranch')],
    [ADDED_ENTITY, t('added')],
  ])
  return sheet.days.map(day => ({
    day,
    billed: day.billed,
    rows:
      day.tickets?.map(time => ({ ...time, name: nameOfTicket(time, t('noTicket')) })) ??
      day.branches.map(branch => ({ ...branch, name: specialNames.get(branch.name) ?? branch.name })),
  }))
}

/** By project. Projects share a date's entry only if it is the same day, and as late, in each. */
function daysOfTicket({ days }: TicketLine): LineDay[] {
  const byDay = groupBy(days, ({ day }) => JSON.stringify([day.date, calendarName(day), day.isLate]))
  return [...byDay]
    .sort(([a], [b]) => (a < b ? -1 : 1))
    .map(([, times]) => ({
      day: times[0]?.day as TimesheetDay,
      billed: sumOf(times, time => time.billed),
      rows: times.map(time => ({ ...time, name: time.project })),
    }))
}
