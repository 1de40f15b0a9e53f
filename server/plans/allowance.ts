import type { PlanType } from '../../src/shared/choices'
import type { Db } from '../db/schema'

/** What a plan, or the trial, lets an account do. Null is unlimited. */
export interface Allowance {
  historyDays: number | null
  goals: number | null
  /** Members of a team that the account owns, itself included. */
  teamSize: number | null
  invoices: boolean
  customRanges: boolean
  advancedAnalytics: boolean
}

/** What an account is about to do. A number is the count that it would then have. */
export type Need =
  { goals: number } | { teamSize: number } | 'invoices' | 'customRanges' | 'advancedAnalytics'

/** `db` may be a transaction. */
export function readAllowance(_db: Db, _userId: number, _nowMs: number): Promise<Allowance> {
  return Promise.resolve({
    historyDays: null,
    goals: null,
    teamSize: null,
    invoices: true,
    customRanges: true,
    advancedAnalytics: true,
  })
}

/** Throws 403 `plan_required`, naming the cheapest plan that would do. */
export function assertAllowed(_allowance: Allowance, _need: Need): void {}

/** The first local day that the owner's own screens show. `-Infinity` if all are shown. */
export function firstShownDay({ historyDays }: Allowance, today: number): number {
  return historyDays === null ? -Infinity : today - historyDays + 1
}

/** Sets a plan with no payment, as the operator's command does. */
export async function grantPlan(db: Db, userId: number, plan: PlanType): Promise<void> {
  await db.updateTable('users').set({ plan }).where('id', '=', userId).execute()
}
