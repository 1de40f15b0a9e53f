import type Stripe from 'stripe'
import { Success } from '../../src/shared/api/envelope'
import { BillingStatus } from '../../src/shared/api/plans'
import { PLAN_TYPES, type PlanType } from '../../src/shared/choices'
import { SECOND_MS } from '../../src/shared/time'
import type { StripeConfig } from '../config'
import { toFlag } from '../db/schema'
import { type Api, OK } from '../http/api'
import { ApiError, notFound } from '../http/errors'
import { perMinute } from '../http/rate-limits'
import { notify } from '../notifications/notify'
import type { Services } from '../services'
import { cancel, isLive, isRunning, listSubscriptions, openStripe } from './stripe'
import { inTurn, type Turn } from './turn'

const OPTIONS = {
  config: perMinute(120),
  bodyLimit: 1024 * 1024,
  schema: {
    tags: ['Plans'],
    summary: 'Take an event from Stripe',
    description:
      'For Stripe alone: it needs a `Stripe-Signature`. A server with no payment provider answers 404.',
    response: { 200: Success },
  },
}

export function webhookRoute(api: Api, services: Services): void {
  api.register((scope: Api, _options, done) => {
    // The signature is of the bytes as they came.
    scope.removeAllContentTypeParsers()
    scope.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, body, parsed) => parsed(null, body))
    scope.post('/subscription/webhook', OPTIONS, async ({ body, headers }) => {
      const { stripe: config } = services.config
      if (!config) throw notFound('Payment provider')
      const event = await verify(
        config,
        body as Buffer,
        headers['stripe-signature'] ?? '',
        services.clock.now(),
      )
      const userId = await findUserOf(services, event)
      if (userId) await inTurn(services, config, userId, turn => followStripe(services, turn))
      return OK
    })
    done()
  })
}

async function verify(
  config: StripeConfig,
  body: Buffer,
  signature: string | string[],
  nowMs: number,
): Promise<Stripe.Event> {
  const { webhooks } = await openStripe(config)
  try {
    return webhooks.constructEvent(body, signature, config.webhookSecret, undefined, undefined, nowMs)
  } catch {
    throw new ApiError(400, 'bad_request', "The event's signature is missing, wrong or too old")
  }
}

/** The Stripe account may have customers of other products too. */
async function findUserOf({ db }: Services, { data }: Stripe.Event): Promise<number | undefined> {
  const { customer } = data.object as { customer?: unknown }
  if (typeof customer !== 'string') return undefined
  const account = await db
    .selectFrom('billing_accounts')
    .select('user_id')
    .where('customer_id', '=', customer)
    .executeTakeFirst()
  return account?.user_id
}

/** An event only says whom to look at. What holds now is read back, so order and repeats cannot matter. */
async function followStripe(services: Services, turn: Turn): Promise<void> {
  const { stripe, account, save } = turn
  if (!account.customer_id) return
  const subscriptions = await listSubscriptions(stripe, account.customer_id)
  const [running, ...surplus] = subscriptions.filter(isRunning)
  for (const subscription of surplus) await cancel(stripe, subscription)

  const current = running ?? subscriptions.find(isLive)
  const periodEnd = current?.cancel_at ?? current?.items.data[0]?.current_period_end
  const hasEnded = !running && isRunning(account)
  await save(
    {
      status: current ? BillingStatus.catch('unpaid').parse(current.status) : null,
      period_end_ms: periodEnd ? periodEnd * SECOND_MS : null,
      is_ending: toFlag(Boolean(current?.cancel_at ?? current?.cancel_at_period_end)),
      has_subscribed: subscriptions.length > 0 ? 1 : undefined,
    },
    // A plan that the operator gave is not ended by news of an old subscription.
    running ? planOf(services, turn, running) : hasEnded ? 'FREE' : undefined,
  )

  const tell = (kind: 'paymentFailed' | 'planEnded', about: string): Promise<void> =>
    notify(services, account.user_id, `${kind}:${about}`, { kind })
  if (running?.status === 'past_due') await tell('paymentFailed', `${running.id}:${periodEnd}`)
  if (hasEnded) await tell('planEnded', `${subscriptions.at(-1)?.id}:${account.period_end_ms}`)
}

/** Undefined for a price that is no longer offered, whose subscribers keep the plan that they have. */
function planOf(
  { log }: Services,
  { prices }: Turn,
  { id, items }: Stripe.Subscription,
): PlanType | undefined {
  const price = items.data[0]?.price.id
  const plan = PLAN_TYPES.find(type => type !== 'FREE' && prices[type] === price)
  if (!plan) log.warn({ subscription: id, price }, "A subscription's price is that of no plan")
  return plan
}
