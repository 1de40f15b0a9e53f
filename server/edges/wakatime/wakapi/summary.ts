import { DateTime } from 'luxon'
import { z } from 'zod'
import { LocalDate } from '../../../../src/shared/api/stats'
import { sumOf } from '../../../../src/shared/sum'
import { dateToDay, SECOND_MS } from '../../../../src/shared/time'
import { ianaName } from '../../../../src/shared/timezone'
import { forbidCaching } from '../../../core/accounts/subject'
import { listLabels } from '../../../features/customers/labels'
import type { Api } from '../../../platform/http/api'
import { invalidInput } from '../../../platform/http/errors'
import type { Services } from '../../../services'
import { startOfDay } from '../../../time/rule/zone'
import { filtersOf, Narrowing } from '../read/filters'
import { option } from '../read/options'
import { allTime, cutToPlan, namedPeriod, type Period, periodWithin } from '../read/periods'
import { RANGE_NAMES, rangeName, readInstant } from '../read/ranges'
import { FIGURES } from '../read/reads'
import { Cut } from '../read/shown'
import { findOwner, type Viewed } from '../read/viewed'
import { tags, type Times } from '../shapes'

const Sent = option(z.string().max(40))

const SummaryQuery = Narrowing.extend({
  interval: Sent.describe(`${RANGE_NAMES} or \`all_time\`.`),
  start: Sent.describe('Another name for `interval`.'),
  from: Sent.describe(
    "In place of `interval`: a date, or an instant. One with no offset is in the account's zone.",
  ),
  to: Sent.describe('The end, which is not included. So a date means the start of that day.'),
})
type SummaryQuery = z.infer<typeof SummaryQuery>

const Items = z.array(z.object({ key: z.string(), total: z.int().describe('Whole seconds.') }))

const Summary = Cut.extend({
  user_id: z.string(),
  from: z.string(),
  to: z.string(),
  projects: Items,
  languages: Items,
  editors: Items,
  operating_systems: Items,
  machines: Items,
  categories: Items,
  labels: Items.describe('They overlap, as a project can have many.'),
  branches: Items.nullable().describe('Only of one project.'),
  entities: Items.nullable().describe('Only of one project.'),
})

export function wakapiSummaryRoute(api: Api, services: Services): void {
  api.get(
    '/api/summary',
    {
      onRequest: forbidCaching,
      schema: {
        tags,
        summary: "Break down your time in Wakapi's own shape",
        querystring: SummaryQuery,
        response: { 200: Summary },
      },
    },
    async ({ userId, query }) => {
      const owner = await findOwner(services, { userId, params: { user: 'current' } })
      const asked = chosenPeriod(owner, query) ?? (await allTime(services, owner))
      const { period, shown_from } = cutToPlan(owner, asked)
      const isOneProject = query.project !== undefined
      const { times } = await services.reader.read(FIGURES, userId, {
        userId,
        filters: filtersOf(query),
        period,
        nowMs: owner.nowMs,
        extras: isOneProject ? ['entities'] : [],
      })
      const byProject = new Map(times.projects)
      const labels = await listLabels(services.db, userId)
      const { active } = owner.timeline
      const local = (ms: number): string =>
        DateTime.fromMillis(ms, { zone: ianaName(active.timezone) }).toISO({ suppressMilliseconds: true }) ??
        ''
      return {
        user_id: owner.user.username,
        from: local(period.within?.startMs ?? startOfDay(active, period.range.start)),
        to: local(period.within?.endMs ?? startOfDay(active, period.range.end + 1)),
        shown_from,
        projects: toItems(times.projects),
        languages: toItems(times.languages),
        editors: toItems(times.editors),
        operating_systems: toItems(times.operating_systems),
        machines: toItems(times.machines),
        categories: toItems(times.categories),
        labels: toItems(
          labels.map(({ name, projects }) => [name, sumOf(projects, each => byProject.get(each) ?? 0)]),
        ),
        branches: isOneProject ? toItems(times.branches) : null,
        entities: isOneProject ? toItems(times.entities) : null,
      }
    },
  )
}

function chosenPeriod(owner: Viewed, { interval, start, from, to }: SummaryQuery): Period | null {
  const name = interval ?? start
  if (name !== undefined) {
    if ([interval, start, from, to].filter(Boolean).length > 1)
      throw invalidInput('interval', 'Give either interval, or from and to')
    return namedPeriod(owner, interval ? 'interval' : 'start', rangeName(name))
  }
  const { active } = owner.timeline
  const instantOf = (field: string, sent: string | undefined): number => {
    if (sent === undefined) throw invalidInput(field, `${field} is required, unless interval is given`)
    if (LocalDate.safeParse(sent).success) return startOfDay(active, dateToDay(sent))
    const ms = readInstant(sent, owner.calendar)
    if (ms === undefined)
      throw invalidInput(field, `${field} must be a date or an instant between 1970 and 2099`)
    return ms
  }
  const within = { startMs: instantOf('from', from), endMs: instantOf('to', to) }
  if (within.endMs <= within.startMs) throw invalidInput('to', 'to must be after from, as it is not included')
  const period = periodWithin(owner, within)
  const { range } = period
  const isWholeDays =
    startOfDay(active, range.start) === within.startMs && startOfDay(active, range.end + 1) === within.endMs
  return isWholeDays ? { range } : period
}

function toItems(times: Times = []): z.infer<typeof Items> {
  return times
    .filter(([, ms]) => ms > 0)
    .sort(([nameA, a], [nameB, b]) => b - a || (nameA < nameB ? -1 : 1))
    .map(([key, ms]) => ({ key, total: Math.floor(ms / SECOND_MS) }))
}
