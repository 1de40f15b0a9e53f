import type { Today } from '../../../src/shared/api/dashboard'
import { calendarRange, samePartBefore } from '../../../src/shared/periods'
import { sum } from '../../../src/shared/sum'
import { toInstant } from '../../../src/shared/time'
import { readLaterTime } from '../../core/stats/by-now'
import type { Viewer } from '../../core/stats/owner-read'
import { toSentRange } from '../../core/stats/range'
import { readShown } from '../../core/stats/shown'
import { readTotalTime } from '../../core/stats/summary'
import { localDay, startOfDay } from '../../time/rule/zone'
import { lastHeartbeats } from '../../time/timeline/heartbeat-rows'
import { readPiecesInPages } from '../../time/timeline/pieces'
import { readProjectBars } from '../reports/project-bars'
import { gatherBlocks, toWorkBlock } from '../timeline/blocks'
import { readNamedLiveSession } from './sessions'
import { readUsualDay } from './usual'

export async function readToday(viewer: Viewer): Promise<Today> {
  const { tx, timeline, nowMs } = viewer
  const { userId, active, weekStart } = timeline
  const selection = { tx, timeline, filters: {} }
  const today = localDay(active, nowMs)
  const [day, week] = [{ start: today, end: today }, calendarRange('thisWeek', today, weekStart)]
  const [startMs, endMs] = [startOfDay(active, today), startOfDay(active, today + 1)]
  const lastWeek = samePartBefore('week', week, weekStart)
  const laterMs = sum((await readLaterTime(selection, lastWeek.end, nowMs)).values())
  const [lastHeartbeat] = await lastHeartbeats(tx, userId)
  const hasRows = async (table: 'goals' | 'customers'): Promise<boolean> =>
    (await tx.selectFrom(table).select('user_id').where('user_id', '=', userId).limit(1).execute()).length > 0

  return {
    revision: timeline.revision,
    range: toSentRange(day, active),
    start: toInstant(startMs),
    end: toInstant(endMs),
    now: toInstant(nowMs),
    duration: await readTotalTime(tx, timeline, day),
    usual: await readUsualDay(viewer, (await readShown(tx, timeline, nowMs)).firstDay),
    blocks: (await gatherBlocks(readPiecesInPages(tx, timeline, { startMs, endMs }))).map(toWorkBlock),
    day: await readProjectBars(selection, day, 'day'),
    week: {
      ...(await readProjectBars(selection, week, 'day')),
      previousDuration: (await readTotalTime(tx, timeline, lastWeek)) - laterMs,
    },
    liveSession: await readNamedLiveSession(viewer),
    lastHeartbeatAt: lastHeartbeat ? toInstant(lastHeartbeat.time_ms) : null,
    hasGoals: await hasRows('goals'),
    hasCustomers: await hasRows('customers'),
  }
}
