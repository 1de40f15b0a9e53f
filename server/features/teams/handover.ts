import type { Handover } from '../../../src/shared/api/teams'
import { TEAM_INVITATION_DAYS } from '../../../src/shared/team-limits'
import { DAY_MS, toInstant } from '../../../src/shared/time'
import { readUser } from '../../core/accounts/users'
import { assertAllowed, readAllowance } from '../../core/allowance/allowance'
import type { Db } from '../../platform/db/schema'
import { ApiError, notFound } from '../../platform/http/errors'
import { findMembership, memberIdsOf, type Membership } from './access'
import { assertActive, findMember, setOwner } from './members'

/** The team's open offer. Only its two parties see it. */
export async function readHandover(
  db: Db,
  { team, userId }: Membership,
  nowMs: number,
): Promise<Handover | null> {
  const row = await db
    .selectFrom('team_handovers as h')
    .innerJoin('team_members as m', 'm.id', 'h.member_id')
    .innerJoin('users as u', 'u.id', 'm.user_id')
    .select(['u.id', 'u.username', 'h.expires_ms'])
    .where('h.team_id', '=', team.id)
    .where('h.expires_ms', '>', nowMs)
    .executeTakeFirst()
  if (!row || (userId !== team.owner_id && userId !== row.id)) return null
  return { member: String(row.id), username: row.username, expiresAt: toInstant(row.expires_ms) }
}

/** Replaces any earlier offer. */
export async function offerTeam(tx: Db, owner: Membership, member: string, nowMs: number): Promise<Handover> {
  const { team } = owner
  const userId = findMember(await memberIdsOf(tx, team.id), member)
  if (userId === team.owner_id) throw new ApiError(409, 'conflict', 'You already own the team')
  assertActive(await readUser(tx, userId))
  const heir = await findMembership(tx, team.id, userId)
  await assertCanOwn(tx, heir, nowMs)
  const offer = { member_id: heir.memberId, expires_ms: nowMs + TEAM_INVITATION_DAYS * DAY_MS }
  await tx
    .insertInto('team_handovers')
    .values({ team_id: team.id, ...offer })
    .onConflict(conflict => conflict.column('team_id').doUpdateSet(offer))
    .execute()
  return findOffer(tx, owner, nowMs)
}

/** Ends the offer that the caller made or got, and returns it. */
export async function endOffer(tx: Db, membership: Membership, nowMs: number): Promise<Handover> {
  const offer = await findOffer(tx, membership, nowMs)
  await tx.deleteFrom('team_handovers').where('team_id', '=', membership.team.id).execute()
  return offer
}

export async function answerOffer(
  tx: Db,
  heir: Membership,
  isAccepted: boolean,
  nowMs: number,
): Promise<void> {
  if (heir.userId === heir.team.owner_id)
    throw new ApiError(409, 'conflict', 'You own the team. Only the member to whom it is offered can answer')
  await endOffer(tx, heir, nowMs)
  if (isAccepted) {
    // Checked again, because the team may have grown or the plan ended since the offer.
    await assertCanOwn(tx, heir, nowMs)
    await setOwner(tx, heir.team, heir.userId)
  }
}

async function findOffer(db: Db, membership: Membership, nowMs: number): Promise<Handover> {
  const offer = await readHandover(db, membership, nowMs)
  if (!offer) throw notFound('Offer')
  return offer
}

async function assertCanOwn(db: Db, { team, userId }: Membership, nowMs: number): Promise<void> {
  assertAllowed(await readAllowance(db, userId, nowMs), { teamSize: (await memberIdsOf(db, team.id)).length })
}
