/** The lines that bill tracked time. An invoice's items, its sheet and its timesheet all follow these. */
import type { Member, TicketTime, Timesheet, TimesheetDay } from './api/invoice-figures'
import type { Invoice } from './api/invoices'
import { groupBy } from './group-by'
import { QUANTITY_DECIMALS } from './invoice-limits'
import { hoursOf } from './money'
import { shareOut } from './share-out'
import { sumOf } from './sum'
import { isPlainNumber, ticketLabel } from './tickets'
import { HOUR_MS } from './time'
import { timeOf } from './timesheets'

/** A ticket's time in one project on one day. */
export interface TicketDay extends TicketTime {
  project: string
  day: TimesheetDay
}

export interface ProjectLine {
  member?: Member
  /** In hours. */
  quantity: number
  sheet: Timesheet
}

export interface TicketLine extends Omit<ProjectLine, 'sheet'> {
  ticket: string | null
  /** Set for a plain number, because each project has its own `#12`. */
  project?: string
  days: TicketDay[]
}

export type TimeLine = ProjectLine | TicketLine

const PER_HOUR = 10 ** QUANTITY_DECIMALS

export function timeLinesOf(invoice: Pick<Invoice, 'groupBy' | 'timesheets'>): TimeLine[] {
  if (invoice.groupBy === 'ticket') return ticketLinesOf(invoice.timesheets)
  return invoice.timesheets.map(sheet => ({
    member: sheet.member,
    quantity: hoursOf(timeOf(sheet, 'billed')),
    sheet,
  }))
}

function ticketLinesOf(timesheets: Timesheet[]): TicketLine[] {
  const byLine = groupBy(timesheets.flatMap(ticketsOfSheet), ({ ticket, project, member }) =>
    JSON.stringify([ticket, project, member?.id]),
  )
  const lines = Array.from(byLine.values(), (parts): TicketLine => {
    const quantity = sumOf(parts, part => Math.round(part.quantity * PER_HOUR)) / PER_HOUR
    return { ...(parts[0] as TicketLine), quantity, days: parts.flatMap(part => part.days) }
  })
  const { compare } = new Intl.Collator('en', { numeric: true })
  return lines.sort(
    (a, b) =>
      Number(a.ticket === null) - Number(b.ticket === null) || compare(a.ticket ?? '', b.ticket ?? ''),
  )
}

/** A project's hours are shared out among its tickets, so that they bill exactly what its own line would. */
function ticketsOfSheet(sheet: Timesheet): TicketLine[] {
  const { project, member } = sheet
  const all = sheet.days.flatMap(day => day.tickets?.map(time => ({ ...time, project, day })) ?? [])
  const tickets = [...groupBy(all, time => time.ticket)]
  const shares = shareOut(
    Math.round(hoursOf(timeOf(sheet, 'billed')) * PER_HOUR),
    tickets.map(([, days]) => sumOf(days, day => day.billed) / (HOUR_MS / PER_HOUR)),
  )
  return tickets.map(([ticket, days], index) => ({
    ticket,
    project: ticket !== null && isPlainNumber(ticket) ? project : undefined,
    member,
    quantity: (shares[index] ?? 0) / PER_HOUR,
    days,
  }))
}

/** Such as `shop`, `ACME-1`, `shop #12`, or on a team's invoice `ACME-1 · ada`. */
export function nameOfLine(line: TimeLine, noTicket: string): string {
  const name = 'sheet' in line ? line.sheet.project : nameOfTicket(line, noTicket)
  return line.member ? `${name} · ${line.member.username}` : name
}

export function nameOfTicket(
  { ticket, project }: Pick<TicketLine, 'ticket' | 'project'>,
  noTicket: string,
): string {
  if (ticket === null) return noTicket
  return project === undefined ? ticketLabel(ticket) : `${project} ${ticketLabel(ticket)}`
}

export function hasLateTime(line: TimeLine): boolean {
  return 'sheet' in line ? line.sheet.days.some(day => day.isLate) : line.days.some(({ day }) => day.isLate)
}
