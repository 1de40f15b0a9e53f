import { setImmediate } from 'node:timers/promises'
import { snapshot } from '../db/database'
import type { Db } from '../db/schema'
import type { Heartbeat } from '../time-rule/heartbeat'
import type { Span } from '../time-rule/sessions'
import { loadStretch, timeAhead } from './heartbeat-rows'
import { openForReading, readTimeline } from './timeline'

const PAGE_SIZE = 500

/** A span's heartbeats and markers, oldest first, in pages that other requests can pass between. */
export async function* readHeartbeatsInPages(
  db: Db,
  userId: number,
  span: Span,
): AsyncGenerator<Heartbeat[]> {
  for (let { startMs } = span; startMs <= span.endMs;) {
    const { endMs, stretch } = await snapshot(db, async tx => {
      const open = openForReading(tx, await readTimeline(tx, userId))
      const endMs = Math.min((await timeAhead(tx, userId, startMs - 1, PAGE_SIZE)) ?? Infinity, span.endMs)
      return { endMs, stretch: await loadStretch(open, { startMs, endMs }) }
    })
    // A stretch comes with a neighbour on each side.
    yield stretch.filter(({ timeMs }) => startMs <= timeMs && timeMs <= endMs)
    startMs = endMs + 1
    await setImmediate()
  }
}
