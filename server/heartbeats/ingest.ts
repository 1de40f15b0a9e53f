import { HOUR_MS } from '../../src/shared/time'
import { announce, describeUpload, endIdleSession, type LiveEvent } from '../live/updates'
import type { Services } from '../services'
import { compareIdentity, type Heartbeat, mergeHeartbeats } from '../time-rule/heartbeat'
import type { Span } from '../time-rule/sessions'
import { type Rewrite, rewriteStretch } from '../timeline/rewrite'
import { withTimeline } from '../timeline/timeline'

/** Heartbeats further apart are stored as separate stretches, so the history between them is not read. */
const STRETCH_GAP_MS = HOUR_MS

interface Cluster extends Span {
  heartbeats: Heartbeat[]
}

/** Stores heartbeats and their totals in one transaction, then tells open screens. Returns how many were new. */
export async function ingest(services: Services, userId: number, heartbeats: Heartbeat[]): Promise<number> {
  if (heartbeats.length === 0) return 0
  const rewrites: Rewrite[] = []
  const events = await withTimeline(services.db, userId, async (open): Promise<LiveEvent[]> => {
    const nowMs = services.clock.now()
    const ended = await endIdleSession(open, nowMs)
    for (const cluster of inClusters(heartbeats)) {
      rewrites.push(
        await rewriteStretch(open, cluster, stored => mergeHeartbeats(stored, cluster.heartbeats)),
      )
    }
    return [...ended, ...(await describeUpload(open, rewrites, nowMs))]
  })
  announce(services, userId, events)
  return rewrites.reduce((sum, { before, after }) => sum + after.length - before.length, 0)
}

function inClusters(heartbeats: Heartbeat[]): Cluster[] {
  const clusters: Cluster[] = []
  for (const heartbeat of heartbeats.toSorted(compareIdentity)) {
    const { timeMs } = heartbeat
    const last = clusters.at(-1)
    if (last && timeMs - last.endMs <= STRETCH_GAP_MS) {
      last.endMs = timeMs
      last.heartbeats.push(heartbeat)
    } else clusters.push({ startMs: timeMs, endMs: timeMs, heartbeats: [heartbeat] })
  }
  return clusters
}
