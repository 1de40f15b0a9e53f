import type { Services } from '../services'
import { expireCheckouts, isRunning, nullIfMissing } from './stripe'
import { findBillingAccount, inTurn } from './turn'

/** Called before an account is closed. If it throws, the account stays. */
export async function endBilling(services: Services, userId: number): Promise<void> {
  const { config, db, log } = services
  const known = await findBillingAccount(db, userId)
  if (!known) return
  if (!config.stripe) {
    if (known.status)
      log.warn({ customer: known.customer_id }, 'Cancel this closed account at Stripe yourself')
    return
  }
  await inTurn(services, config.stripe, userId, async ({ stripe, account, save }) => {
    if (!account.customer_id) return
    await expireCheckouts(stripe, account.customer_id)
    // This also cancels the customer's subscriptions, and removes their card.
    await stripe.customers.del(account.customer_id).catch(nullIfMissing)
    await save({ customer_id: null, status: null }, isRunning(account) ? 'FREE' : undefined)
  })
}
