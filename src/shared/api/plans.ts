import { z } from 'zod'

export const Plan = z.object({
  id: z.enum(['free', 'basic', 'pro', 'enterprise']).describe('In upper case, it is a `subscriptionType`.'),
  name: z.string(),
  price: z.int().describe('Per month, in cents.'),
  currency: z.literal('USD'),
  historyDays: z.int().nullable().describe('How far back the plan shows. Null is unlimited.'),
  features: z.array(z.string()),
  limitations: z.array(z.string()),
})
export type Plan = z.infer<typeof Plan>

export const BillingStatus = z
  .enum(['trialing', 'active', 'past_due', 'unpaid'])
  .describe('`past_due`: a payment failed and is being retried. `unpaid`: the plan waits for a payment.')
export type BillingStatus = z.infer<typeof BillingStatus>
