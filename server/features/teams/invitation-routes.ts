import { APP_ROUTES } from '../../../src/shared/routes'
import { lockOpenAccount } from '../../core/accounts/users'
import { notify } from '../../core/notify/notify'
import { snapshot, write } from '../../platform/db/database'
import { type Api, ok, OK, originOf } from '../../platform/http/api'
import { ApiError, notFound } from '../../platform/http/errors'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { announce, changeTeam, lockTeam, memberIdsOf } from './access'
import { createLink, endInvitations, invite, invitingTeam } from './invitations'
import { addMember, assertRoomForOne, summarise } from './members'
import { TEAM_INVITATION } from './notices'
import { readQuestions } from './projects'
import { saveSharing } from './sharing'

export function invitationRoutes(api: Api, services: Services): void {
  ownerRoutes(api, services)
  inviteeRoutes(api, services)
}

function ownerRoutes(api: Api, services: Services): void {
  const { clock, config } = services

  route(api, 'POST /teams/:id/invitations', async (request, reply) => {
    const { id, inviteeId } = await changeTeam(services, request, 'owner', (tx, membership) =>
      invite(tx, membership, request.body.username, clock.now()),
    )
    await notify(services, inviteeId, id, TEAM_INVITATION, {})
    announce(services, [inviteeId])
    return reply.code(201).send(ok({ id }))
  })

  route(api, 'DELETE /teams/:id/invitations/:item', async request => {
    const [ended] = await changeTeam(services, request, 'owner', (tx, { team }) =>
      endInvitations(tx, { id: request.params.item, team_id: team.id }, 'closed'),
    )
    if (!ended) throw notFound('Invitation')
    announce(services, [ended.user_id])
    return OK
  })

  route(api, 'POST /teams/:id/links', async (request, reply) => {
    const link = await changeTeam(services, request, 'owner', (tx, { team }) =>
      createLink(tx, team, clock.now()),
    )
    const url = `${originOf(request, config)}${APP_ROUTES.joinTeam}?token=${link.token}`
    return reply.code(201).send(ok({ ...link, url }))
  })

  route(api, 'DELETE /teams/:id/links/:item', request =>
    changeTeam(services, request, 'owner', async (tx, { team }) => {
      const { numDeletedRows } = await tx
        .deleteFrom('team_links')
        .where(where => where.and({ id: request.params.item, team_id: team.id }))
        .executeTakeFirst()
      if (numDeletedRows === 0n) throw notFound('Link')
      return OK
    }),
  )
}

function inviteeRoutes(api: Api, services: Services): void {
  const { db, clock } = services

  route(api, 'POST /teams/offer', ({ userId, body }) =>
    snapshot(db, async tx => {
      const team = await invitingTeam(tx, userId, body, clock.now())
      const { id, name, owner, size } = await summarise(tx, team, userId)
      const isMember = (await memberIdsOf(tx, id)).includes(userId)
      return ok({ id, name, owner, size, isMember, projects: await readQuestions(tx, id, userId) })
    }),
  )

  route(api, 'POST /teams/join', async ({ userId, body }) => {
    const [userIds, joined] = await write(db, async tx => {
      await lockOpenAccount(tx, userId)
      await lockTeam(tx, (await invitingTeam(tx, userId, body, clock.now())).id)
      // Read again, because the invitation or the team may have changed while waiting for the lock.
      const team = await invitingTeam(tx, userId, body, clock.now())
      const others = await memberIdsOf(tx, team.id)
      if (others.includes(userId)) throw new ApiError(409, 'conflict', 'You are already in this team')
      await assertRoomForOne(tx, team, clock.now())
      await saveSharing(tx, await addMember(tx, team, userId, clock.now()), body.sharing)
      await endInvitations(tx, { team_id: team.id, user_id: userId }, 'closed')
      return [[...others, userId], await summarise(tx, team, userId)] as const
    })
    announce(services, userIds)
    return ok(joined)
  })

  route(api, 'DELETE /teams/invitations/:id', async ({ userId, params }) => {
    const [ended] = await endInvitations(db, { id: params.id, user_id: userId }, 'declined')
    if (!ended) throw notFound('Invitation')
    announce(services, [userId, ended.inviter_id])
    return OK
  })
}
