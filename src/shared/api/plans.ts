import { z } from 'zod'
import { PLAN_TYPES } from '../choices'
import { type EndpointTable, Instant, Success, successWith } from './envelope'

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

const Limit = z.int().nullable()

export const Allowance = z
  .object({
    historyDays: Limit,
    goals: Limit,
    teamSize: Limit.describe('Members of a team that the account owns, itself included.'),
    invoices: z.boolean(),
    customRanges: z.boolean(),
    advancedAnalytics: z.boolean(),
  })
  .describe('What the plan, or the trial, lets the account do now. Null is unlimited.')
export type Allowance = z.infer<typeof Allowance>

export const Subscription = z.object({
  subscriptionType: z.enum(PLAN_TYPES),
  isActive: z.boolean().describe('False while a payment is owed.'),
  daysRemaining: z.int().optional().describe('Of the trial, while it lasts, on a plan below `PRO`.'),
  planAfterTrial: z.enum(PLAN_TYPES).optional().describe('Comes with `daysRemaining`.'),
  allowance: Allowance,
  isCharged: z.boolean().describe('False with no payment provider, where every plan is free of charge.'),
  hasSubscribed: z.boolean().describe('Whether it has had a paid plan, and with it the free first days.'),
  billing: z
    .object({
      status: BillingStatus,
      periodEndsAt: Instant.nullable(),
      isEnding: z.boolean().describe('It ends with the period, and does not renew.'),
    })
    .optional()
    .describe('While there is a subscription at the payment provider.'),
  restoresAt: Instant.optional().describe('When the shared demo account returns to `PRO`.'),
})
export type Subscription = z.infer<typeof Subscription>

const PlanChoice = z.object({ subscriptionType: z.enum(PLAN_TYPES) })

export const ChangedSubscription = Subscription.extend({
  isPending: z.boolean().describe('The plan changes once the payment provider confirms it.'),
  checkoutUrl: z
    .string()
    .optional()
    .describe('Where to pay first, or to confirm the payment if the bank asks.'),
})
export type ChangedSubscription = z.infer<typeof ChangedSubscription>

export const PLAN_ENDPOINTS = {
  'GET /subscription/plans': {
    summary: 'List the plans',
    description: 'A server with no payment provider charges nothing for any of them.',
    response: { 200: successWith(z.array(Plan)) },
  },
  'GET /subscription/user': { summary: 'Read your plan', response: { 200: successWith(Subscription) } },
  'PUT /subscription/user': {
    summary: 'Choose a plan',
    description:
      'With no payment provider it applies at once. With one, a first paid plan answers with `checkoutUrl`, and a change is charged to the card on file. A change that needs 3-D Secure answers with `checkoutUrl` too.',
    body: PlanChoice,
    response: { 200: successWith(ChangedSubscription) },
  },
  'DELETE /subscription/user': {
    summary: 'Cancel your subscription',
    description: 'The same as choosing `FREE`. Nothing is deleted.',
    response: { 200: successWith(ChangedSubscription) },
  },
  'POST /subscription/portal': {
    summary: 'Get the address at which to change your card and read your receipts',
    response: { 200: successWith(z.object({ url: z.string() })) },
  },
  'POST /subscription/webhook': {
    summary: 'Take an event from Stripe',
    description:
      'For Stripe alone: it needs a `Stripe-Signature`. A server with no payment provider answers 404.',
    response: { 200: Success },
  },
} satisfies EndpointTable
