import type { Timesheet } from './api/invoices'

export function sumOf<Item>(items: Item[], valueOf: (item: Item) => number): number {
  return items.reduce((sum, item) => sum + valueOf(item), 0)
}

export function timeOf({ days }: Timesheet, kind: 'tracked' | 'billed'): number {
  return sumOf(days, day => day[kind])
}
