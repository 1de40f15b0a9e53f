import { z } from 'zod'
import { MAX_LANGUAGES } from '../../../../src/shared/api/profiles'
import { sumOf } from '../../../../src/shared/sum'
import { DAY_MS, dayToDate } from '../../../../src/shared/time'
import { historyOf } from '../../../features/profiles/read-history'
import type { Api } from '../../../platform/http/api'
import { invalidInput } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import { dailyAverage, Entry, Lists, tags, toEntries, toLength, toLists } from '../shapes'
import { AiFields } from './ai-fields'
import { filtersOf, Narrowing, usedFilters } from './filters'
import { Flag, otherCalendar, Rules } from './options'
import { allDaysOf, allTime, boundsOfPeriod, cutToPlan, namedPeriod, type Period, todayOf } from './periods'
import { ALL_TIME, Bounds, isRolling, RANGE_NAMES, rangeName } from './ranges'
import { FIGURES, type Figures } from './reads'
import { Cut } from './shown'
import { findViewed, OPEN_OPTIONS, UserParams, type Viewed } from './viewed'
import { readVisitorFigures } from './visitor-reads'
import { assertFiltersShown, keepShown, listShownProjects } from './visitors'

const StatsQuery = Rules.extend({
  ...Narrowing.shape,
  is_including_today: Flag.describe('`false` ends the range yesterday.'),
})
type StatsQuery = z.infer<typeof StatsQuery>

interface Found extends Figures {
  period: Period
  shown_from?: string
}

const Stats = Bounds.extend({
  ...Cut.shape,
  user_id: z.string(),
  username: z.string(),
  range: z.string(),
  human_readable_range: z.string(),
  status: z.literal('ok'),
  is_up_to_date: z.literal(true),
  is_already_updating: z.literal(false),
  is_stuck: z.literal(false),
  percent_calculated: z.literal(100),
  timeout: z.int().nullable().describe("Minutes. Needs the owner's key."),
  writes_only: z.literal(false),
  is_including_today: z.boolean(),
  is_coding_activity_visible: z.literal(true),
  is_other_usage_visible: z.literal(true),
  is_language_usage_visible: z.literal(true),
  is_editor_usage_visible: z.boolean(),
  is_os_usage_visible: z.boolean(),
  is_category_usage_visible: z.boolean(),
  is_ai_model_usage_visible: z.boolean().describe("True with the owner's key."),
  total_seconds: z.number().describe('Time in no known language is part of it, as on the dashboard.'),
  total_seconds_including_other_language: z.number(),
  human_readable_total: z.string(),
  human_readable_total_including_other_language: z.string(),
  daily_average: z.number().describe('Seconds, over the days that have time.'),
  daily_average_including_other_language: z.number(),
  human_readable_daily_average: z.string(),
  human_readable_daily_average_including_other_language: z.string(),
  holidays: z.int().describe('The days that have no time.'),
  days_including_holidays: z.int(),
  days_minus_holidays: z.int().describe('The days that have time.'),
  best_day: z
    .object({ date: z.string(), total_seconds: z.number(), text: z.string() })
    .nullable()
    .describe("Needs the owner's key."),
  ...Lists.shape,
  branches: z.array(Entry).optional().describe("Only of one project, with the owner's key."),
  ...AiFields.shape,
})
type Stats = z.infer<typeof Stats>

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
async function readProfile({ db }: Services, viewed: Viewed): Promise<Found> {
  const history = await historyOf(db, viewed.timeline)
  const projects = await listShownProjects(db, viewed)
  return {
    period: { range: allDaysOf(history, viewed.today) },
    days: [...history.days],
    times: {
      languages: history.languages(MAX_LANGUAGES).map(({ name, duration }) => [name, duration]),
      projects: projects.map(({ id, name }) => [name, history.project(id).duration]),
    },
  }
}

function toStats(viewed: Viewed, name: string, { period, shown_from, days, times, ai }: Found): Stats {
  const { user, timeline, isOwner, extras } = viewed
  const { range, within } = period
  const totalMs = sumOf(days, ([, ms]) => ms)
  // The last 24 hours are one day, though they touch two dates.
  const dayCount = within ? Math.ceil((within.endMs - within.startMs) / DAY_MS) : range.end - range.start + 1
  const activeDays = Math.min(days.length, dayCount)
  const [total, average] = [toLength(totalMs), dailyAverage(totalMs, activeDays)]
  // Hidden from visitors, because the best day could be older than the profile's calendar.
  const [best] = isOwner ? days.toSorted(([dayA, a], [dayB, b]) => b - a || dayA - dayB) : []
  const { start, end, timezone } = boundsOfPeriod(viewed, period)
  return {
    user_id: user.username,
    username: user.username,
    range: name,
    human_readable_range: name.replaceAll('_', ' '),
    // `start` and `end` omit milliseconds, as WakaTime's do, because README tools parse them.
    start: start.replace(/\.\d+Z/, 'Z'),
    end: end.replace(/\.\d+Z/, 'Z'),
    timezone,
    shown_from,
    status: 'ok',
    is_up_to_date: true,
    is_already_updating: false,
    is_stuck: false,
    percent_calculated: 100,
    timeout: isOwner ? timeline.active.idleTimeoutMinutes : null,
    writes_only: false,
    is_including_today: range.end >= todayOf(viewed, period.calendar),
    is_coding_activity_visible: true,
    is_other_usage_visible: true,
    is_language_usage_visible: true,
    is_editor_usage_visible: isOwner || extras.includes('editors'),
    is_os_usage_visible: isOwner || extras.includes('operatingSystems'),
    is_category_usage_visible: isOwner,
    is_ai_model_usage_visible: isOwner,
    total_seconds: total.total_seconds,
    total_seconds_including_other_language: total.total_seconds,
    human_readable_total: total.text,
    human_readable_total_including_other_language: total.text,
    daily_average: average.total_seconds,
    daily_average_including_other_language: average.total_seconds,
    human_readable_daily_average: average.text,
    human_readable_daily_average_including_other_language: average.text,
    holidays: dayCount - activeDays,
    days_including_holidays: dayCount,
    days_minus_holidays: activeDays,
    best_day: best ? { date: dayToDate(best[0]), ...toLength(best[1]) } : null,
    ...toLists(times, totalMs),
    branches: times.branches && toEntries(times.branches, totalMs),
    ...ai,
  }
}
