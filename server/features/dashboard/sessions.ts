import type { Today } from '../../../src/shared/api/dashboard'
import type { NamedSession } from '../../../src/shared/api/stats'
import { readLiveSession } from '../../core/live/live-session'
import { describeSessions } from '../../core/stats/describe-sessions'
import type { Viewer } from '../../core/stats/owner-read'
import type { DayRange } from '../../core/stats/range'
import { readEndedSessions } from '../../core/stats/sessions'
import { readMerged } from '../../core/stats/total-columns'
import { lastHeartbeats } from '../../time/timeline/heartbeat-rows'
import { withTickets } from '../tickets/of-sessions'
import { readTicketResolver } from '../tickets/resolver'

export async function readNamedSessions(
  viewer: Viewer,
  range: DayRange,
  listed: number,
): Promise<NamedSession[]> {
  const { tx, timeline, nowMs } = viewer
  const selection = { tx, timeline, filters: {} }
  const { newest } = await readEndedSessions(selection, range, nowMs, { listed })
  return withTickets(
    viewer,
    await describeSessions(selection, newest, await readMerged(selection), 'project'),
  )
}

/** The live session, with the branch and the ticket of its newest heartbeat. */
export async function readNamedLiveSession({ tx, timeline, nowMs }: Viewer): Promise<Today['liveSession']> {
  const { userId, active } = timeline
  const live = await readLiveSession(tx, timeline, nowMs)
  if (!live) return null
  const last = (await lastHeartbeats(tx, userId, active)).at(-1)
  const context = await tx
    .selectFrom('contexts')
    .select(['project_id as projectId', 'branch'])
    .where(where => where.and({ user_id: userId, id: last?.context_id ?? 0 }))
    .executeTakeFirstOrThrow()
  return { ...live, branch: context.branch, ticket: (await readTicketResolver(tx, userId))(context) }
}
