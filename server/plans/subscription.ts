import { Subscription } from '../../src/shared/api/accounts'
import { successWith } from '../../src/shared/api/envelope'
import { TRIAL_DAYS } from '../../src/shared/plans'
import { DAY_MS } from '../../src/shared/time'
import { readUser } from '../accounts/users'
import { type Api, ok } from '../http/api'
import type { Services } from '../services'

export function subscriptionRoutes(api: Api, { db, clock }: Services): void {
  api.get(
    '/subscription/user',
    { schema: { tags: ['Plans'], summary: 'Read your plan', response: { 200: successWith(Subscription) } } },
    async request => {
      const { plan, created_ms } = await readUser(db, request.userId)
      const daysLeft = Math.ceil((created_ms + TRIAL_DAYS * DAY_MS - clock.now()) / DAY_MS)
      const isOnTrial = plan === 'FREE' && daysLeft > 0
      return ok({ subscriptionType: plan, isActive: true, daysRemaining: isOnTrial ? daysLeft : undefined })
    },
  )
}
