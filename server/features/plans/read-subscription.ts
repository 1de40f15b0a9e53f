import type { Subscription } from '../../../src/shared/api/plans'
import { DAY_MS, toInstant, toInstantOrNull } from '../../../src/shared/time'
import { isDemo } from '../../core/accounts/demo-account'
import { readUser } from '../../core/accounts/users'
import { isBelowPro, readPlanStatus } from '../../core/allowance/plan-status'
import type { StripeConfig } from '../../platform/config'
import type { Services } from '../../services'
import { findBillingAccount } from './lease'

/** Returns null if plans are free for this account. The shared demo account is never charged. */
export async function stripeConfigFor(
  { config, db }: Services,
  userId: number,
): Promise<StripeConfig | null> {
  return config.stripe && !(await isDemo(db, await readUser(db, userId))) ? config.stripe : null
}

export async function readSubscription(services: Services, userId: number): Promise<Subscription> {
  const { db, clock } = services
  const nowMs = clock.now()
  const { plan, allowance, trialEndMs, planAfterTrial, restoreMs } = await readPlanStatus(db, userId, nowMs)
  const isCharged = (await stripeConfigFor(services, userId)) !== null
  const account = isCharged ? await findBillingAccount(db, userId) : undefined
  const status = account?.status
  return {
    subscriptionType: plan,
    isActive: status !== 'past_due' && status !== 'unpaid',
    ...(trialEndMs !== null &&
      isBelowPro(plan) && { daysRemaining: Math.ceil((trialEndMs - nowMs) / DAY_MS), planAfterTrial }),
    allowance,
    isCharged,
    hasSubscribed: account?.has_subscribed === 1,
    ...(status && {
      billing: {
        status,
        periodEndsAt: toInstantOrNull(account.period_end_ms),
        isEnding: account.is_ending === 1,
      },
    }),
    ...(restoreMs !== null && { restoresAt: toInstant(restoreMs) }),
  }
}
