import { updateLeaderboardTotals } from '../leaderboard/totals'
import { changeInDayTotals, type DayTotal } from '../time-rule/day-totals'
import { fillTimeline, type Heartbeat } from '../time-rule/heartbeat'
import { measure } from '../time-rule/measure'
import type { Span } from '../time-rule/sessions'
import { loadStretch, saveHeartbeats } from './heartbeat-rows'
import { updateSessions } from './session-rows'
import { type Generation, type OpenTimeline, timeoutMs } from './timeline'
import { addToDayTotals } from './total-rows'

/** Heartbeats in a page of long work: few enough that other users, who wait for it on SQLite, do not notice. */
export const PAGE_SIZE = 1000

/** A run of neighbouring heartbeats, as it was and as it is. `after` reaches at least as far as `before`. */
export interface Stretch {
  before: Heartbeat[]
  after: Heartbeat[]
}

export interface TotalsChange {
  totals: DayTotal[]
  /** No row of totals came or went, so no list of names and no count of files changed. */
  isInPlace: boolean
}

export interface Rewrite extends Stretch, TotalsChange {
  /** The heartbeats of `after` that are new or differ. */
  changed: Heartbeat[]
}

/**
 * Adds or replaces heartbeats within a span, and brings all that is derived from them in step by measuring
 * only that stretch, as it was and as it is. `edit` returns the heartbeats that it leaves alone as they are.
 */
export async function rewriteStretch(
  open: OpenTimeline,
  span: Span,
  edit: (heartbeats: Heartbeat[]) => Heartbeat[],
): Promise<Rewrite> {
  const { before, after } = await editStretch(open, span, edit)
  const untouched = new Set(before)
  const changed = after.filter(heartbeat => !untouched.has(heartbeat))
  if (changed.length === 0) return { before, after, changed, totals: [], isInPlace: true }

  await saveHeartbeats(open, changed)
  await updateLeaderboardTotals(open, { before, after })
  const { active, rebuild } = open.timeline
  if (rebuild) {
    const isBuilt = ({ timeMs }: Heartbeat): boolean => timeMs <= rebuild.builtUntilMs
    await remeasure(open, rebuild, { before: before.filter(isBuilt), after: after.filter(isBuilt) })
  }
  return { before, after, changed, ...(await remeasure(open, active, { before, after })) }
}

/** A changed heartbeat can change the placeholders after it, so the stretch grows until it ends unchanged. */
async function editStretch(
  open: OpenTimeline,
  { startMs, endMs }: Span,
  edit: (heartbeats: Heartbeat[]) => Heartbeat[],
): Promise<Stretch> {
  for (;;) {
    const before = await loadStretch(open, { startMs, endMs })
    const after = fillTimeline(edit(before), startMs)
    const last = after.at(-1)
    if (!last || last.timeMs <= endMs || last === before.at(-1)) return { before, after }
    endMs = last.timeMs + (last.timeMs - startMs)
  }
}

/** Changes one generation's totals and sessions by the difference that a stretch makes. */
export async function remeasure(
  open: OpenTimeline,
  generation: Generation,
  stretch: Stretch,
): Promise<TotalsChange> {
  const [first, last] = [stretch.after[0], stretch.after.at(-1)]
  if (!first || !last) return { totals: [], isInPlace: true }

  const before = measure(stretch.before, timeoutMs(generation))
  const after = measure(stretch.after, timeoutMs(generation))
  await updateSessions(open, generation, {
    stretch: { startMs: first.timeMs, endMs: last.timeMs },
    before,
    after,
  })
  const totals = changeInDayTotals(before, after, generation.timezone)
  return { totals, isInPlace: await addToDayTotals(open, generation.number, totals) }
}
