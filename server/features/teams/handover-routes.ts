import { randomUUID } from 'node:crypto'
import type { NoticeKind } from '../../core/notify/notice'
import { notify } from '../../core/notify/notify'
import { type Api, ok, OK } from '../../platform/http/api'
import { route } from '../../platform/http/route'
import type { Services } from '../../services'
import { type Caller, changeTeam } from './access'
import { answerOffer, endOffer, offerTeam, readHandover } from './handover'
import {
  TEAM_OFFER_ACCEPTED,
  TEAM_OFFER_DECLINED,
  TEAM_OFFER_WITHDRAWN,
  TEAM_OFFERED,
  type TeamFacts,
} from './notices'
import type { TeamRow } from './tables'

export function handoverRoutes(api: Api, services: Services): void {
  const { clock } = services

  function tell(userId: number | string, kind: NoticeKind<TeamFacts>, { id, name }: TeamRow): Promise<void> {
    return notify(services, Number(userId), randomUUID(), kind, { teamId: id, name })
  }

  async function answer(request: Caller, isAccepted: boolean): Promise<typeof OK> {
    const before = await changeTeam(services, request, 'member', async (tx, membership) => {
      await answerOffer(tx, membership, isAccepted, clock.now())
      return membership.team
    })
    await tell(before.owner_id, isAccepted ? TEAM_OFFER_ACCEPTED : TEAM_OFFER_DECLINED, before)
    return OK
  }

  route(api, 'PUT /teams/:id/owner', async request => {
    const { team, earlier, offer } = await changeTeam(services, request, 'owner', async (tx, owner) => ({
      team: owner.team,
      earlier: await readHandover(tx, owner, clock.now()),
      offer: await offerTeam(tx, owner, request.body.member, clock.now()),
    }))
    if (earlier?.member !== offer.member) {
      if (earlier) await tell(earlier.member, TEAM_OFFER_WITHDRAWN, team)
      await tell(offer.member, TEAM_OFFERED, team)
    }
    return ok(offer)
  })

  route(api, 'POST /teams/:id/handover/accept', request => answer(request, true))
  route(api, 'POST /teams/:id/handover/decline', request => answer(request, false))

  route(api, 'DELETE /teams/:id/handover', async request => {
    const { team, offer } = await changeTeam(services, request, 'owner', async (tx, owner) => ({
      team: owner.team,
      offer: await endOffer(tx, owner, clock.now()),
    }))
    await tell(offer.member, TEAM_OFFER_WITHDRAWN, team)
    return OK
  })
}
