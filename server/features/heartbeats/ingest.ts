import { HOUR_MS, SECOND_MS } from '../../../src/shared/time'
import { announce, describeUpload, endIdleSession, type LiveEvent } from '../../core/live/updates'
import { PAGE_BUDGET_MS, yieldToOthers } from '../../platform/tasks/paging'
import { createTask, type TaskHandle } from '../../platform/tasks/task'
import type { Services } from '../../services'
import { counts } from '../../time/rule/credits'
import { compareIdentity, type Heartbeat, mergeHeartbeats } from '../../time/rule/heartbeat'
import { dropWholeSecondDuplicates, startOfSecond } from '../../time/rule/whole-seconds'
import { timeAhead } from '../../time/timeline/heartbeat-rows'
import { type Rewrite, rewriteStretch, spanOf } from '../../time/timeline/rewrite'
import { type OpenTimeline, withTimeline } from '../../time/timeline/timeline'
import type { Suspect } from '../corrections/notices'
import { announceSuspects, recordSuspects } from '../corrections/suspects'
import { REFILL_PLACEHOLDERS } from './refill'

/** A stretch is loaded whole, so a batch is stored in clusters: each this long at most, around this few stored heartbeats. */
const CLUSTER_MAX_MS = 12 * HOUR_MS
const CLUSTER_STORED_MAX = 100

interface IngestOptions {
  /** Receives the live events, instead of their being emitted at once. */
  publish?: (events: LiveEvent[]) => void
  /** Aborts the ingest between two pages. */
  signal?: AbortSignal
  budgetMs?: number
  /** Marks an import. It is not relayed, and raises no suspect-session notifications, which would come by the dozen. */
  isHistory?: boolean
}

/**
 * Stores heartbeats with their totals, emits live events, and returns the net number of new heartbeats. A
 * typical batch is one transaction. A slow one commits in pages, so that other requests can run.
 */
export async function ingest(
  services: Services,
  userId: number,
  heartbeats: Heartbeat[],
  {
    publish = events => announce(services, userId, events),
    signal,
    budgetMs = PAGE_BUDGET_MS,
    isHistory = false,
  }: IngestOptions = {},
): Promise<number> {
  const waiting = heartbeats.toSorted(compareIdentity)
  let storedCount = 0
  while (waiting.length > 0) {
    signal?.throwIfAborted()
    const refills: TaskHandle[] = []
    const rewrites: Rewrite[] = []
    let suspects: Suspect[] = []
    const events = await withTimeline(services, userId, async (open): Promise<LiveEvent[]> => {
      const nowMs = services.clock.now()
      const deadline = performance.now() + budgetMs
      // An editor with a fast clock can start the next session before the server has timed out the last.
      const first = waiting.find(heartbeat => counts(heartbeat, open.timeline.active))
      const ended = await endIdleSession(open, Math.max(nowMs, first?.timeMs ?? 0))
      do {
        const rewrite = await storeCluster(open, waiting.splice(0, await clusterSize(open, waiting)))
        rewrites.push(rewrite)
        if (rewrite.staleFromMs !== null)
          refills.push(
            await createTask(open.tx, REFILL_PLACEHOLDERS, userId, { fromMs: rewrite.staleFromMs }),
          )
      } while (waiting.length > 0 && performance.now() < deadline)
      if (!isHistory) {
        for (const { onUploaded } of services.features) if (onUploaded) await onUploaded(open, rewrites)
        suspects = await recordSuspects(
          open,
          rewrites.flatMap(rewrite => rewrite.sessions),
        )
      }
      return [...ended, ...(await describeUpload(open, rewrites, nowMs))]
    })
    publish(events)
    await announceSuspects(services, userId, suspects)
    storedCount += rewrites.reduce((sum, { before, after }) => sum + after.length - before.length, 0)
    for (const refill of refills) await services.tasks.finish(refill)
    if (waiting.length > 0) await yieldToOthers()
  }
  // The count can be negative, because one precise heartbeat can replace several whole-second rows.
  return Math.max(storedCount, 0)
}

/** How many of the sorted heartbeats, from the first on, are stored together. At least one. */
async function clusterSize({ tx, timeline }: OpenTimeline, waiting: Heartbeat[]): Promise<number> {
  const startMs = waiting[0]?.timeMs ?? 0
  const isLate = waiting.length > 1 && startMs < timeline.lastHeartbeatMs
  const reachMs = isLate ? await timeAhead(tx, timeline.userId, startMs, CLUSTER_STORED_MAX) : undefined
  const endMs = Math.min(startMs + CLUSTER_MAX_MS, reachMs ?? Infinity)
  return waiting.findLastIndex(({ timeMs }) => timeMs <= endMs) + 1
}

function storeCluster(open: OpenTimeline, heartbeats: Heartbeat[]): Promise<Rewrite> {
  const { startMs, endMs } = spanOf({ before: [], after: heartbeats })
  const seconds = { startMs: startOfSecond(startMs), endMs: startOfSecond(endMs) + SECOND_MS - 1 }
  const isAgentsOnly = heartbeats.every(({ role, sent }) => role === 'agent' && sent)
  return rewriteStretch(
    open,
    seconds,
    stored => dropWholeSecondDuplicates(mergeHeartbeats(stored, heartbeats)),
    { isAgentsOnly },
  )
}
