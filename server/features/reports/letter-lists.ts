/** The parts of a mailed report that other features fill. Each has no rows for a user who does not use its feature. */
import type { GoalResult, GoalTerms } from '../../../src/shared/api/goals'
import { budgetMs, markReached } from '../../../src/shared/budgets'
import type { Locale } from '../../../src/shared/choices'
import type { Formats } from '../../../src/shared/formats'
import { formatTarget } from '../../../src/shared/goals'
import { centsOf, COST_CURRENCY, formatMoney } from '../../../src/shared/money'
import { readAllowance } from '../../core/allowance/allowance'
import type { Viewer } from '../../core/stats/owner-read'
import type { DayRange } from '../../core/stats/range'
import { ApiError } from '../../platform/http/errors'
import type { BarList } from '../../platform/mail/letter'
import type { Services } from '../../services'
import { localDay } from '../../time/rule/zone'
import { readAgentRows, sumRows } from '../agents/rows'
import { readUnbilled } from '../balances/unbilled'
import { readAssignments } from '../customers/assignments'
import { listCustomers } from '../customers/rows'
import { budgetRange, createCustomerTime } from '../customers/time'
import { evaluateGoal, periodOf } from '../goals/evaluate'
import { listGoalRows } from '../goals/rows'
import { addDays, startTally, type Tally } from '../goals/tally'
import { runBillingWork } from '../invoices/drafts'
import type { REPORT_MESSAGES } from './messages'

export interface Wording {
  t: ReturnType<typeof REPORT_MESSAGES.in>
  formats: Formats
  locale: Locale
}

/** No goal's period is longer. */
const MONTH_DAYS = 31

/** Each goal's periods that ended in the range, or else how far its open one had come. */
export async function goalList(
  { tx, timeline }: Viewer,
  range: DayRange,
  wording: Wording,
): Promise<BarList> {
  const { userId, active, weekStart } = timeline
  const tallies: Tally[] = []
  for (const row of await listGoalRows(tx, userId)) tallies.push(await startTally(tx, row))
  await addDays(tx, userId, tallies, { start: range.start - MONTH_DAYS, end: range.end })

  const rows = tallies.flatMap(({ row, terms, times }) => {
    const createdOn = localDay(active, row.created_ms)
    if (createdOn > range.end) return []
    const shownFrom = periodOf(terms.period, range.start, weekStart).start
    const { earlier, current } = evaluateGoal(terms, times, {
      createdOn,
      shownFrom,
      today: range.end + 1,
      weekStart,
    })
    const judged = earlier.filter(({ status }) => status === 'met' || status === 'missed')
    if (earlier.length > 0 && judged.length === 0) return []
    return { label: nameGoal(terms, wording), value: describeResults(judged, current, terms, wording) }
  })
  return { title: wording.t('goals'), rows }
}

function nameGoal(terms: GoalTerms, { t, formats }: Wording): string {
  const title = t(terms.kind, { time: formatTarget(formats, terms.target), period: t(terms.period) })
  const scope = [terms.customer, terms.label, terms.project, terms.language].filter(Boolean).join(' · ')
  return scope ? `${title} (${scope})` : title
}

function describeResults(
  judged: GoalResult[],
  current: GoalResult,
  { period }: GoalTerms,
  { t, formats }: Wording,
): string {
  const [first] = judged
  if (!first) return t('soFar', { time: formats.duration(current.duration) })
  if (judged.length === 1 && period !== 'day')
    return t(first.status === 'met' ? 'met' : 'missed', { time: formats.duration(first.duration) })
  return t('metOf', { met: judged.filter(({ status }) => status === 'met').length, count: judged.length })
}

export async function agentList(
  { tx, timeline, nowMs }: Viewer,
  range: DayRange,
  { t, formats, locale }: Wording,
): Promise<BarList> {
  const usage = sumRows(await readAgentRows({ tx, timeline, filters: {} }, range, nowMs))
  const tokens = usage.inputTokens + usage.cachedInputTokens + usage.outputTokens
  const rows = [
    { label: t('agentTime'), value: formats.duration(usage.duration) },
    { label: t('tokens'), value: formats.shortNumber(tokens) },
  ]
  if (usage.costMicros !== null) {
    const notes = [
      usage.unpricedTokens > 0 && t('withoutUnpriced'),
      usage.subscriptionCostMicros > 0 && t('withSubscription'),
    ].filter(Boolean)
    rows.push({
      label: notes.length > 0 ? `${t('cost')} (${notes.join('; ')})` : t('cost'),
      value: formatMoney(centsOf(usage.costMicros), COST_CURRENCY, locale),
    })
  }
  return { title: t('agents'), rows: usage.sessions > 0 ? rows : [] }
}

/** The budgets that were near their end, or past it, on the range's last day. */
export async function budgetList(
  { tx, timeline }: Viewer,
  { end }: DayRange,
  { t, formats }: Wording,
): Promise<BarList> {
  const timeOf = createCustomerTime(tx, timeline, await readAssignments(tx, timeline.userId))
  const rows: BarList['rows'] = []
  for (const { id, name, budget } of await listCustomers(tx, timeline.userId)) {
    if (!budget) continue
    const usedMs = await timeOf(id, { start: budgetRange(budget, end).start, end })
    const times = { used: formats.duration(usedMs), budget: formatTarget(formats, budgetMs(budget)) }
    if (markReached(budget, usedMs)) rows.push({ label: name, value: t('used', times) })
  }
  return { title: t('budgets'), rows }
}

/** What a draft for each customer would bill at send time. Call this outside any transaction. */
export async function unbilledList(
  services: Services,
  userId: number,
  { t, locale }: Wording,
): Promise<BarList> {
  const { invoices: mayBill } = await readAllowance(services.db, userId, services.clock.now())
  const rows: BarList['rows'] = []
  for (const { id, name } of mayBill ? await listCustomers(services.db, userId) : []) {
    // One customer whose draft cannot be measured must not hold back the whole report.
    const unbilled = await runBillingWork(services, userId, () => readUnbilled(services, userId, id)).catch(
      (error: unknown) => {
        if (!(error instanceof ApiError)) throw error
      },
    )
    if (unbilled?.subtotal)
      rows.push({ label: name, value: formatMoney(unbilled.subtotal, unbilled.currency, locale) })
  }
  return { title: t('unbilled'), rows }
}
