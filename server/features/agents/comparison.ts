import type { AgentTimeComparison } from '../../../src/shared/api/agents'
import { readShownRange } from '../../core/stats/shown'
import type { Db } from '../../platform/db/schema'
import { type Context, fillPlaceholders } from '../../time/rule/context'
import type { TimeCorrection } from '../../time/rule/corrections'
import { type Counting, counts, creditsWithin } from '../../time/rule/credits'
import type { Heartbeat } from '../../time/rule/heartbeat'
import type { Credit } from '../../time/rule/measure'
import { startOfDay } from '../../time/rule/zone'
import { loadCorrections } from '../../time/timeline/correction-rows'
import { ALL_TIME, readHeartbeatsInPages } from '../../time/timeline/heartbeat-pages'
import { createProjectFinder } from '../../time/timeline/projects'
import { openForReading, readTimeline } from '../../time/timeline/timeline'
import { ChangeTally } from '../corrections/effect'

/** Measures the history that the plan shows under `shared` and under `separate`, in pages, and stores nothing. */
export async function compareAgentTimes(db: Db, userId: number, nowMs: number): Promise<AgentTimeComparison> {
  const timeline = await readTimeline(db, userId)
  const { firstDay, shownFrom } = await readShownRange({ tx: db, timeline, nowMs }, { period: 'all' })
  const fromMs = firstDay === -Infinity ? 0 : startOfDay(timeline.active, firstDay)
  const corrections = await loadCorrections(openForReading(db, timeline), ALL_TIME)
  const findProject = await createProjectFinder(db, userId)
  const shared = createMeasurer({ ...timeline.active, agentTime: 'shared' }, corrections, fromMs)
  const separate = createMeasurer({ ...timeline.active, agentTime: 'separate' }, corrections, fromMs)
  const tally = new ChangeTally()
  for await (const page of readHeartbeatsInPages(db, userId, ALL_TIME))
    tally.addCredits({ before: shared(page), after: separate(page) }, findProject)
  tally.addCredits({ before: shared(null), after: separate(null) }, findProject)
  return { ...tally.change, shownFrom }
}

/**
 * Takes all heartbeats in pages, then null, and returns the time from `fromMs` up to each page's last counted heartbeat.
 * It fills placeholders itself, because the stored ones follow the account's present setting.
 */
function createMeasurer(
  counting: Counting,
  corrections: TimeCorrection[],
  fromMs: number,
): (page: Heartbeat[] | null) => Credit[] {
  let previous: Context | null = null
  let last: Heartbeat | undefined
  return page => {
    const heartbeats = last ? [last] : []
    const startMs = Math.max(last?.timeMs ?? 0, fromMs)
    for (const heartbeat of page ?? []) {
      if (counting.agentTime === 'separate' && heartbeat.role === 'agent') continue
      previous = heartbeat.sent && fillPlaceholders(heartbeat.sent, previous)
      if (counts(heartbeat, counting)) heartbeats.push((last = { ...heartbeat, context: previous }))
    }
    const span = { startMs, endMs: page ? (last?.timeMs ?? 0) : ALL_TIME.endMs }
    if (span.endMs < startMs) return []
    const near = corrections.filter(each => each.endMs > span.startMs && each.startMs <= span.endMs)
    return creditsWithin(span, { heartbeats, corrections: near }, counting)
  }
}
