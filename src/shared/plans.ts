import type { Plan } from './api/plans'

/** How long a new account has everything. */
export const TRIAL_DAYS = 30

/** The one table of plans, cheapest first: the API and the site both read it. */
export const PLANS: Plan[] = [
  {
    id: 'free',
    name: 'Free',
    price: 0,
    currency: 'USD',
    historyDays: 30,
    features: [
      '30 days of history',
      'All editors and machines',
      'Live dashboard and reports',
      'Profile and leaderboard',
    ],
    limitations: ['Older history is kept, but not shown'],
  },
  {
    id: 'basic',
    name: 'Basic',
    price: 500,
    currency: 'USD',
    historyDays: 365,
    features: ['1 year of history', 'Everything in Free'],
    limitations: ['No custom date ranges or advanced analytics'],
  },
  {
    id: 'pro',
    name: 'Pro',
    price: 1000,
    currency: 'USD',
    historyDays: null,
    features: [
      'Unlimited history',
      'Custom date ranges',
      'Advanced analytics: filters, and weekday by hour',
      'Everything in Basic',
    ],
    limitations: [],
  },
  {
    id: 'enterprise',
    name: 'Enterprise',
    price: 2500,
    currency: 'USD',
    historyDays: null,
    features: ['Unlimited history', 'Everything in Pro'],
    limitations: ['Adds nothing to Pro yet'],
  },
]

/** `$5`, with cents only if there are any. */
export function priceOf({ price, currency }: Plan): string {
  const options = { style: 'currency', currency, trailingZeroDisplay: 'stripIfInteger' } as const
  return new Intl.NumberFormat('en', options).format(price / 100)
}
