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
