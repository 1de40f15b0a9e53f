import { updateLeaderboardTotals } from '../leaderboard/totals'
import { changeInDayTotals, type DayTotal } from '../time-rule/day-totals'
import { fillTimeline, type Heartbeat, identityKey } from '../time-rule/heartbeat'
import { measure } from '../time-rule/measure'
import type { Span } from '../time-rule/sessions'
import { deleteHeartbeats, loadStretch, saveHeartbeats } from './heartbeat-rows'
import { updateSessions } from './session-rows'
import { type Generation, type OpenTimeline, timeoutMs } from './timeline'
import { addToDayTotals } from './total-rows'

/** Heartbeats in a page of long work: few enough that other users, who wait for it on SQLite, do not notice. */
export const PAGE_SIZE = 1000

/** A run of neighbouring heartbeats, as it was and as it is. Either may reach further than the other. */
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
  /** The heartbeats of `before` that are gone, with no copy in their place. */
  removed: Heartbeat[]
}

/**
 * Adds, replaces or removes heartbeats within a span, and brings all that is derived from them in step by
 * measuring only that stretch, as it was and as it is. `edit` returns the heartbeats that it leaves alone,
 * such as the span's neighbours, as they are.
 */
export async function rewriteStretch(
  open: OpenTimeline,
  span: Span,
  edit: (heartbeats: Heartbeat[]) => Heartbeat[],
): Promise<Rewrite> {
  const { before, after } = await editStretch(open, span, edit)
  const untouched = new Set(before)
  const changed = after.filter(heartbeat => !untouched.has(heartbeat))
  const removed = after.length - changed.length === before.length ? [] : missingFrom(after, before)
  const rewrite = { before, after, changed, removed }
  if (changed.length + removed.length === 0) return { ...rewrite, totals: [], isInPlace: true }

  await deleteHeartbeats(open, removed)
  await saveHeartbeats(open, changed)
  await updateLeaderboardTotals(open, { before, after })
  const { active, rebuild } = open.timeline
  if (rebuild) {
    const isBuilt = ({ timeMs }: Heartbeat): boolean => timeMs <= rebuild.builtUntilMs
    await remeasure(open, rebuild, { before: before.filter(isBuilt), after: after.filter(isBuilt) })
  }
  return { ...rewrite, ...(await remeasure(open, active, { before, after })) }
}

function missingFrom(after: Heartbeat[], before: Heartbeat[]): Heartbeat[] {
  const kept = new Set(after.map(identityKey))
  return before.filter(heartbeat => !kept.has(identityKey(heartbeat)))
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
  const edges = [stretch.before, stretch.after].flatMap(run => [...run.slice(0, 1), ...run.slice(-1)])
  const times = edges.map(heartbeat => heartbeat.timeMs)
  if (times.length === 0) return { totals: [], isInPlace: true }

  const before = measure(stretch.before, timeoutMs(generation))
  const after = measure(stretch.after, timeoutMs(generation))
  await updateSessions(open, generation, {
    stretch: { startMs: Math.min(...times), endMs: Math.max(...times) },
    before,
    after,
  })
  const totals = changeInDayTotals(before, after, generation.timezone)
  return { totals, isInPlace: await addToDayTotals(open, generation.number, totals) }
}
