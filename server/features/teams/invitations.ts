import { randomUUID } from 'node:crypto'
import type { InvitationRef, NewTeamLink, Team, TeamList } from '../../../src/shared/api/teams'
import { TEAM_INVITATION_DAYS, TEAM_LINKS_MAX, TEAM_LIST_MAX } from '../../../src/shared/team-limits'
import { DAY_MS, SECOND_MS, toInstant } from '../../../src/shared/time'
import { findUser } from '../../core/accounts/users'
import { inByteOrder } from '../../platform/db/byte-order'
import type { Db } from '../../platform/db/schema'
import { ApiError, invalidInput, limitReached, notFound } from '../../platform/http/errors'
import { hashRandomSecret, randomToken } from '../../platform/secrets'
import type { Services } from '../../services'
import { memberIdsOf, type Membership } from './access'
import { assertRoomForOne } from './members'
import type { TeamRow } from './tables'

const LIFETIME_MS = TEAM_INVITATION_DAYS * DAY_MS
const SENT_PER_DAY = 50
/** How long a decline blocks new invitations, and an invitation counts towards `SENT_PER_PERSON`. */
const HISTORY_DAYS = 30
const SENT_PER_PERSON = 3

/** Returns the invitation's id, and whom to notify. */
export async function invite(
  tx: Db,
  { team, userId }: Membership,
  username: string,
  nowMs: number,
): Promise<{ id: string; inviteeId: number }> {
  const invitee = await findUser(tx, username)
  if (!invitee) throw new ApiError(404, 'not_found', 'No account has this username', { field: 'username' })
  if ((await memberIdsOf(tx, team.id)).includes(invitee.id))
    throw refusal(`${invitee.username} is already a member`)
  if ((await invitationsOfTeam(tx, team.id, nowMs)).some(open => open.username === invitee.username)) {
    throw refusal(`${invitee.username} is already invited`)
  }
  await assertRoomForOne(tx, team, nowMs)
  await assertWithinInviteLimits(tx, userId, invitee.id, nowMs)

  const id = randomUUID()
  const people = { team_id: team.id, user_id: invitee.id, inviter_id: userId }
  await tx
    .insertInto('team_invitations')
    .values({ id, ...people, state: 'open', created_ms: nowMs, expires_ms: nowMs + LIFETIME_MS })
    .execute()
  return { id, inviteeId: invitee.id }
}

function refusal(message: string): ApiError {
  return new ApiError(409, 'conflict', message, { field: 'username' })
}

/** Limits are per sender, because anyone can create more teams. */
async function assertWithinInviteLimits(
  tx: Db,
  inviterId: number,
  inviteeId: number,
  nowMs: number,
): Promise<void> {
  const sent = await tx
    .selectFrom('team_invitations')
    .select(['user_id', 'state', 'created_ms'])
    .where('inviter_id', '=', inviterId)
    .where('created_ms', '>', nowMs - HISTORY_DAYS * DAY_MS)
    .orderBy('created_ms', 'desc')
    .execute()
  const toInvitee = sent.filter(row => row.user_id === inviteeId)
  if (toInvitee.length >= SENT_PER_PERSON || toInvitee.some(row => row.state === 'declined')) {
    throw refusal(
      `In the last ${HISTORY_DAYS} days they declined an invitation of yours, or got ${SENT_PER_PERSON}. Give them a link instead`,
    )
  }
  const waitMs = (sent[SENT_PER_DAY - 1]?.created_ms ?? -Infinity) + DAY_MS - nowMs
  if (waitMs > 0) {
    const message = `You have sent ${SENT_PER_DAY} invitations in a day, which is the limit. Use a link instead`
    const retryAfterSeconds = Math.ceil(waitMs / SECOND_MS)
    throw new ApiError(429, 'rate_limited', message, { field: 'username', retryAfterSeconds })
  }
}

/** Ends the open invitations that match, and returns their invitees and senders. */
export function endInvitations(
  db: Db,
  which: { id?: string; team_id?: string; user_id?: number },
  state: 'declined' | 'closed',
): Promise<{ user_id: number; inviter_id: number }[]> {
  return db
    .updateTable('team_invitations')
    .set({ state })
    .where(where => where.and({ ...which, state: 'open' }))
    .returning(['user_id', 'inviter_id'])
    .execute()
}

function withExpiry<Row extends { expires_ms: number }>({
  expires_ms,
  ...row
}: Row): Omit<Row, 'expires_ms'> & { expiresAt: string } {
  return { ...row, expiresAt: toInstant(expires_ms) }
}

export async function invitationsOfTeam(db: Db, teamId: string, nowMs: number): Promise<Team['invitations']> {
  const rows = await db
    .selectFrom('team_invitations as i')
    .innerJoin('users as u', 'u.id', 'i.user_id')
    .select(['i.id', 'i.expires_ms', 'u.username'])
    .where(where => where.and({ 'i.team_id': teamId, 'i.state': 'open' }))
    .where('i.expires_ms', '>', nowMs)
    .orderBy(inByteOrder(db, 'u.username_key'))
    .execute()
  return rows.map(withExpiry)
}

export async function invitationsTo(db: Db, userId: number, nowMs: number): Promise<TeamList['invitations']> {
  const rows = await db
    .selectFrom('team_invitations as i')
    .innerJoin('teams as t', 't.id', 'i.team_id')
    .innerJoin('users as u', 'u.id', 't.owner_id')
    .select(['i.id', 'i.expires_ms', 't.name', 'u.username as owner'])
    .where(where => where.and({ 'i.user_id': userId, 'i.state': 'open' }))
    .where('i.expires_ms', '>', nowMs)
    .orderBy('i.created_ms', 'desc')
    .orderBy(inByteOrder(db, 't.name'))
    .limit(TEAM_LIST_MAX)
    .execute()
  return rows.map(withExpiry)
}

export async function linksOf(db: Db, teamId: string, nowMs: number): Promise<Team['links']> {
  const rows = await db
    .selectFrom('team_links')
    .select(['id', 'expires_ms'])
    .where('team_id', '=', teamId)
    .where('expires_ms', '>', nowMs)
    .orderBy('expires_ms', 'desc')
    .execute()
  return rows.map(withExpiry)
}

export async function createLink(tx: Db, team: TeamRow, nowMs: number): Promise<Omit<NewTeamLink, 'url'>> {
  await assertRoomForOne(tx, team, nowMs)
  if ((await linksOf(tx, team.id, nowMs)).length >= TEAM_LINKS_MAX) {
    throw limitReached(`The team has ${TEAM_LINKS_MAX} links, which is the limit. Revoke one first`)
  }
  const token = randomToken()
  const link = { id: randomUUID(), expires_ms: nowMs + LIFETIME_MS }
  await tx
    .insertInto('team_links')
    .values({ ...link, team_id: team.id, token_hash: hashRandomSecret(token) })
    .execute()
  return { ...withExpiry(link), token }
}

/** The team that a link or an invitation lets a user into. */
export async function invitingTeam(
  db: Db,
  userId: number,
  { token, invitation }: InvitationRef,
  nowMs: number,
): Promise<TeamRow> {
  if (token === undefined && invitation === undefined)
    throw invalidInput('token', 'Token or invitation is required')
  const teamId =
    token === undefined
      ? db
          .selectFrom('team_invitations')
          .select('team_id')
          .where(where => where.and({ id: String(invitation), user_id: userId, state: 'open' }))
          .where('expires_ms', '>', nowMs)
      : db
          .selectFrom('team_links')
          .select('team_id')
          .where('token_hash', '=', hashRandomSecret(token))
          .where('expires_ms', '>', nowMs)
  const team = await db.selectFrom('teams').selectAll().where('id', 'in', teamId).executeTakeFirst()
  if (!team) throw notFound('Invitation')
  return team
}

export async function deleteOldInvitations({ db, clock }: Services): Promise<void> {
  await db.deleteFrom('team_links').where('expires_ms', '<=', clock.now()).execute()
  await db
    .deleteFrom('team_invitations')
    .where('created_ms', '<=', clock.now() - HISTORY_DAYS * DAY_MS)
    .execute()
}
