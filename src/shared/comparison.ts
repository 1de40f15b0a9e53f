import type { Stats, Summary } from './api/stats'

/** What a screen sets its figures against. A period that is under way is compared up to this time of day. */
export function comparedSummary({ previousByNow, previousSummary }: Stats): Summary | null {
  return previousByNow?.summary ?? previousSummary
}

/** A tenfold rise mostly means that the history had only just begun, so its size says nothing. */
export function isFromAlmostNothing(value: number, previous: number): boolean {
  return value >= 10 * previous
}
