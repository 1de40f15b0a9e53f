import { unitAround } from '../../../src/shared/periods'
import { dateToDay, type Day, dayToDate, HOUR_MS, toInstant } from '../../../src/shared/time'
import { STRETCH_HOURS_MAX } from '../../../src/shared/timeline-limits'
import { type Calendar, calendarOf } from '../../../src/shared/timezone'
import { firstShownDay, readAllowance } from '../../core/allowance/allowance'
import { ownerRead, type Viewer } from '../../core/stats/owner-read'
import type { Db } from '../../platform/db/schema'
import { ok } from '../../platform/http/api'
import { invalidInput } from '../../platform/http/errors'
import { localDay, startOfDay } from '../../time/rule/zone'
import { readPiecesInPages } from '../../time/timeline/pieces'
import type { Timeline } from '../../time/timeline/timeline'
import { readTicketResolver } from '../tickets/resolver'
import { readAgentDetails } from './agent-details'
import { readAgentDay } from './agent-lanes'
import { gatherDetails } from './details'
import { gatherLanes } from './lanes'
import { readRemovals } from './removals'
import { readWeek } from './week'

interface History {
  calendar: Calendar
  today: Day
  firstDay: Day
}

export const TIMELINE_READS = [
  ownerRead('GET /timeline', async (viewer, { query: { date, at, agentSession } }) => {
    const { tx, timeline } = viewer
    const { calendar, today, firstDay } = await openHistory(viewer)
    const day = date ? dateToDay(date) : at ? localDay(calendar, Date.parse(at)) : today
    const [startMs, endMs] = [startOfDay(calendar, day), startOfDay(calendar, day + 1)]
    const isShown = day >= firstDay
    const shown = { startMs, endMs: isShown ? endMs : startMs }
    return ok({
      revision: timeline.revision,
      date: dayToDate(day),
      today: dayToDate(today),
      ...calendarOf(calendar),
      start: toInstant(startMs),
      end: toInstant(endMs),
      isShown,
      ...(await gatherLanes(readPiecesInPages(tx, timeline, shown))),
      removals: await readRemovals(tx, timeline.userId, shown, 'own'),
      agents: await readAgentDay(tx, timeline, shown, agentSession),
      earlier: await nearestDate(tx, timeline, { from: firstDay, before: day }),
      later: await nearestDate(tx, timeline, { from: Math.max(day + 1, firstDay) }),
    })
  }),

  ownerRead('GET /timeline/week', async (viewer, { query: { date } }) => {
    const { tx, timeline } = viewer
    const { calendar, today, firstDay } = await openHistory(viewer)
    const week = unitAround('week', date ? dateToDay(date) : today, timeline.weekStart)
    return ok({
      revision: timeline.revision,
      today: dayToDate(today),
      ...calendarOf(calendar),
      start: toInstant(startOfDay(calendar, week.start)),
      end: toInstant(startOfDay(calendar, week.end + 1)),
      ...(await readWeek(viewer, week, firstDay)),
      earlier: await nearestDate(tx, timeline, { from: firstDay, before: week.start }),
      later: await nearestDate(tx, timeline, { from: Math.max(week.end + 1, firstDay) }),
    })
  }),

  ownerRead('GET /timeline/stretch', async (viewer, { query: { start, end, project, agentSession } }) => {
    const [sentStartMs, endMs] = [Date.parse(start), Date.parse(end)]
    if (endMs <= sentStartMs) throw invalidInput('end', 'End must be after start')
    if (endMs - sentStartMs > STRETCH_HOURS_MAX * HOUR_MS)
      throw invalidInput('end', `End must be within ${STRETCH_HOURS_MAX} hours of start`)
    const { calendar, firstDay } = await openHistory(viewer)
    const shown = { startMs: Math.max(sentStartMs, startOfDay(calendar, firstDay)), endMs }
    return ok(
      agentSession
        ? await readAgentDetails(viewer, shown, { agentSession, project })
        : await gatherDetails(
            readPiecesInPages(viewer.tx, viewer.timeline, shown),
            await readTicketResolver(viewer.tx, viewer.timeline.userId),
            project,
          ),
    )
  }),
]

async function openHistory({ tx, timeline, nowMs }: Viewer): Promise<History> {
  const calendar = timeline.active
  const today = localDay(calendar, nowMs)
  const allowance = await readAllowance(tx, timeline.userId, nowMs)
  // `firstDay` is clamped to 0, because a query cannot take -Infinity.
  return { calendar, today, firstDay: Math.max(firstShownDay(allowance, today), 0) }
}

/** The first date from `from` on which the user or an agent worked. With `before`, the last such date before that day. */
async function nearestDate(
  db: Db,
  { userId, active }: Timeline,
  { from, before }: { from: Day; before?: Day },
): Promise<string | null> {
  const found: Day[] = []
  for (const table of ['day_totals', 'agent_days'] as const) {
    const days = db
      .selectFrom(table)
      .select('day')
      .where(where => where.and({ user_id: userId, generation: active.number }))
      // An agent's lone heartbeat has a lane, although it earns no time.
      .$if(table === 'day_totals', query => query.where('duration_ms', '>', 0))
      .where('day', '>=', from)
      .limit(1)
    const nearest =
      before === undefined ? days.orderBy('day') : days.where('day', '<', before).orderBy('day', 'desc')
    const row = await nearest.executeTakeFirst()
    if (row) found.push(row.day)
  }
  if (found.length === 0) return null
  return dayToDate(before === undefined ? Math.min(...found) : Math.max(...found))
}
