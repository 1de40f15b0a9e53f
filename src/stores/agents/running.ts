import { atom, computed, onMount } from 'nanostores'
import type { AgentSession } from '../../shared/api/agents'
import { SECOND_MS } from '../../shared/time'
import { valueOf } from '../core/remote'
import { $agentStatus } from './status'

export interface RunningAgent extends AgentSession {
  /** Since its last heartbeat. */
  quietMs: number
}

const $nowMs = atom(0)
onMount($nowMs, () => {
  $nowMs.set(Date.now())
  const timer = setInterval(() => $nowMs.set(Date.now()), SECOND_MS)
  return () => clearInterval(timer)
})

/** No event says that a session timed out, so the clock drops it. Sorting by start keeps the rows in place. */
export const $runningAgents = computed([$agentStatus, $nowMs], (state, nowMs): RunningAgent[] =>
  (valueOf(state)?.running ?? [])
    .filter(({ runningUntil }) => Date.parse(runningUntil) > nowMs)
    .map(session => ({ ...session, quietMs: Math.max(nowMs - Date.parse(session.end), 0) }))
    .sort((a, b) => Date.parse(a.start) - Date.parse(b.start) || (a.id < b.id ? -1 : 1)),
)

export const $runningCount = computed($runningAgents, running => running.length)
