import type { Generated } from 'kysely'
import type { BillingStatus } from '../../src/shared/api/plans'
import type { Flag } from '../db/schema'

/** An account with no row is still on the plan that it started with. */
export interface PlanStatesTable {
  user_id: number
  /** Its plan was chosen, or its trial's end has been carried out: the clock changes it no more. */
  is_settled: Generated<Flag>
  /** It has been told that its trial will end. */
  is_warned: Generated<Flag>
}

/** An account's standing at Stripe, as last read from there. */
export interface BillingAccountsTable {
  user_id: number
  customer_id: string | null
  /** Null unless a subscription is running or waiting for a payment. */
  subscription_id: string | null
  status: BillingStatus | null
  period_end_ms: number | null
  /** It was told, at Stripe, not to renew. */
  is_ending: Generated<Flag>
  /** The free first days are given once. */
  has_subscribed: Generated<Flag>
  /** Who is talking to Stripe about this account, and for how long at most. */
  turn: string | null
  turn_until_ms: Generated<number>
}

export interface PlanTables {
  plan_states: PlanStatesTable
  billing_accounts: BillingAccountsTable
}
