import type { AgentDay, AgentSheet, AgentWork } from './api/invoice-agents'
import type { Timesheet } from './api/invoice-figures'
import type { Invoice } from './api/invoices'
import { sumOf } from './sum'

export function timeOf({ days }: Timesheet, kind: 'tracked' | 'billed'): number {
  return sumOf(days, day => day[kind])
}

export function agentTotal(
  { days }: Pick<AgentSheet, 'days'>,
  figure: Exclude<keyof AgentDay, 'date' | 'isLate'>,
): number {
  return sumOf(days, day => day[figure])
}

export function billsWork({ duration, tokens }: AgentWork): boolean {
  return duration > 0 || tokens > 0
}

/** Time that comes to 0.00 h is not printed as a line, and tokens without a price are not billed. */
export function hasNothingToBill({ items, extraItems, agentSheets = [] }: Invoice): boolean {
  const hasHours = items.some(({ quantity, agents }) => quantity > 0 && agents?.kind !== 'cost')
  return !hasHours && extraItems.length === 0 && agentSheets.every(sheet => agentTotal(sheet, 'tokens') === 0)
}
