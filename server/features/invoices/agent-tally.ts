import type { AgentDay, AgentSheet } from '../../../src/shared/api/invoice-agents'
import { sumOf } from '../../../src/shared/sum'
import { type Day, dayToDate, SECOND_MS } from '../../../src/shared/time'
import { billsWork } from '../../../src/shared/timesheets'
import type { Calendar } from '../../../src/shared/timezone'
import type { Interval } from '../../time/rule/corrections'
import { localDay, localHour } from '../../time/rule/zone'
import type { AgentPiece } from '../../time/timeline/pieces'
import { type Estimator, tokenCount, type Tokens } from '../agents/prices'

/** The tokens of one row of agent totals. */
interface Use extends Tokens {
  model: string
  isSubscription: boolean
}

/** Work that a void invoice billed on time is `reissued`, and keeps its day from being marked as late. */
export type Timing = 'onTime' | 'late' | 'reissued'

interface DayTally {
  timings: Set<Timing>
  ms: number
  unpricedTokens: number
  uses: Map<string, Use>
}

/** Sums one project's unbilled agent work by day. */
export class AgentTally {
  readonly #days = new Map<Day, DayTally>()

  constructor(
    private readonly project: string,
    private readonly calendar: Calendar,
  ) {}

  addTime(part: Interval, timing: Timing): void {
    for (let { startMs } = part; startMs < part.endMs;) {
      const hour = localHour(this.calendar, startMs)
      const endMs = Math.min(hour.endMs, part.endMs)
      const day = this.#day(hour.day)
      day.ms += endMs - startMs
      day.timings.add(timing)
      startMs = endMs
    }
  }

  /** Groups tokens as the agent totals do, so that the cost is rounded as the Agents screen rounds it. */
  addTokens(piece: AgentPiece, pricing: Omit<Use, keyof Tokens>, timing: Timing): void {
    const { sessionHash, userAgent, machine, languageKey, names, usage } = piece
    const day = this.#day(localDay(this.calendar, piece.startMs))
    const key = JSON.stringify([sessionHash, userAgent, machine, names.branch, languageKey, names.category])
    const use = day.uses.get(key) ?? { ...pricing, inputTokens: 0, cachedInputTokens: 0, outputTokens: 0 }
    use.inputTokens += usage.inputTokens
    use.cachedInputTokens += usage.cachedInputTokens
    use.outputTokens += usage.outputTokens
    day.uses.set(key, use)
    day.timings.add(timing)
  }

  addUnpriced({ startMs, usage }: AgentPiece): void {
    this.#day(localDay(this.calendar, startMs)).unpricedTokens += tokenCount(usage)
  }

  /** A day outside the dates is left off if it bills nothing, or its unpriced tokens would be on every invoice. */
  toSheet(estimate: Estimator, { start, end }: { start: string; end: string }): AgentSheet {
    const costOf = (uses: Use[]): number => sumOf(uses, use => Math.round(estimate(use.model, use) ?? 0))
    const days = [...this.#days]
      .sort(([a], [b]) => a - b)
      .map(([day, { timings, ms, unpricedTokens, ...tally }]): AgentDay => {
        const uses = [...tally.uses.values()]
        return {
          date: dayToDate(day),
          isLate: timings.has('late') && !timings.has('reissued'),
          duration: Math.round(ms / SECOND_MS) * SECOND_MS,
          tokens: sumOf(uses, tokenCount),
          costMicros: costOf(uses),
          subscriptionCostMicros: costOf(uses.filter(use => use.isSubscription)),
          unpricedTokens,
        }
      })
      .filter(day => billsWork(day) || (day.unpricedTokens > 0 && start <= day.date && day.date <= end))
    return { project: this.project, days }
  }

  #day(day: Day): DayTally {
    const tally = this.#days.get(day) ?? { timings: new Set(), ms: 0, unpricedTokens: 0, uses: new Map() }
    this.#days.set(day, tally)
    return tally
  }
}
