import { lockUser } from '../accounts/users'
import type { Db } from '../db/schema'
import { lockTeam, memberIdsOf } from './access'
import { teamsOf } from './members'

/** Called in the transaction that closes an account. Its teams pass to their oldest members, whatever their plans. */
export async function leaveAllTeams(tx: Db, userId: number): Promise<void> {
  await lockUser(tx, userId)
  // In one order, or two accounts that close at once could each wait for the other's team.
  for (const teamId of (await teamsOf(tx, userId)).map(team => team.id).sort()) {
    if ((await lockTeam(tx, teamId))?.owner_id !== userId) continue
    const heirId = (await memberIdsOf(tx, teamId)).find(id => id !== userId)
    if (heirId === undefined) await tx.deleteFrom('teams').where('id', '=', teamId).execute()
    else await tx.updateTable('teams').set({ owner_id: heirId }).where('id', '=', teamId).execute()
  }
  await tx.deleteFrom('team_members').where('user_id', '=', userId).execute()
  await tx
    .deleteFrom('team_invitations')
    .where(where => where.or({ user_id: userId, inviter_id: userId }))
    .execute()
}
