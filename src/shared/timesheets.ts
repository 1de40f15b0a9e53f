import type { Timesheet } from './api/invoices'
import { sumOf } from './sum'

export function timeOf({ days }: Timesheet, kind: 'tracked' | 'billed'): number {
  return sumOf(days, day => day[kind])
}
