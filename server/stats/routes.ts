import { successWith } from '../../src/shared/api/envelope'
import { Dashboard, Stats, StatsQuery } from '../../src/shared/api/stats'
import { snapshot } from '../db/database'
import { type Api, keepEveryKey, ok } from '../http/api'
import type { Services } from '../services'
import { readTimeline } from '../timeline/timeline'
import { resolveRange } from './range'
import { computeStats, summarise } from './stats'

const tags = ['Statistics']

export function statsRoutes(api: Api, { db, clock }: Services): void {
  api.get(
    '/coding-stats/stats',
    {
      serializerCompiler: keepEveryKey,
      schema: {
        tags,
        summary: 'Read your totals and their breakdowns',
        description: 'Every breakdown sums to `summary.totalDuration`.',
        querystring: StatsQuery,
        response: { 200: successWith(Stats) },
      },
    },
    request =>
      snapshot(db, async tx => {
        const timeline = await readTimeline(tx, request.userId)
        return ok(await computeStats(tx, timeline, request.query, clock.now()))
      }),
  )

  api.get(
    '/dashboard',
    {
      schema: {
        tags,
        summary: 'Read your time and sessions of all time',
        response: { 200: successWith(Dashboard) },
      },
    },
    request =>
      snapshot(db, async tx => {
        const timeline = await readTimeline(tx, request.userId)
        const range = await resolveRange(tx, timeline, { period: 'all' }, clock.now())
        const summary = await summarise({ tx, timeline, filters: {} }, range, clock.now())
        return ok({ ide_stats: { totalTime: summary.totalDuration, sessions: summary.totalSessions } })
      }),
  )
}
