import { z } from 'zod'
import { dayToDate } from '../../../../src/shared/time'
import type { DayRange } from '../../../core/stats/range'
import type { Selection } from '../../../core/stats/selection'
import { readTotalTime } from '../../../core/stats/summary'
import { historyOf } from '../../../features/profiles/history-cache'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { localDay } from '../../../time/rule/zone'
import { findProject } from '../../../time/timeline/projects'
import { Length, tags, toLength } from '../shapes'
import { filtersOf, Narrowing, usedFilters } from './filters'
import { otherCalendar, Rules } from './options'
import { outerHeartbeat } from './outer-heartbeat'
import { allDaysOf, allTime, cutToPlan, isStored, namedPeriod, type Period } from './periods'
import { ALL_TIME, Bounds, boundsOf } from './ranges'
import { TOTAL } from './reads'
import { Cut } from './shown'
import { findViewed, OPEN_OPTIONS, UserParams, type Viewed, withSelection } from './viewed'
import { readVisitorTotal } from './visitor-reads'
import { assertFiltersShown } from './visitors'

const AllTime = Length.extend({
  ...Cut.shape,
  is_up_to_date: z.literal(true),
  percent_calculated: z.literal(100),
  timeout: z.int().nullable(),
  range: Bounds.extend({ start_date: z.string(), end_date: z.string() }).describe(
    "With the owner's API key, it holds every heartbeat of the account, so that an importer can name the days that a plan hides.",
  ),
})

export function allTimeRoute(api: Api, services: Services): void {
  api.get(
    '/users/:user/all_time_since_today',
    {
      ...OPEN_OPTIONS,
      schema: {
        tags,
        summary: "Read a user's time since they began",
        description:
          "Without the owner's API key, the profile must show its statistics, and a project must be public.",
        params: UserParams,
        querystring: Rules.extend(Narrowing.shape),
        response: { 200: z.object({ data: AllTime }) },
      },
    },
    async request => {
      const viewed = await findViewed(services, request)
      const period = namedPeriod(viewed, 'range', ALL_TIME, otherCalendar(viewed, request.query))
      const { totalMs, shown_from } = await readTotal(services, viewed, period, filtersOf(request.query))
      const range = viewed.isOwner
        ? await withSelection(services, viewed, selection => daysWithHeartbeats(selection, viewed))
        : allDaysOf(await historyOf(services, viewed.timeline), viewed.today)
      const dates = { start_date: dayToDate(range.start), end_date: dayToDate(range.end) }
      return {
        data: {
          ...toLength(totalMs),
          shown_from,
          is_up_to_date: true as const,
          percent_calculated: 100 as const,
          timeout: viewed.isOwner ? viewed.timeline.active.idleTimeoutMinutes : null,
          range: { ...boundsOf(range, viewed.calendar), ...dates },
        },
      }
    },
  )
}

/** Total time in a period, or in all time if null. */
export async function readTotal(
  services: Services,
  viewed: Viewed,
  asked: Period | null,
  filters: Narrowing,
): Promise<{ totalMs: number; shown_from?: string }> {
  const { user, nowMs } = viewed
  await assertFiltersShown(services.db, viewed, filters)
  const { period, shown_from } = cutToPlan(viewed, asked ?? (await allTime(services, viewed)))
  // Most badges ask for whole days of everything or of one project, which the projects' totals answer at once.
  const isQuick = isStored(period) && usedFilters(filters).every(name => name === 'project')
  let totalMs: number
  if (isQuick) {
    totalMs = await withSelection(services, viewed, selection =>
      readProjectTime(selection, period.range, filters.project),
    )
  } else if (viewed.isOwner) {
    totalMs = await services.reader.read(TOTAL, user.id, { userId: user.id, filters, period, nowMs })
  } else totalMs = await readVisitorTotal(services, viewed, period, filters)
  return { totalMs, shown_from }
}

async function readProjectTime({ tx, timeline }: Selection, range: DayRange, name?: string): Promise<number> {
  if (name === undefined) return readTotalTime(tx, timeline, range)
  const project = await findProject(tx, timeline.userId, name)
  return project ? readTotalTime(tx, timeline, range, project.id) : 0
}

/** Uses heartbeats, not totals, because importers must also fetch days whose heartbeats earned no time. */
async function daysWithHeartbeats({ tx, timeline }: Selection, { today }: Viewed): Promise<DayRange> {
  const outerDay = async (direction: 'asc' | 'desc'): Promise<number> => {
    const heartbeat = await outerHeartbeat(tx, timeline.userId, direction)
    return heartbeat ? localDay(timeline.active, heartbeat.timeMs) : today
  }
  return { start: Math.min(await outerDay('asc'), today), end: Math.max(await outerDay('desc'), today) }
}
