import type { Import } from '../../../src/shared/api/imports'
import type { Adjustment } from '../../features/heartbeats/field-reader'

/** An import's result so far. */
export type Outcome = Pick<
  Import,
  | 'source'
  | 'encoding'
  | 'progress'
  | 'stored'
  | 'duplicates'
  | 'rejected'
  | 'reasons'
  | 'adjustments'
  | 'sourceRules'
  | 'keptPrivate'
  | 'adopted'
  | 'searchedFrom'
>

const MAX_REASONS = 20
const MAX_TEXT_LENGTH = 500
const OTHER_REASONS = 'Other reasons'

export function emptyOutcome(): Outcome {
  return {
    source: null,
    encoding: null,
    progress: 0,
    stored: 0,
    duplicates: 0,
    rejected: 0,
    reasons: [],
    adjustments: [],
    sourceRules: {},
    keptPrivate: { settings: [], projectCount: 0, projects: [], descriptionCount: 0 },
    adopted: null,
    searchedFrom: null,
  }
}

/** Fields and their faults are few, so the list needs no limit. */
export function countAdjustment({ adjustments }: Outcome, adjustment: Adjustment, place: string): void {
  const { field, outcome } = adjustment
  const reason = `${field} ${adjustment.reason}`
  const known = adjustments.find(entry => entry.reason === reason && entry.outcome === outcome)
  if (known) known.count++
  else adjustments.push({ field, outcome, reason, count: 1, firstPlace: toStorableText(place) })
}

export function countRejection(outcome: Outcome, fullReason: string, place: string): void {
  outcome.rejected++
  const { reasons } = outcome
  const reason = toStorableText(fullReason)
  const known = reasons.find(entry => entry.reason === reason) ?? reasons[MAX_REASONS]
  if (known) known.count++
  else {
    const firstPlace = toStorableText(place)
    reasons.push({ reason: reasons.length < MAX_REASONS ? reason : OTHER_REASONS, count: 1, firstPlace })
  }
}

export function countsInWords({ stored, duplicates, rejected }: Outcome): string {
  const number = (count: number): string => count.toLocaleString('en')
  const repeats = `${number(duplicates)} ${duplicates === 1 ? 'duplicate' : 'duplicates'}`
  return `${number(stored)} stored, ${repeats}, ${number(rejected)} rejected`
}

/** Names and messages can quote a file, which may hold anything. */
export function toStorableText(text: string, maxLength = MAX_TEXT_LENGTH): string {
  return text.slice(0, maxLength).replaceAll('\0', '').toWellFormed()
}
