import { endCodes } from '../../core/accounts/code-rows'
import { endLinksMadeBy } from '../../core/accounts/links'
import { assertDispensable } from '../../core/accounts/roles'
import { revokeTokensWith } from '../../core/accounts/tokens'
import { isClosed, lockUser, type UserRow } from '../../core/accounts/users'
import { type Actor, recordAudit } from '../../core/audit/record'
import { announce, announceToTeammates, lockTeam } from '../../features/teams/access'
import { endInvitations } from '../../features/teams/invitations'
import { teamsOf } from '../../features/teams/members'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'

/**
 * Ends every way into an account, and keeps its data. Its API keys stay too, and are refused until it is resumed,
 * so that its editors can then send what they queued. Returns false if it was suspended already.
 */
export async function suspendAccount(services: Services, by: Actor, userId: number): Promise<boolean> {
  const { clock } = services
  const affectedIds = await revokeTokensWith(services, { userId }, async tx => {
    await assertDispensable(tx, userId)
    if (by.userId === userId) throw new ApiError(409, 'conflict', 'You cannot suspend your own account')
    const user = await lockAccount(tx, userId)
    if (user.suspended_ms !== null) return null

    await tx.updateTable('users').set({ suspended_ms: clock.now() }).where('id', '=', userId).execute()
    await endCodes(tx, user.email)
    for (const table of ['invitations', 'account_links'] as const)
      await tx.deleteFrom(table).where('user_id', '=', userId).execute()
    await endLinksMadeBy(tx, userId)
    await recordAudit(tx, clock, { action: 'account_suspended', by, userId })
    return closeOwnedTeams(tx, userId)
  })
  announce(services, affectedIds ?? [])
  await announceToTeammates(services, userId)
  return affectedIds !== null
}

/** Returns false if the account was not suspended. */
export async function resumeAccount(services: Services, by: Actor, userId: number): Promise<boolean> {
  const { db, clock } = services
  const hasChanged = await write(db, async tx => {
    if ((await lockAccount(tx, userId)).suspended_ms === null) return false
    await tx.updateTable('users').set({ suspended_ms: null }).where('id', '=', userId).execute()
    await recordAudit(tx, clock, { action: 'account_resumed', by, userId })
    return true
  })
  await announceToTeammates(services, userId)
  return hasChanged
}

async function lockAccount(tx: Db, userId: number): Promise<UserRow> {
  const user = await lockUser(tx, userId)
  if (!user || isClosed(user)) throw notFound('Account')
  return user
}

/**
 * Ends the links and invitations into the user's teams. An open offer of a team stays, because its member can
 * then still take the team over. Returns whose screens showed them.
 */
async function closeOwnedTeams(tx: Db, userId: number): Promise<number[]> {
  const affectedIds: number[] = []
  // Teams are locked in id order, as everywhere.
  for (const teamId of (await teamsOf(tx, userId)).map(team => team.id).sort()) {
    if ((await lockTeam(tx, teamId))?.owner_id !== userId) continue
    await tx.deleteFrom('team_links').where('team_id', '=', teamId).execute()
    const ended = await endInvitations(tx, { team_id: teamId }, 'closed')
    affectedIds.push(...ended.map(invitation => invitation.user_id))
  }
  return affectedIds
}
