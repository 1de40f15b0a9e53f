import type { FastifyReply, FastifyRequest, HookHandlerDoneFunction } from 'fastify'
import type { Shield } from '../../../src/shared/api/profiles'
import { forbidCaching } from '../../core/accounts/subject'
import { resolveRange } from '../../core/stats/range'
import type { Api } from '../../platform/http/api'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { historyOf } from '../profiles/history-cache'
import { drawLanguagesCard, drawTimeCard, FORMATS } from './cards'
import { findShown } from './links'
import { PALETTES, SVG_TYPE } from './svg'

const CARDS = [
  ['time.svg', drawTimeCard],
  ['languages.svg', drawLanguagesCard],
] as const

/** The limit is high because all of a site's readers come through its few image proxies. */
export const BADGE_OPTIONS = { config: perMinute(1200), onRequest: [forbidCaching, allowEmbedding] }

export function badgeRoutes(api: Api, services: Services): void {
  const { db, clock } = services

  for (const [file, draw] of CARDS) {
    route(api, `GET /badges/:username/${file}`, BADGE_OPTIONS, async ({ params, query }, reply) => {
      const subject = await findShown(services, params.username)
      const card = draw(subject, await historyOf(services, subject.timeline), PALETTES[query.theme])
      return reply.type(SVG_TYPE).send(card)
    })
  }

  route(
    api,
    'GET /badges/:username/shields.json',
    BADGE_OPTIONS,
    async ({ params, query }): Promise<Shield> => {
      const { timeline } = await findShown(services, params.username)
      const history = await historyOf(services, timeline)
      if (query.period === 'all') {
        return toShield('coding time', FORMATS.duration(history.measures.totalMs))
      }
      const { start, end } = await resolveRange(db, timeline, query, clock.now())
      const days = end - start + 1
      return toShield(`coding time (${days} days)`, FORMATS.duration(history.durationUpTo(end, days)))
    },
  )
}

export function toShield(label: string, message: string): Shield {
  return { schemaVersion: 1, label, message, color: PALETTES.light.accent.slice(1) }
}

/**
 * Lets other sites embed badges. The strict CSP stops a directly opened SVG from running or loading anything.
 */
function allowEmbedding(_request: FastifyRequest, reply: FastifyReply, done: HookHandlerDoneFunction): void {
  reply.headers({
    'cross-origin-resource-policy': 'cross-origin',
    'access-control-allow-origin': '*',
    'content-security-policy': "default-src 'none'; style-src 'unsafe-inline'",
  })
  done()
}
