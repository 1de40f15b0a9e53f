import { z } from 'zod'
import { MAX_BATCH_BYTES } from '../../src/shared/api/heartbeats'
import { dayToDate, toInstant } from '../../src/shared/time'
import { snapshot } from '../db/database'
import type { Api } from '../http/api'
import { perMinute } from '../http/rate-limits'
import type { Services } from '../services'
import { readDependencies } from '../stats/dependencies'
import { computeStats } from '../stats/stats'
import { localDay } from '../time-rule/zone'
import { readTimeline } from '../timeline/timeline'
import { toWakaTimeDay, WakaTimeDay } from './shapes'

const tags = ['WakaTime']

/** It stands in both places because VS Code's desktop and web plugins each look in one. */
const NO_TEAM_FEATURES = { has_team_features: false } as const
const NoTeamFeatures = { has_team_features: z.literal(false) }

const StatusBar = z.object({
  cached_at: z.string(),
  ...NoTeamFeatures,
  data: WakaTimeDay.extend(NoTeamFeatures),
})

export function pluginRoutes(api: Api, { db, clock }: Services): void {
  api.get(
    '/users/current/statusbar/today',
    { schema: { tags, summary: "Read today's time, for a status bar", response: { 200: StatusBar } } },
    request =>
      snapshot(db, async tx => {
        const nowMs = clock.now()
        const timeline = await readTimeline(tx, request.userId)
        const today = localDay(timeline.active.timezone, nowMs)
        const stats = await computeStats(
          tx,
          timeline,
          { start: dayToDate(today), end: dayToDate(today) },
          nowMs,
        )
        const dependencies = await readDependencies(
          { tx, timeline, filters: {} },
          { start: today, end: today },
        )
        const data = { ...toWakaTimeDay(stats, dependencies, 'Today'), ...NO_TEAM_FEATURES }
        return { cached_at: toInstant(nowMs), ...NO_TEAM_FEATURES, data }
      }),
  )

  api.post(
    '/users/current/file_experts',
    {
      schema: {
        tags,
        summary: 'Ask who else works on a file',
        description: "Always nobody: Stint shows a user's file names to no one else.",
        response: { 200: z.object({ data: z.array(z.unknown()).max(0) }) },
      },
    },
    () => ({ data: [] }),
  )
}

export function crashReportRoute(api: Api): void {
  // Anyone may send one, so no time is spent on parsing it. The scope holds no other route.
  api.removeAllContentTypeParsers()
  api.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, _body, done) => done(null))
  api.post(
    '/plugins/errors',
    {
      config: perMinute(20),
      bodyLimit: MAX_BATCH_BYTES,
      schema: {
        tags,
        summary: "Take a plugin's crash report",
        description: 'It is discarded, as it can hold private paths.',
        response: { 201: z.object({}) },
      },
    },
    async (_request, reply) => reply.code(201).send({}),
  )
}
