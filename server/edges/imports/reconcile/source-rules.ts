import { IDLE_TIMEOUT_MINUTES } from '../../../../src/shared/limits'
import type { Outcome } from '../outcome'
import { type GapRule, MARKS } from './gaps'
import type { SourceHistory } from './source-history'

export interface SourceRule extends GapRule {
  /** The marks of heartbeats that it leaves off the timeline. */
  skipped: number
}

/** Hackatime's rule, and that of a Wakapi in its old setting: no gap counts for more than 2 minutes. */
const CAPPED = { timeoutMinutes: 2, paddingMinutes: 2 }
const WAKAPI_TIMEOUT_MINUTES = 10
/** Wakapi's settings allow these. */
const TIMEOUTS = Array.from({ length: 60 }, (_, index) => index + 1)

/** The rules that a source may have counted by, given what it tells. The first is the usual one. */
export function possibleRules(
  { source, sourceRules }: Pick<Outcome, 'source' | 'sourceRules'>,
  { isWakapi, marks }: Pick<SourceHistory, 'isWakapi' | 'marks'>,
): [SourceRule, ...SourceRule[]] {
  const told = sourceRules.idleTimeoutMinutes
  const usual = told ?? (isWakapi ? WAKAPI_TIMEOUT_MINUTES : IDLE_TIMEOUT_MINUTES.default)
  const timeouts = [usual, ...(told ? [] : TIMEOUTS)].map(timeoutMinutes => ({ timeoutMinutes }))
  let rules: Partial<SourceRule>[] = told ? timeouts : [...timeouts, CAPPED]
  const vary = (...choices: Partial<SourceRule>[]): void => {
    rules = choices.flatMap(choice => rules.map(rule => ({ ...rule, ...choice })))
  }

  if (source === 'hackatime') rules = [CAPPED]
  else if (isWakapi) {
    // It drops a gap across the midnight of its server, which mostly runs in UTC or in the user's zone.
    // Until its nightly job has run, it measures each of the user's days apart, and so drops both.
    vary({ midnights: ['utc'] }, { midnights: ['local'] }, { midnights: ['utc', 'local'] })
    if (marks & MARKS.noProject) vary({}, { unpaid: MARKS.erased | MARKS.noProject })
  } else if (source === 'server' && marks & MARKS.agent) vary({}, { skipped: MARKS.agent })

  const [first, ...others] = rules
  const complete = (rule?: Partial<SourceRule>): SourceRule => ({
    timeoutMinutes: usual,
    skipped: 0,
    unpaid: MARKS.erased,
    ...rule,
  })
  return [complete(first), ...others.map(complete)]
}
