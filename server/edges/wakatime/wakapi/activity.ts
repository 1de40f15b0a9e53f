import { z } from 'zod'
import { SVG_RESPONSE } from '../../../../src/shared/api/profiles'
import { drawActivityChart } from '../../../features/badges/activity-chart'
import { BADGE_OPTIONS } from '../../../features/badges/routes'
import { PALETTES, SVG_TYPE } from '../../../features/badges/svg'
import { historyOf } from '../../../features/profiles/history-cache'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { Flag } from '../read/options'
import { findViewed, UserParams } from '../read/viewed'
import { tags } from '../shapes'

export function activityChartRoute(api: Api, services: Services): void {
  api.get(
    '/api/activity/chart/:user.svg',
    {
      ...BADGE_OPTIONS,
      schema: {
        tags,
        summary: "Draw a user's last 365 days, at Wakapi's address",
        params: UserParams,
        querystring: z.object({
          dark: Flag.describe('For a dark page. It needs no value.'),
          noattr: Flag.describe("Leaves out Stint's name. It needs no value."),
        }),
        response: { 200: SVG_RESPONSE },
      },
    },
    async (request, reply) => {
      const { dark, noattr } = request.query
      const viewed = await findViewed(services, request)
      const history = await historyOf(services, viewed.timeline)
      const looks = { palette: PALETTES[dark ? 'dark' : 'light'], isSigned: !noattr }
      return reply.type(SVG_TYPE).send(drawActivityChart(viewed, history, looks))
    },
  )
}
