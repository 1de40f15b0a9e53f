import type { TicketBranch, TicketRow } from '../../../src/shared/api/tickets'
import { groupBy } from '../../../src/shared/group-by'
import { sumOf } from '../../../src/shared/sum'
import { BRANCHES_LISTED_MAX, isPlainNumber, ticketLabel } from '../../../src/shared/tickets'
import { dayToDate } from '../../../src/shared/time'
import { ownerRead } from '../../core/stats/owner-read'
import { readShownRange } from '../../core/stats/shown'
import { ok } from '../../platform/http/api'
import { fold } from '../../time/rule/names'
import { readTicketLinker, type TicketLinker } from './links'
import { readTicketTimes, type TicketTime } from './times'

type Times = Pick<TicketTime, 'duration' | 'agentDuration'>

export const TICKET_READS = [
  ownerRead('GET /tickets', async (viewer, { query }) => {
    const { tx, timeline } = viewer
    const { q = '', project, sort, page, limit, ...span } = query
    const { asked, range, shownFrom } = await readShownRange(viewer, span)
    const times = await readTicketTimes({ tx, timeline, filters: { project } }, range)
    const link = await readTicketLinker(tx, timeline.userId)

    const wanted = fold(q)
    const matches = (time: TicketTime): boolean =>
      !wanted ||
      [ticketLabel(time.ticket ?? ''), time.branch ?? '', time.project].some(name =>
        fold(name).includes(wanted),
      )
    const [having, lacking] = [times.filter(time => time.ticket), times.filter(time => !time.ticket)]
    const tickets = [...groupBy(having, identityOf).values()]
    const rows = tickets
      .filter(ofTicket => ofTicket.some(matches))
      .map(ofTicket => toRow(ofTicket, link))
      .sort(
        (a, b) =>
          (sort === 'recent' ? compare(b.lastDate, a.lastDate) : 0) ||
          byTime(a, b) ||
          compare(a.ticket, b.ticket) ||
          compare(a.projects.join(), b.projects.join()),
      )
    return {
      ...ok(rows.slice((page - 1) * limit, page * limit)),
      page,
      limit,
      total: rows.length,
      range: { start: dayToDate(asked.start), end: dayToDate(asked.end) },
      shownFrom,
      withTicket: { ...sumTimes(having), tickets: tickets.length },
      withoutTicket: {
        ...sumTimes(lacking),
        branches: toBranches(lacking.filter(matches)).slice(0, BRANCHES_LISTED_MAX),
      },
    }
  }),

  ownerRead('GET /tickets/:ticket', async (viewer, { params: { ticket }, query }) => {
    const { tx, timeline } = viewer
    const { range, shownFrom } = await readShownRange(viewer, { period: 'all' })
    const times = await readTicketTimes({ tx, timeline, filters: query }, range, ticket)
    return ok({
      ticket,
      url: urlOf(ticket, times, await readTicketLinker(tx, timeline.userId)),
      ...sumTimes(times),
      branches: toBranches(times),
      days: [...groupBy(times, time => time.day)]
        .sort(([a], [b]) => a - b)
        .map(([day, ofDay]) => ({ date: dayToDate(day), ...sumTimes(ofDay) })),
      shownFrom,
    })
  }),
]

/** A key is one ticket in all projects, but each project counts its plain numbers from one. */
function identityOf({ ticket, projectId }: TicketTime): string {
  return JSON.stringify([ticket, isPlainNumber(ticket ?? '') && projectId])
}

function toRow(times: TicketTime[], link: TicketLinker): TicketRow {
  const ticket = times[0]?.ticket ?? ''
  return {
    ticket,
    url: urlOf(ticket, times, link),
    ...sumTimes(times),
    projects: largestFirst(times, time => time.project).map(({ project }) => project),
    branch: toBranches(times).find(({ branch }) => branch !== null)?.branch ?? null,
    lastDate: dayToDate(times.reduce((last, { day }) => Math.max(last, day), 0)),
  }
}

/** In the tracker of the ticket's largest project that has one. */
function urlOf(ticket: string, times: TicketTime[], link: TicketLinker): string | null {
  const urls = largestFirst(times, time => time.project).map(({ projectId }) => link(projectId, ticket))
  return urls.find(url => url !== null) ?? null
}

function toBranches(times: TicketTime[]): TicketBranch[] {
  return largestFirst(times, time => JSON.stringify([time.project, time.branch, time.isCorrected])).map(
    ({ project, branch, isAssigned, isCorrected, duration, agentDuration }) => ({
      project,
      branch,
      isAssigned,
      isCorrected,
      duration,
      agentDuration,
    }),
  )
}

/** The first of each group, with the times of the whole group. */
function largestFirst(times: TicketTime[], keyOf: (time: TicketTime) => string): TicketTime[] {
  return [...groupBy(times, keyOf)]
    .sort(([a], [b]) => compare(a, b))
    .map(([, group]) => ({ ...(group[0] as TicketTime), ...sumTimes(group) }))
    .sort(byTime)
}

function sumTimes(times: Times[]): Times {
  return {
    duration: sumOf(times, time => time.duration),
    agentDuration: sumOf(times, time => time.agentDuration),
  }
}

function byTime(a: Times, b: Times): number {
  return b.duration - a.duration || b.agentDuration - a.agentDuration
}

function compare(a: string, b: string): number {
  return Number(a > b) - Number(a < b)
}
