import { randomUUID } from 'node:crypto'
import type { Team, TeamSummary } from '../../../src/shared/api/teams'
import { notify } from '../../core/notify/notify'
import { snapshot, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { type Api, ok, OK } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import { announce, changeTeam, findMembership, type Membership } from './access'
import { readHandover } from './handover'
import { endInvitations, invitationsOfTeam, invitationsTo, linksOf } from './invitations'
import { createTeam, removeMember, summarise, teamsOf } from './members'
import { TEAM_REMOVAL } from './notices'

export function teamRoutes(api: Api, services: Services): void {
  const { db, clock } = services

  route(api, 'GET /teams', ({ userId }) =>
    snapshot(db, async tx => {
      const teams: TeamSummary[] = []
      for (const team of await teamsOf(tx, userId)) teams.push(await summarise(tx, team, userId))
      return ok({ teams, invitations: await invitationsTo(tx, userId, clock.now()) })
    }),
  )

  route(api, 'POST /teams', async ({ userId, body }, reply) => {
    const created = await write(db, async tx => {
      const { team } = await createTeam(tx, userId, body.name, clock.now())
      return summarise(tx, team, userId)
    })
    return reply.code(201).send(ok(created))
  })

  route(api, 'GET /teams/:id', ({ userId, params }) =>
    snapshot(db, async tx =>
      ok(await describe(tx, await findMembership(tx, params.id, userId), clock.now())),
    ),
  )

  route(api, 'PUT /teams/:id', async request => {
    const { userId, body } = request
    const renamed = await changeTeam(services, request, 'owner', async (tx, { team }) => {
      await assertVersion(body.version, team.version, () => summarise(tx, team, userId))
      const change = { name: body.name, version: team.version + 1 }
      await tx.updateTable('teams').set(change).where('id', '=', team.id).execute()
      return summarise(tx, { ...team, ...change }, userId)
    })
    return ok(renamed)
  })

  route(api, 'DELETE /teams/:id', async request => {
    const inviteeIds = await changeTeam(services, request, 'owner', async (tx, { team }) => {
      const ended = await endInvitations(tx, { team_id: team.id }, 'closed')
      await tx.deleteFrom('teams').where('id', '=', team.id).execute()
      return ended.map(row => row.user_id)
    })
    announce(services, inviteeIds)
    return OK
  })

  route(api, 'DELETE /teams/:id/members/:item', async request => {
    const { goneId, name } = await changeTeam(services, request, 'member', async (tx, membership) => ({
      name: membership.team.name,
      goneId: await removeMember(tx, membership, request.params.item),
    }))
    if (goneId !== request.userId) await notify(services, goneId, randomUUID(), TEAM_REMOVAL, { name })
    return OK
  })
}

async function describe(tx: Db, membership: Membership, nowMs: number): Promise<Team> {
  const { team, userId } = membership
  const summary = await summarise(tx, team, userId)
  const members = await tx
    .selectFrom('team_members as m')
    .innerJoin('users as u', 'u.id', 'm.user_id')
    .select(['u.id', 'u.username', 'u.suspended_ms'])
    .where('m.team_id', '=', team.id)
    .orderBy('m.id')
    .execute()
  return {
    ...summary,
    members: members.map(({ id, username, suspended_ms }) => {
      const isOwner = id === team.owner_id
      const isSuspended = summary.isOwner || isOwner ? suspended_ms !== null : null
      return { id: String(id), username, isOwner, isSuspended }
    }),
    invitations: summary.isOwner ? await invitationsOfTeam(tx, team.id, nowMs) : [],
    links: summary.isOwner ? await linksOf(tx, team.id, nowMs) : [],
    handover: await readHandover(tx, membership, nowMs),
  }
}
