import type { WaitingTeam } from '../../../src/shared/api/admin'
import { findUser, lockUser, readUser } from '../../core/accounts/users'
import { type Actor, recordAudit } from '../../core/audit/record'
import { announce, lockTeam, memberIdsOf } from '../../features/teams/access'
import {
  activeMembersOf,
  assertActive,
  notifyNewOwner,
  setOwner,
  teamsOf,
} from '../../features/teams/members'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'

/** The teams of a suspended owner, which nobody can manage until they are handed over. */
export async function readWaitingTeams(db: Db, ownerId: number): Promise<WaitingTeam[]> {
  const teams: WaitingTeam[] = []
  for (const { id, name, owner_id } of await teamsOf(db, ownerId)) {
    if (owner_id !== ownerId) continue
    teams.push({ id, name, members: (await activeMembersOf(db, id)).map(member => member.username) })
  }
  return teams
}

/** Gives a suspended owner's team to an active member. As after a deletion, it needs no consent and no plan. */
export async function handOverTeam(
  services: Services,
  by: Actor,
  { ownerId, teamId, username }: { ownerId: number; teamId: string; username: string },
): Promise<void> {
  const { db, clock } = services
  const [handed, memberIds] = await write(db, async tx => {
    const named = await findUser(tx, username)
    const heir = named && (await lockUser(tx, named.id))
    const team = await lockTeam(tx, teamId)
    if (team?.owner_id !== ownerId) throw notFound('Team')
    if ((await readUser(tx, ownerId)).suspended_ms === null)
      throw new ApiError(409, 'conflict', 'This account is active, so only its user can hand the team over')
    const memberIds = await memberIdsOf(tx, teamId)
    if (!heir || !memberIds.includes(heir.id)) throw notFound('Member')
    assertActive(heir)

    const details = { id: teamId }
    await recordAudit(tx, clock, { action: 'team_handed_over', by, userId: ownerId, details })
    await recordAudit(tx, clock, { action: 'team_received', by, userId: heir.id, details })
    return [await setOwner(tx, team, heir.id), memberIds] as const
  })
  announce(services, memberIds)
  await notifyNewOwner(services, handed)
}
