import { CORRECTION_DAYS_MAX, CORRECTIONS_MAX } from '../../../src/shared/correction-limits'
import { DAY_MS, MINUTE_MS } from '../../../src/shared/time'
import { ApiError, limitReached } from '../../platform/http/errors'
import { PLACEHOLDERS } from '../../time/rule/context'
import type { Interval } from '../../time/rule/corrections'
import { hashSession } from '../../time/rule/heartbeat'
import { finalKey, type Merges } from '../../time/rule/merges'
import { projectKey } from '../../time/rule/names'
import { findSessionBounds } from '../../time/timeline/agent-sessions'
import type { OpenTimeline } from '../../time/timeline/timeline'

/** A browser's "now" can be a little ahead of the server's. */
const CLOCK_SKEW_MS = MINUTE_MS

/**
 * Each cause has its own code, so that the app can translate it. Messages must not name a project, because
 * import reports keep them after the project is erased.
 */
export function refusal(code: string, field: string, message: string): ApiError {
  return new ApiError(400, code, message, { field })
}

export function readInterval({ start, end }: { start: string; end: string }, nowMs: number): Interval {
  const [startMs, endMs] = [Date.parse(start), Date.parse(end)]
  if (startMs < 0) throw refusal('before_1970', 'start', 'Start must not be before 1970')
  if (endMs <= startMs) throw refusal('interval_empty', 'end', 'End must be after start')
  if (startMs > nowMs) throw refusal('in_future', 'start', 'Start must not be in the future')
  if (endMs > nowMs + CLOCK_SKEW_MS) throw refusal('in_future', 'end', 'End must not be in the future')
  if (endMs - startMs > CORRECTION_DAYS_MAX * DAY_MS) {
    throw refusal('interval_too_long', 'end', `End must be at most ${CORRECTION_DAYS_MAX} days after start`)
  }
  return { startMs, endMs }
}

export function assertRoomFor(count: number, max = CORRECTIONS_MAX): void {
  if (count <= max) return
  const limit = max.toLocaleString('en')
  throw limitReached(`An account can hold ${limit} corrections. Undo one first`)
}

export function assertIsName(field: string, name: string): void {
  if (name === PLACEHOLDERS.project)
    throw refusal('reserved_name', field, `${name} is a plugin's placeholder, not a name`)
}

export function assertCanMerge(merges: Merges, from: string, into: string): void {
  assertIsName('from', from)
  assertIsName('into', into)
  const [fromKey, intoKey] = [projectKey(from), projectKey(into)]
  if (fromKey === intoKey) {
    throw refusal(
      'merge_into_itself',
      'into',
      'A project cannot be merged into itself. Names match whatever their case',
    )
  }
  if (merges.has(fromKey)) {
    throw refusal(
      'already_merged',
      'from',
      'This project is already merged into another. Undo that merge first',
    )
  }
  if (finalKey(merges, intoKey) === fromKey) {
    throw refusal(
      'merge_circle',
      'into',
      'That project is already merged into this one, so this would make a circle. Undo that merge instead',
    )
  }
}

export async function assertIsAgentSession({ tx, timeline }: OpenTimeline, session: string): Promise<void> {
  if (!(await findSessionBounds(tx, timeline.userId, hashSession(session))))
    throw refusal('unknown_agent_session', 'agentSession', 'No heartbeat of yours has this `ai_session`')
}
