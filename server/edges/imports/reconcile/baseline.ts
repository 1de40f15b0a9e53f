import type { DifferenceReason, Reconciliation } from '../../../../src/shared/api/imports'
import { groupBy } from '../../../../src/shared/group-by'
import { sumOf } from '../../../../src/shared/sum'
import { MINUTE_MS, SECOND_MS, startOfMonth } from '../../../../src/shared/time'
import { inPages, PAGE_BUDGET_MS } from '../../../platform/tasks/paging'
import { localDay } from '../../../time/rule/zone'
import type { Outcome } from '../outcome'
import { Gaps, MARKS, monthOf } from './gaps'
import type { SourceHistory } from './source-history'
import { possibleRules, type SourceRule } from './source-rules'

/** Signed milliseconds that lead from the source's total towards Stint's. */
export type Steps = [DifferenceReason, number][]

/** A month, or all months, for which the source has one total. */
interface Told {
  months: string[]
  sourceMs: number
  /** The part of it on days that could not be fetched. */
  missingMs: number
}

export interface Period extends Told {
  /** They end at what Stint's rule makes of the imported heartbeats, under the source's settings. */
  steps: Steps
  /** The most that the source's whole seconds add up to. */
  slackMs: number
}

/** The source's side of a reconciliation. It is stored, so that the comparison can be made again. */
export interface Baseline {
  sourceTotals: Reconciliation['sourceTotals']
  timezone: string
  /** Null if no reasons can be given. */
  rule: SourceRule | null
  isTimeoutInferred: boolean
  months: string[]
  periods: Period[]
}

/** Each end of a session can lose a second, and so can each of the totals that Wakapi adds up. */
const SLACK_PER_SESSION_MS = 3 * SECOND_MS

export async function makeBaseline(
  history: SourceHistory,
  outcome: Pick<Outcome, 'source' | 'sourceRules'>,
  ownZone: string,
): Promise<Baseline> {
  const timezone = outcome.sourceRules.timezone ?? ownZone
  const months = monthsOf(history, timezone)
  const { sourceTotals, told } = totalsOf(history, months)
  const baseline = { sourceTotals, timezone, months, rule: null, isTimeoutInferred: false }
  if (told.length === 0 || !history.isWhole)
    return { ...baseline, periods: told.map(each => ({ ...each, steps: [], slackMs: 0 })) }

  const rules = possibleRules(outcome, history)
  const recount = await Recount.of(history, timezone, rules)
  const fitted = await bestFit(recount, rules, told)
  const rule = fitted ?? rules[0]
  const isInferable = rules.some(({ timeoutMinutes }) => timeoutMinutes !== rule.timeoutMinutes)
  const periods = told.map(each => recount.explain(rule, each))
  return { ...baseline, rule, isTimeoutInferred: fitted !== undefined && isInferable, periods }
}

/** Every month from the source's first activity to its last. */
function monthsOf({ firstMs, lastMs, dayTotals }: SourceHistory, timezone: string): string[] {
  const days = [
    ...[firstMs, lastMs].filter(Number.isFinite).map(ms => localDay({ timezone }, ms)),
    ...[...dayTotals].filter(([, ms]) => ms > 0).map(([day]) => day),
  ].sort((a, b) => a - b)
  const months: string[] = []
  const last = days.at(-1) ?? -1
  for (let day = startOfMonth(days[0] ?? 0); day <= last; day = startOfMonth(day + 31))
    months.push(monthOf(day))
  return months
}

function totalsOf(
  history: SourceHistory,
  months: string[],
): Pick<Baseline, 'sourceTotals'> & { told: Told[] } {
  const daysByMonth = groupBy([...history.dayTotals.keys()], monthOf)
  const told = months.flatMap(month => {
    const days = daysByMonth.get(month)
    if (!days) return []
    const missingMs = history.totalOf(days.filter(day => history.missingDays.has(day)))
    return { months: [month], sourceMs: history.totalOf(days), missingMs }
  })
  if (told.length > 0) return { sourceTotals: 'monthly', told }
  if (history.overallMs !== undefined)
    return { sourceTotals: 'overall', told: [{ months, sourceMs: history.overallMs, missingMs: 0 }] }
  return { sourceTotals: history.areTotalsUnavailable ? 'unavailable' : 'none', told }
}

/** The rule that gives the source's totals most often, if it does so for at least half of those with time. */
async function bestFit(recount: Recount, rules: SourceRule[], told: Told[]): Promise<SourceRule | undefined> {
  const active = told.filter(({ sourceMs }) => sourceMs > 0)
  let best = {
    rule: undefined as SourceRule | undefined,
    fits: Math.max(active.length / 2, 1),
    errorMs: Infinity,
  }
  for await (const rule of inPages(rules, PAGE_BUDGET_MS)) {
    const fitting = active.map(each => recount.compare(rule, each)).filter(each => each.isRounding)
    const errorMs = sumOf(fitting, each => each.errorMs)
    if (fitting.length > best.fits || (fitting.length === best.fits && errorMs < best.errorMs))
      best = { rule, fits: fitting.length, errorMs }
  }
  return best.rule
}

/** The imported heartbeats, measured as the source would. */
class Recount {
  private constructor(
    private readonly history: SourceHistory,
    private readonly bySkipped: Map<number, Gaps>,
  ) {}

  static async of(history: SourceHistory, timezone: string, rules: SourceRule[]): Promise<Recount> {
    const masks = rules.flatMap(({ skipped }) => [skipped, skipped | MARKS.rejected])
    const distinct = new Set(masks.map(mask => mask & history.marks))
    const bySkipped = new Map([...distinct].map(mask => [mask, new Gaps({ timezone }, mask)]))
    await history.replay([...bySkipped.values()])
    return new Recount(history, bySkipped)
  }

  /** How far a rule is from the source's total, and whether whole seconds account for that. */
  compare(
    rule: SourceRule,
    { months, sourceMs, missingMs }: Told,
  ): { differenceMs: number; errorMs: number; slackMs: number; isRounding: boolean } {
    const gaps = this.#gaps(rule.skipped)
    const differenceMs = gaps.measure(months, rule) - (sourceMs - missingMs)
    // Cut to whole seconds, a gap just under the timeout reaches it, and is lost whole.
    const lostMs = (rule.timeoutMinutes - (rule.paddingMinutes ?? 0)) * MINUTE_MS
    const atTimeout =
      this.history.hasWholeSeconds && lostMs ? gaps.countExact(months, rule.timeoutMinutes) : 0
    const lostGaps = atTimeout && Math.min(Math.max(Math.round(-differenceMs / lostMs), 0), atTimeout)
    // Each lost gap adds a millisecond, so that a rule which needs none wins a tie.
    const errorMs = Math.abs(differenceMs + lostGaps * lostMs) + lostGaps
    const slackMs = (gaps.countBreaks(months, rule.timeoutMinutes) + 1) * SLACK_PER_SESSION_MS
    return { differenceMs, errorMs, slackMs, isRounding: errorMs <= slackMs }
  }

  /** Takes the source's peculiarities away one by one. */
  explain(rule: SourceRule, told: Told): Period {
    const { differenceMs, slackMs, isRounding } = this.compare(rule, told)
    const { timeoutMinutes, midnights, unpaid } = rule
    const [all, kept] = [this.#gaps(rule.skipped), this.#gaps(rule.skipped | MARKS.rejected)]
    const steps = stepsFrom(all.measure(told.months, rule), [
      ['padding', all.measure(told.months, { timeoutMinutes, midnights, unpaid })],
      ['midnight', all.measure(told.months, { timeoutMinutes, unpaid })],
      ['noProject', all.measure(told.months, { timeoutMinutes, unpaid: MARKS.erased })],
      ['erased', all.measure(told.months, { timeoutMinutes })],
      ['rejected', kept.measure(told.months, { timeoutMinutes })],
    ])
    steps.push(['missingDays', -told.missingMs], [isRounding ? 'rounding' : 'unexplained', differenceMs])
    return { ...told, slackMs, steps: steps.filter(([, ms]) => ms !== 0) }
  }

  #gaps(skipped: number): Gaps {
    return this.bySkipped.get(skipped & this.history.marks) as Gaps
  }
}

/** Turns the total after each change into what that change adds. */
export function stepsFrom(startMs: number, totals: Steps): Steps {
  return totals.map(([reason, ms], index) => [reason, ms - (totals[index - 1]?.[1] ?? startMs)])
}
