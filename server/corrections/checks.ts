import {
  CORRECTION_DAYS_MAX,
  CORRECTION_HEARTBEATS_MAX,
  CORRECTIONS_MAX,
} from '../../src/shared/correction-limits'
import { DAY_MS, MINUTE_MS } from '../../src/shared/time'
import { ApiError, invalidInput } from '../http/errors'
import { PLACEHOLDERS } from '../time-rule/context'
import type { Interval } from '../time-rule/corrections'
import { finalKey, type Merges } from '../time-rule/merges'
import { projectKey } from '../time-rule/names'
import { timeAhead } from '../timeline/heartbeat-rows'
import type { OpenTimeline } from '../timeline/timeline'

/** A browser's "now" can be a little ahead of the server's. */
const CLOCK_SKEW_MS = MINUTE_MS

export function readInterval({ start, end }: { start: string; end: string }, nowMs: number): Interval {
  const [startMs, endMs] = [Date.parse(start), Date.parse(end)]
  if (startMs < 0) throw invalidInput('start', 'Start must not be before 1970')
  if (endMs <= startMs) throw invalidInput('end', 'End must be after start')
  if (startMs > nowMs) throw invalidInput('start', 'Start must not be in the future')
  if (endMs > nowMs + CLOCK_SKEW_MS) throw invalidInput('end', 'End must not be in the future')
  if (endMs - startMs > CORRECTION_DAYS_MAX * DAY_MS) {
    throw invalidInput('end', `End must be at most ${CORRECTION_DAYS_MAX} days after start`)
  }
  return { startMs, endMs }
}

export async function assertSmallEnough(
  { tx, timeline }: OpenTimeline,
  { startMs, endMs }: Interval,
): Promise<void> {
  const reachMs = await timeAhead(tx, timeline.userId, startMs - 1, CORRECTION_HEARTBEATS_MAX + 1)
  if (reachMs === undefined || reachMs >= endMs) return
  const limit = CORRECTION_HEARTBEATS_MAX.toLocaleString('en')
  throw invalidInput('end', `The interval holds more than ${limit} heartbeats. Take it in parts`)
}

export function assertRoomFor(count: number): void {
  if (count <= CORRECTIONS_MAX) return
  const limit = CORRECTIONS_MAX.toLocaleString('en')
  throw new ApiError(409, 'limit_reached', `An account can hold ${limit} corrections. Undo one first`)
}

export function assertIsName(field: string, name: string): void {
  if (name === PLACEHOLDERS.project)
    throw invalidInput(field, `${name} is a plugin's placeholder, not a name`)
}

export function assertCanMerge(merges: Merges, from: string, into: string): void {
  assertIsName('from', from)
  assertIsName('into', into)
  const [fromKey, intoKey] = [projectKey(from), projectKey(into)]
  if (fromKey === intoKey) {
    throw invalidInput('into', 'A project cannot be merged into itself. Names match whatever their case')
  }
  if (merges.has(fromKey)) {
    throw invalidInput('from', `${from} is already merged into another project. Undo that merge first`)
  }
  if (finalKey(merges, intoKey) === fromKey) {
    throw invalidInput(
      'into',
      `${into} is already merged into ${from}, so this would make a circle. Undo that merge instead`,
    )
  }
}
