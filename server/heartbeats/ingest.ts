import { setImmediate } from 'node:timers/promises'
import { HOUR_MS } from '../../src/shared/time'
import { PAGE_BUDGET_MS } from '../db/database'
import { announce, describeUpload, endIdleSession, type LiveEvent } from '../live/updates'
import type { Services } from '../services'
import { compareIdentity, type Heartbeat, mergeHeartbeats } from '../time-rule/heartbeat'
import type { Span } from '../time-rule/sessions'
import { type Rewrite, rewriteStretch } from '../timeline/rewrite'
import { withTimeline } from '../timeline/timeline'

/** A stretch is read whole, so a batch that is spread over months must be stored as many. */
const STRETCH_MAX_MS = 12 * HOUR_MS

interface Cluster extends Span {
  heartbeats: Heartbeat[]
}

/**
 * Stores heartbeats together with their totals, then tells open screens. Returns how many were new.
 * A usual batch is one transaction; one that takes long commits in pages, so that others get a turn.
 */
export async function ingest(services: Services, userId: number, heartbeats: Heartbeat[]): Promise<number> {
  const waiting = inClusters(heartbeats)
  let storedCount = 0
  for (let first = waiting[0]; first; first = waiting[0]) {
    const { startMs } = first
    const rewrites: Rewrite[] = []
    const events = await withTimeline(services.db, userId, async (open): Promise<LiveEvent[]> => {
      const nowMs = services.clock.now()
      const deadline = performance.now() + PAGE_BUDGET_MS
      // An editor whose clock runs fast can begin the next session before the last has timed out here.
      const ended = await endIdleSession(open, Math.max(nowMs, startMs))
      for (const cluster of waiting) {
        rewrites.push(
          await rewriteStretch(open, cluster, stored => mergeHeartbeats(stored, cluster.heartbeats)),
        )
        if (performance.now() > deadline) break
      }
      return [...ended, ...(await describeUpload(open, rewrites, nowMs))]
    })
    announce(services, userId, events)
    storedCount += rewrites.reduce((sum, { before, after }) => sum + after.length - before.length, 0)
    waiting.splice(0, rewrites.length)
    if (waiting.length > 0) await setImmediate()
  }
  return storedCount
}

function inClusters(heartbeats: Heartbeat[]): Cluster[] {
  const clusters: Cluster[] = []
  for (const heartbeat of heartbeats.toSorted(compareIdentity)) {
    const { timeMs } = heartbeat
    const last = clusters.at(-1)
    if (last && timeMs - last.startMs <= STRETCH_MAX_MS) {
      last.endMs = timeMs
      last.heartbeats.push(heartbeat)
    } else clusters.push({ startMs: timeMs, endMs: timeMs, heartbeats: [heartbeat] })
  }
  return clusters
}
