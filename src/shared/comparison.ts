import type { Stats, Summary } from './api/stats'

/** What a screen sets its figures against. A period that is under way is compared up to this time of day. */
export function comparedSummary({ previousByNow, previousSummary }: Stats): Summary | null {
  return previousByNow?.summary ?? previousSummary
}

/** A rise from next to nothing, such as the first days of a history, makes a percentage that says nothing. */
export function isBeyondPercent(value: number, previous: number): boolean {
  return value >= 10 * previous
}
