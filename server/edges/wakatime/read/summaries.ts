import { z } from 'zod'
import type { Day } from '../../../../src/shared/time'
import { historyOf } from '../../../features/profiles/history-cache'
import type { Api } from '../../../platform/http/api'
import { invalidInput } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import { Length, tags, toLength, toLists, WakaTimeDay } from '../shapes'
import { AiFields } from './ai-fields'
import { describeDay } from './days'
import { filtersOf, Narrowing } from './filters'
import { assertOwnerOnly, MAX_DAYS, option, otherCalendar, Rules } from './options'
import {
  assertPublicDay,
  boundsOfPeriod,
  cutToPlan,
  namedPeriod,
  type Period,
  PUBLIC_DAYS,
  todayOf,
} from './periods'
import { Bounds, isRangeName, RANGE_NAMES, rangeName, readDay, SentDay } from './ranges'
import { OWN_SUMMARIES, withTotals } from './reads'
import { Cut } from './shown'
import { findViewed, OPEN_OPTIONS, UserParams, type Viewed } from './viewed'

const SummariesQuery = Rules.extend({
  start: option(SentDay),
  end: option(SentDay),
  range: option(z.string().max(40)).describe(`In place of \`start\` and \`end\`: ${RANGE_NAMES}.`),
  ...Narrowing.shape,
})
type SummariesQuery = z.infer<typeof SummariesQuery>

const Total = z.object({ seconds: z.number(), text: z.string(), digital: z.string(), decimal: z.string() })

const SummaryDay = WakaTimeDay.extend({ grand_total: Length.extend(AiFields.shape) })

const Summaries = Bounds.extend({
  ...Cut.shape,
  data: z.array(SummaryDay).describe('Every day of the range, oldest first.'),
  cumulative_total: Total,
  daily_average: Total.extend({
    seconds_including_other_language: z.number(),
    text_including_other_language: z.string(),
    holidays: z.int(),
    days_including_holidays: z.int(),
    days_minus_holidays: z.int(),
  }).describe('Over the days that have time.'),
})
export type Summaries = z.infer<typeof Summaries>

export function summariesRoute(api: Api, services: Services): void {
  api.get(
    '/users/:user/summaries',
    {
      ...OPEN_OPTIONS,
      schema: {
        tags,
        summary: "Read a user's time day by day",
        description: `Up to ${MAX_DAYS} days, both ends included. Without the owner's API key: the totals of the last ${PUBLIC_DAYS} days, with empty lists.`,
        params: UserParams,
        querystring: SummariesQuery,
        response: { 200: Summaries },
      },
    },
    async (request, reply) => {
      const { query } = request
      const viewed = await findViewed(services, request)
      const filters = filtersOf(query)
      assertOwnerOnly(viewed, filters)
      const { period, shown_from } = cutToPlan(viewed, chosenPeriod(query, viewed))
      const { user, nowMs } = viewed
      const heading = { shown_from, ...boundsOfPeriod(viewed, period) }
      if (!viewed.isOwner) return withTotals(heading, await readPublicDays(services, viewed, period))
      const asked = {
        userId: user.id,
        filters,
        period,
        nowMs,
        today: todayOf(viewed, period.calendar),
        heading,
      }
      return services.reader.answer(reply, OWN_SUMMARIES, user.id, asked)
    },
  )
}

function chosenPeriod(query: SummariesQuery, viewed: Viewed): Period {
  const { start, end, range: sent } = query
  const calendar = otherCalendar(viewed, query)
  const tooLong = `must cover at most ${MAX_DAYS} days. Ask for a year at a time, or read stats/all_time`
  if (sent !== undefined && (start !== undefined || end !== undefined))
    throw invalidInput('range', 'Give either range, or start and end')
  // Wakapi also takes a range's name as both ends.
  const name = sent ?? (start && start === end && isRangeName(rangeName(start)) ? start : undefined)
  if (name !== undefined) {
    const period = namedPeriod(viewed, 'range', rangeName(name), calendar)
    if (!period) throw invalidInput('range', `Range ${tooLong}`)
    return period
  }
  if (start === undefined) throw invalidInput('start', 'Start is required, unless range is given')
  if (end === undefined) throw invalidInput('end', 'End is required with start')
  const dayOf = (field: string, value: string): Day =>
    readDay(field, value, todayOf(viewed, calendar), calendar ?? viewed.calendar)
  const range = { start: dayOf('start', start), end: dayOf('end', end) }
  if (range.end < range.start) throw invalidInput('end', 'End must not be before start')
  if (range.end - range.start >= MAX_DAYS) throw invalidInput('end', `Start and end ${tooLong}`)
  return { range, calendar }
}

async function readPublicDays(
  services: Services,
  viewed: Viewed,
  { range, within }: Period,
): Promise<WakaTimeDay[]> {
  const { timeline, today } = viewed
  if (within) throw invalidInput('range', "A range that cuts a day needs this user's own API key")
  assertPublicDay(viewed, 'start', range.start)
  const history = await historyOf(services, timeline)
  return history.daysUpTo(range.end, range.end - range.start + 1).map(({ day, duration }) => ({
    range: describeDay(day, today, null),
    grand_total: toLength(duration),
    ...toLists({}, duration),
  }))
}
