import type { Feature } from '../../feature'
import type { Db } from '../../platform/db/schema'
import type { Evidence } from '../rule/credits'
import type { Span, StretchChange } from '../rule/sessions'
import type { Difference } from './remeasure'
import type { OpenTimeline } from './timeline'

/**
 * A figure that `stint verify` compares. `subject` is reported on a mismatch, and `detail` completes the key.
 */
export type Figure = [subject: string, detail: string, amount: number]

/** Totals that a feature derives from heartbeats and corrections under rules of its own. */
export interface Projection {
  /** Runs in the transaction of each change. `change` is the difference as the user's own rules measure it. */
  update(open: OpenTimeline, difference: Difference, change: StretchChange): Promise<void>
  /** Rebuilds one page of totals from `fromMs`. Returns where the next page starts, or null at the end. */
  rebuildPage(open: OpenTimeline, fromMs: number): Promise<number | null>
  /** What a span of history should contribute. */
  expected(span: Span, evidence: Evidence): Figure[]
  stored(tx: Db, userId: number): Promise<Figure[]>
}

export function projectionsOf(features: Feature[]): Projection[] {
  return features.filter(feature => feature.projections).flatMap(({ projections = [] }) => projections)
}
