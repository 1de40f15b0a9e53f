import type { CodingSession, NamedSession } from '../../../src/shared/api/stats'
import { readCachedContexts } from '../../core/stats/context-cache'
import { toBranchTime, withMostTime } from '../../core/stats/describe-sessions'
import type { Viewer } from '../../core/stats/owner-read'
import { UNKNOWN } from '../../time/rule/names'
import { unpack } from '../../time/timeline/packing'
import { readTicketResolver } from './resolver'

/** Gives each session the ticket with the most time in the project and on the branch that name it. */
export async function withTickets(
  { tx, timeline }: Viewer,
  sessions: CodingSession[],
): Promise<NamedSession[]> {
  if (sessions.length === 0) return []
  const { userId, active } = timeline
  const rows = await tx
    .selectFrom('sessions')
    .select(['start_ms', 'parts'])
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .where(
      'start_ms',
      'in',
      sessions.map(session => Date.parse(session.timestamp)),
    )
    .execute()
  const partsByStart = new Map(rows.map(row => [row.start_ms, [...unpack(row.parts)]]))
  const contexts = await readCachedContexts(
    tx,
    timeline,
    [...partsByStart.values()].flat().map(([id]) => id),
  )
  const projects = await tx
    .selectFrom('projects')
    .select(['id', 'name', 'merged_into'])
    .where('user_id', '=', userId)
    .execute()
  const merged = new Map(projects.map(({ id, merged_into }) => [id, merged_into]))
  const names = new Map<number | null, string>(projects.map(({ id, name }) => [id, name]))
  const ticketOf = await readTicketResolver(tx, userId)

  return sessions.map(session => {
    const onBranch = (partsByStart.get(Date.parse(session.timestamp)) ?? [])
      .map(part => toBranchTime(part, contexts, merged))
      .filter(
        time => (names.get(time.projectId) ?? UNKNOWN) === session.project && time.branch === session.branch,
      )
    return { ...session, ticket: withMostTime(onBranch, ticketOf) }
  })
}
