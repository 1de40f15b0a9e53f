import { z } from 'zod'
import { sumOf } from '../../../../src/shared/sum'
import { toInstant } from '../../../../src/shared/time'
import { forbidCaching } from '../../../core/accounts/subject'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { toLength, toLists, WakaTimeDay } from '../shapes'
import { describeDay } from './days'
import { allTime, boundsOfPeriod, cutToPlan, namedPeriod } from './periods'
import { rangeName } from './ranges'
import { FIGURES } from './reads'
import { Cut } from './shown'
import { findOwner, UserParams } from './viewed'

/** Wakapi's status bar takes any range, and WakaTime's manual spells the path with an underscore. */
const PATHS = ['/users/:user/statusbar/:range', '/users/:user/status_bar/:range']

const StatusBar = Cut.extend({
  cached_at: z.string(),
  has_team_features: z.literal(false),
  data: WakaTimeDay,
})

export function statusBarRangeRoutes(api: Api, services: Services): void {
  const schema = {
    hide: true,
    params: UserParams.extend({ range: z.string() }),
    response: { 200: StatusBar },
  }
  for (const path of PATHS) {
    api.get(path, { onRequest: forbidCaching, schema }, async request => {
      const owner = await findOwner(services, request)
      const { user, nowMs, today, calendar } = owner
      const asked = namedPeriod(owner, 'range', rangeName(request.params.range))
      const { period, shown_from } = cutToPlan(owner, asked ?? (await allTime(services, owner)))
      const { days, times } = await services.reader.read(FIGURES, user.id, {
        userId: user.id,
        filters: {},
        period,
        nowMs,
        extras: ['dependencies'],
      })
      const totalMs = sumOf(days, ([, ms]) => ms)
      const range = { ...describeDay(period.range.end, today, calendar), ...boundsOfPeriod(owner, period) }
      const data = { grand_total: toLength(totalMs), range, ...toLists(times, totalMs) }
      return { cached_at: toInstant(nowMs), has_team_features: false as const, shown_from, data }
    })
  }
}
