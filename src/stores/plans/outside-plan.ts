import { RequestError } from '../core/api'
import type { Remote } from '../core/remote'

/** Whether a fetch was refused because the plan does not have what it asked for. */
export function isOutsidePlan(state: Remote<unknown>): boolean {
  const error = state.status === 'loading' ? undefined : state.error
  return error instanceof RequestError && error.failure.code === 'plan_required'
}
