import { z } from 'zod'
import { MAX_LANGUAGES } from '../../../../src/shared/api/profiles'
import { historyOf } from '../../../features/profiles/history-cache'
import type { Api } from '../../../platform/http/api'
import { invalidInput } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import { tags } from '../shapes'
import { filtersOf, Narrowing, usedFilters } from './filters'
import { Flag, otherCalendar, Rules } from './options'
import { allDaysOf, allTime, cutToPlan, namedPeriod, type Period, todayOf } from './periods'
import { ALL_TIME, isRolling, RANGE_NAMES, rangeName } from './ranges'
import { FIGURES } from './reads'
import { type Found, Stats, toStats } from './stats-answer'
import { findViewed, OPEN_OPTIONS, UserParams, type Viewed } from './viewed'
import { readVisitorFigures } from './visitor-reads'
import { assertFiltersShown, keepShown, listShownProjects } from './visitors'

const StatsQuery = Rules.extend({
  ...Narrowing.shape,
  is_including_today: Flag.describe('`false` ends the range yesterday.'),
})
type StatsQuery = z.infer<typeof StatsQuery>

export function rangeStatsRoutes(api: Api, services: Services): void {
  const schema = {
    tags,
    description:
      "Without the owner's API key: the total, the languages and the public projects. The other lists are empty, unless a card link shows them.",
    querystring: StatsQuery,
    response: { 200: z.object({ data: Stats }) },
  }

  async function answer(viewed: Viewed, name: string, query: StatsQuery): Promise<{ data: Stats }> {
    const period = namedPeriod(viewed, 'range', name, otherCalendar(viewed, query))
    const filters = filtersOf(query)
    await assertFiltersShown(services.db, viewed, filters)
    const endsYesterday = query.is_including_today === false
    const isProfile = !viewed.isOwner && viewed.extras.length === 0 && usedFilters(filters).length === 0
    if (isProfile && !period && !endsYesterday)
      return { data: toStats(viewed, name, await readProfile(services, viewed)) }
    const asked = period ?? (await allTime(services, viewed))
    const found = await readFigures(
      services,
      viewed,
      endsYesterday ? withoutToday(viewed, name, asked) : asked,
      filters,
    )
    return { data: toStats(viewed, name, found) }
  }

  api.get(
    '/users/:user/stats',
    {
      ...OPEN_OPTIONS,
      schema: { ...schema, summary: "Break down a user's time since they began", params: UserParams },
    },
    async request => answer(await findViewed(services, request), ALL_TIME, request.query),
  )

  api.get(
    '/users/:user/stats/:range',
    {
      ...OPEN_OPTIONS,
      schema: {
        ...schema,
        summary: "Break down a user's time in a range",
        params: UserParams.extend({ range: z.string().describe(`${RANGE_NAMES} or \`${ALL_TIME}\`.`) }),
      },
    },
    async request =>
      answer(await findViewed(services, request), rangeName(request.params.range) || ALL_TIME, request.query),
  )
}

/** A range of so many days moves back by one, and any other loses its last. */
function withoutToday(viewed: Viewed, name: string, { range, calendar, within }: Period): Period {
  const end = Math.min(range.end, todayOf(viewed, calendar) - 1)
  if (within || end < range.start)
    throw invalidInput(
      'is_including_today',
      'is_including_today=false needs a range with a whole day before today',
    )
  return { range: { start: range.start - (isRolling(name) ? 1 : 0), end }, calendar }
}

async function readFigures(
  services: Services,
  viewed: Viewed,
  asked: Period,
  filters: Narrowing,
): Promise<Found> {
  const { user, nowMs } = viewed
  const { period, shown_from } = cutToPlan(viewed, asked)
  if (!viewed.isOwner) {
    const { days, times } = await readVisitorFigures(services, viewed, period, filters)
    return { period, shown_from, days, times: await keepShown(services.db, viewed, times, filters) }
  }
  const { days, times, ai } = await services.reader.read(FIGURES, user.id, {
    userId: user.id,
    filters,
    period,
    nowMs,
    extras: ['dependencies', 'ai'],
  })
  const branches = filters.project === undefined ? undefined : times.branches
  return { period, shown_from, days, ai, times: { ...times, branches } }
}

/** README cards ask for all time with no key, so that answer comes from the profile's cache. */
async function readProfile(services: Services, viewed: Viewed): Promise<Found> {
  const history = await historyOf(services, viewed.timeline)
  const projects = await listShownProjects(services.db, viewed)
  return {
    period: { range: allDaysOf(history, viewed.today) },
    days: [...history.days],
    times: {
      languages: history.languages(MAX_LANGUAGES).map(({ name, duration }) => [name, duration]),
      projects: projects.map(({ id, name }) => [name, history.project(id).duration]),
    },
  }
}
