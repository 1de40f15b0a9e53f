import { useStore } from '@nanostores/react'
import { Crown } from 'lucide-react'
import type { ReactNode } from 'react'
import { $teamsText } from '../../i18n/messages/teams'
import type { Handover, Team } from '../../shared/api/teams'
import { $formats } from '../../stores/core/formats'
import { answeringOffer, answerOffer, withdrawOffer } from '../../stores/teams/admin'
import { PlanNotice } from '../plans/PlanNotice'
import { Button } from '../ui/Button'
import { focusPage } from '../ui/focus-page'
import { Notice } from '../ui/Notice'

/** A pending offer to hand the team over, shown to the owner and to the member who got it. */
export function HandoverNotice({ team, offer }: { team: Team; offer: Handover }): ReactNode {
  const text = useStore($teamsText)
  const when = useStore($formats).instant(offer.expiresAt)
  const error = useStore(answeringOffer.$error)
  if (team.isOwner) {
    const withdraw = <Button onClick={() => void withdrawOffer().then(focusPage)}>{text.withdraw}</Button>
    return (
      <Notice tone="accent" icon={Crown} action={withdraw}>
        {text.offeredTo({ username: offer.username, when })}
      </Notice>
    )
  }
  const actions = (
    <div className="flex flex-wrap gap-2">
      <Button onClick={() => void answerOffer('decline').then(focusPage)}>{text.decline}</Button>
      <Button variant="primary" onClick={() => void answerOffer('accept').then(focusPage)}>
        {text.takeOver}
      </Button>
    </div>
  )
  return (
    <>
      <Notice tone="accent" icon={Crown} action={actions}>
        {text.offeredBy({ owner: team.owner, when })}
      </Notice>
      {error?.failure.code === 'plan_required' && <PlanNotice>{text.tooLargeToOwn}</PlanNotice>}
    </>
  )
}
