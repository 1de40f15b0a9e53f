import { randomUUID } from 'node:crypto'
import type { TeamSummary } from '../../../src/shared/api/teams'
import { TEAM_MEMBERS_MAX, TEAMS_PER_ACCOUNT } from '../../../src/shared/team-limits'
import { lockOpenAccount, readUser, type UserRow } from '../../core/accounts/users'
import { assertAllowed, readAllowance } from '../../core/allowance/allowance'
import { notify } from '../../core/notify/notify'
import type { Db } from '../../platform/db/schema'
import { ApiError, limitReached, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { assertOwner, memberIdsOf, type Membership } from './access'
import { TEAM_HANDED_OVER } from './notices'
import { readSharing } from './sharing'
import type { TeamRow } from './tables'

export function teamsOf(db: Db, userId: number): Promise<(TeamRow & { joined_ms: number })[]> {
  return db
    .selectFrom('team_members as m')
    .innerJoin('teams as t', 't.id', 'm.team_id')
    .select(['t.id', 't.name', 't.owner_id', 't.version', 'm.joined_ms'])
    .where('m.user_id', '=', userId)
    .orderBy('m.id')
    .execute()
}

export async function summarise(db: Db, team: TeamRow, userId: number): Promise<TeamSummary> {
  return {
    id: team.id,
    name: team.name,
    version: team.version,
    owner: (await readUser(db, team.owner_id)).username,
    isOwner: team.owner_id === userId,
    size: (await memberIdsOf(db, team.id)).length,
    sharing: await readSharing(db, team.id, userId),
  }
}

export async function createTeam(tx: Db, userId: number, name: string, nowMs: number): Promise<Membership> {
  await lockOpenAccount(tx, userId)
  const team = { id: randomUUID(), name, owner_id: userId, version: 1 }
  await tx.insertInto('teams').values(team).execute()
  return addMember(tx, team, userId, nowMs)
}

/** Needs the locks on the account and the team. The new member shares totals only. */
export async function addMember(tx: Db, team: TeamRow, userId: number, nowMs: number): Promise<Membership> {
  if ((await teamsOf(tx, userId)).length >= TEAMS_PER_ACCOUNT) {
    throw limitReached(`You are in ${TEAMS_PER_ACCOUNT} teams, which is the limit. Leave one first`)
  }
  const { id } = await tx
    .insertInto('team_members')
    .values({ team_id: team.id, user_id: userId, joined_ms: nowMs })
    .returning('id')
    .executeTakeFirstOrThrow()
  return { team, userId, memberId: id }
}

export async function assertRoomForOne(tx: Db, team: TeamRow, nowMs: number): Promise<void> {
  const teamSize = (await memberIdsOf(tx, team.id)).length + 1
  if (teamSize > TEAM_MEMBERS_MAX) {
    throw limitReached(`The team has ${TEAM_MEMBERS_MAX} members, which is the limit`)
  }
  assertAllowed(await readAllowance(tx, team.owner_id, nowMs), { teamSize })
}

export function findMember(userIds: number[], id: string): number {
  const userId = userIds.find(each => String(each) === id)
  if (userId === undefined) throw notFound('Member')
  return userId
}

/** The members who are not suspended, oldest membership first. */
export function activeMembersOf(db: Db, teamId: string): Promise<Pick<UserRow, 'id' | 'username'>[]> {
  return db
    .selectFrom('team_members as m')
    .innerJoin('users as u', 'u.id', 'm.user_id')
    .select(['u.id', 'u.username'])
    .where('m.team_id', '=', teamId)
    .where('u.suspended_ms', 'is', null)
    .orderBy('m.id')
    .execute()
}

export function assertActive(heir: UserRow): void {
  if (heir.suspended_ms !== null)
    throw new ApiError(409, 'conflict', 'This member is suspended, and cannot take the team over')
}

export async function setOwner(tx: Db, team: TeamRow, ownerId: number): Promise<TeamRow> {
  await tx.updateTable('teams').set({ owner_id: ownerId }).where('id', '=', team.id).execute()
  await tx.deleteFrom('team_handovers').where('team_id', '=', team.id).execute()
  return { ...team, owner_id: ownerId }
}

/** Call this after the commit. A failure is only logged, because the team has already changed hands. */
export function notifyNewOwner(services: Services, { id, name, owner_id }: TeamRow): Promise<void> {
  return notify(services, owner_id, randomUUID(), TEAM_HANDED_OVER, { teamId: id, name }).catch(
    (err: unknown) => services.log.error({ err }, "Could not tell a team's new owner"),
  )
}

/** Returns the removed user's id. */
export async function removeMember(tx: Db, membership: Membership, id: string): Promise<number> {
  const { team } = membership
  const userId = findMember(await memberIdsOf(tx, team.id), id)
  if (userId !== membership.userId) {
    assertOwner(membership)
    // All links are revoked, because the removed member could use one to rejoin.
    await tx.deleteFrom('team_links').where('team_id', '=', team.id).execute()
  } else if (userId === team.owner_id) {
    throw new ApiError(409, 'conflict', 'The owner cannot leave. Hand the team over, or delete it')
  }
  await tx
    .deleteFrom('team_members')
    .where(where => where.and({ team_id: team.id, user_id: userId }))
    .execute()
  return userId
}
