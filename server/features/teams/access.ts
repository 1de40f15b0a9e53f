import { lockOpenAccount } from '../../core/accounts/users'
import { locked, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import type { TeamRow } from './tables'

/** A team and one of its members. */
export interface Membership {
  team: TeamRow
  userId: number
  memberId: number
}

export interface Caller {
  userId: number
  params: { id: string }
}

/** Non-members get a 404, so that they cannot learn that the team exists. */
export async function findMembership(db: Db, teamId: string, userId: number): Promise<Membership> {
  const row = await db
    .selectFrom('team_members as m')
    .innerJoin('teams as t', 't.id', 'm.team_id')
    .select(['t.id', 't.name', 't.owner_id', 't.version', 'm.id as memberId'])
    .where('m.team_id', '=', teamId)
    .where('m.user_id', '=', userId)
    .executeTakeFirst()
  if (!row) throw notFound('Team')
  const { memberId, ...team } = row
  return { team, userId, memberId }
}

export function lockTeam(tx: Db, teamId: string): Promise<TeamRow | undefined> {
  return locked(tx, tx.selectFrom('teams').selectAll().where('id', '=', teamId)).executeTakeFirst()
}

/** Oldest membership first. */
export async function memberIdsOf(db: Db, teamId: string): Promise<number[]> {
  const query = db.selectFrom('team_members').select('user_id').where('team_id', '=', teamId).orderBy('id')
  return (await query.execute()).map(row => row.user_id)
}

/** Makes open tabs refetch their teams, so that data which is no longer shared disappears. */
export function announce({ sockets }: Services, userIds: readonly number[]): void {
  for (const userId of new Set(userIds)) sockets.emit(userId, 'teamsChanged')
}

/** Runs a member's change under the team's lock, then emits a refetch event to all who were members before. */
export async function changeTeam<Result>(
  services: Services,
  { userId, params }: Caller,
  role: 'member' | 'owner',
  work: (tx: Db, membership: Membership) => Promise<Result>,
): Promise<Result> {
  const [userIds, result] = await write(services.db, async tx => {
    await lockOpenAccount(tx, userId)
    await lockTeam(tx, params.id)
    const membership = await findMembership(tx, params.id, userId)
    if (role === 'owner') assertOwner(membership)
    return [await memberIdsOf(tx, params.id), await work(tx, membership)] as const
  })
  announce(services, userIds)
  return result
}

export function assertOwner({ team, userId }: Membership): void {
  if (team.owner_id !== userId) throw new ApiError(403, 'not_owner', 'Only the owner of the team can do this')
}

/** Makes teammates' open tabs refetch, because they may show time that was just corrected or erased. */
export async function announceToTeammates(services: Services, userId: number): Promise<void> {
  const teammates = await services.db
    .selectFrom('team_members as own')
    .innerJoin('team_members as other', 'other.team_id', 'own.team_id')
    .select('other.user_id')
    .where('own.user_id', '=', userId)
    .execute()
  announce(
    services,
    teammates.map(row => row.user_id),
  )
}
