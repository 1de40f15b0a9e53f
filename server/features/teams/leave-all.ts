import { lockUser } from '../../core/accounts/users'
import type { Db } from '../../platform/db/schema'
import type { Services } from '../../services'
import { announce, lockTeam, memberIdsOf } from './access'
import { activeMembersOf, notifyNewOwner, setOwner, teamsOf } from './members'
import type { TeamRow } from './tables'

/** Who must be notified after an account has left its teams. */
export interface Departure {
  /** The teams that changed hands, with their new owners. */
  inherited: TeamRow[]
  userIds: number[]
}

/**
 * Call this in the transaction that closes an account. Each team it owns passes to the oldest member, on any
 * plan. A suspended member gets it only if no other is left.
 */
export async function leaveAllTeams(tx: Db, userId: number): Promise<Departure> {
  await lockUser(tx, userId)
  const departure: Departure = { inherited: [], userIds: [] }
  // Teams are locked in id order, so that two accounts closing at once cannot deadlock.
  for (const teamId of (await teamsOf(tx, userId)).map(team => team.id).sort()) {
    const team = await lockTeam(tx, teamId)
    const others = (await memberIdsOf(tx, teamId)).filter(id => id !== userId)
    departure.userIds.push(...others)
    if (team?.owner_id !== userId) continue
    const newOwnerId = (await activeMembersOf(tx, teamId)).find(({ id }) => id !== userId)?.id ?? others[0]
    if (newOwnerId === undefined) await tx.deleteFrom('teams').where('id', '=', teamId).execute()
    else departure.inherited.push(await setOwner(tx, team, newOwnerId))
  }
  await tx.deleteFrom('team_members').where('user_id', '=', userId).execute()
  const invitations = await tx
    .deleteFrom('team_invitations')
    .where(where => where.or({ user_id: userId, inviter_id: userId }))
    .returning(['user_id', 'inviter_id', 'state'])
    .execute()
  for (const { user_id, inviter_id, state } of invitations) {
    if (state === 'open') departure.userIds.push(user_id === userId ? inviter_id : user_id)
  }
  return departure
}

/** Call this after the commit. */
export async function announceDeparture(
  services: Services,
  { inherited, userIds }: Departure,
): Promise<void> {
  announce(services, userIds)
  for (const team of inherited) await notifyNewOwner(services, team)
}
