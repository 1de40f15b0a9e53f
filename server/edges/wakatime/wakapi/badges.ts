import type { FastifyReply } from 'fastify'
import { z } from 'zod'
import { text } from '../../../../src/shared/api/envelope'
import { Shield, SVG_RESPONSE } from '../../../../src/shared/api/profiles'
import { NAME_MAX } from '../../../../src/shared/limits'
import { BadgeColor, drawFlatBadge } from '../../../features/badges/flat-badge'
import { BADGE_OPTIONS, toShield } from '../../../features/badges/routes'
import { SVG_TYPE } from '../../../features/badges/svg'
import type { Api } from '../../../platform/http/api'
import type { Services } from '../../../services'
import { option } from '../read/options'
import { namedPeriod } from '../read/periods'
import { rangeName } from '../read/ranges'
import { readTotal } from '../read/total'
import { findViewed, UserParams } from '../read/viewed'
import { tags, toLength } from '../shapes'
import { parseSelectors } from './selectors'

const LABEL_MAX = 100

const Selector = text(2 * NAME_MAX)

const Looks = z.object({
  label: option(text(LABEL_MAX)).describe('The text on the left. It is no filter.'),
  color: option(BadgeColor).describe('Hexadecimal digits, or a name such as `blue`.'),
})

/** The same paths as Wakapi's, so that a README badge needs only a new host. */
const BADGES = [
  {
    path: '/api/compat/shields/v1/:user',
    summary: "Read a user's time at Wakapi's address for Shields.io",
    isImage: false,
  },
  { path: '/api/badge/:user', summary: "Draw a user's time as a badge, at Wakapi's address", isImage: true },
]

interface BadgeRequest {
  userId: number
  params: { user: string }
  query: z.infer<typeof Looks>
}

export function wakapiBadgeRoutes(api: Api, services: Services): void {
  async function readShield(request: BadgeRequest, selector: string): Promise<Shield> {
    const viewed = await findViewed(services, request)
    const { range, filters } = parseSelectors(selector, [request.params.user, viewed.user.username])
    const period = namedPeriod(viewed, 'range', rangeName(range))
    const { totalMs, shown_from } = await readTotal(services, viewed, period, filters)
    const { label = 'coding', color } = request.query
    const shield = toShield(shown_from ? `${label} since ${shown_from}` : label, toLength(totalMs).text)
    return { ...shield, color: color ?? shield.color }
  }

  for (const { path, summary, isImage } of BADGES) {
    const schema = { querystring: Looks, response: { 200: isImage ? SVG_RESPONSE : Shield } }
    const answer = async (request: BadgeRequest, reply: FastifyReply, selector: string): Promise<never> => {
      const shield = await readShield(request, selector)
      return isImage ? reply.type(SVG_TYPE).send(drawFlatBadge(shield)) : reply.send(shield)
    }

    api.get(
      `${path}/:selector`,
      {
        ...BADGE_OPTIONS,
        schema: {
          ...schema,
          tags,
          summary,
          description:
            "A filter may follow, such as `/project:<name>`, `/language:<name>` or `/label:<name>`. Without the owner's API key, what it names must be public or shown by a card link.",
          params: UserParams.extend({ selector: Selector.describe('Such as `interval:last_7_days`.') }),
        },
      },
      (request, reply) => answer(request, reply, request.params.selector),
    )

    // A wildcard route, because a project's name can contain slashes or exceed the router's parameter limit.
    api.get(
      `${path}/*`,
      { ...BADGE_OPTIONS, schema: { ...schema, hide: true, params: UserParams.extend({ '*': Selector }) } },
      (request, reply) => answer(request, reply, request.params['*']),
    )
  }
}
