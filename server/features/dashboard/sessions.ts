import type { NamedSession, Today } from '../../../src/shared/api/dashboard'
import { readLiveSession } from '../../core/live/live-session'
import { describeWithBranches, withMostTime } from '../../core/stats/describe-sessions'
import type { Viewer } from '../../core/stats/owner-read'
import type { DayRange } from '../../core/stats/range'
import { readEndedSessions } from '../../core/stats/sessions'
import { lastHeartbeats } from '../../time/timeline/heartbeat-rows'
import { readTicketResolver } from '../tickets/resolver'

export async function readNamedSessions(
  { tx, timeline, nowMs }: Viewer,
  range: DayRange,
  listed: number,
): Promise<NamedSession[]> {
  const selection = { tx, timeline, filters: {} }
  const { newest } = await readEndedSessions(selection, range, nowMs, { listed })
  const merges = await tx
    .selectFrom('projects')
    .select(['id', 'merged_into'])
    .where('user_id', '=', timeline.userId)
    .where('merged_into', 'is not', null)
    .execute()
  const merged = new Map(merges.map(row => [row.id, row.merged_into]))
  const ticketOf = await readTicketResolver(tx, timeline.userId)
  return (await describeWithBranches(selection, newest, merged)).map(({ session, onBranch }) => ({
    ...session,
    ticket: withMostTime(onBranch, ticketOf),
  }))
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
