import { sql } from 'kysely'
import type { Comparison, DifferenceReason, Reconciliation } from '../../../../src/shared/api/imports'
import { sumOf } from '../../../../src/shared/sum'
import { dateToDay, DAY_MS, toInstant } from '../../../../src/shared/time'
import { type Calendar, calendarOf } from '../../../../src/shared/timezone'
import { firstShownDay, readAllowance } from '../../../core/allowance/allowance'
import type { Db } from '../../../platform/db/schema'
import { selectColumns } from '../../../platform/db/select-columns'
import type { Services } from '../../../services'
import type { Interval } from '../../../time/rule/corrections'
import { addTo } from '../../../time/rule/measure'
import { localDay } from '../../../time/rule/zone'
import { intervalPages } from '../../../time/timeline/heartbeat-pages'
import { ROLES } from '../../../time/timeline/heartbeat-rows'
import { readTimeline, type Timeline, withSnapshot } from '../../../time/timeline/timeline'
import { type Baseline, type Period, type Steps, stepsFrom } from './baseline'
import { Gaps, MARKS, monthOf } from './gaps'

const PAGE_SIZE = 5000

/** Compares a source's totals with the account's as they are now. */
export async function reconcile(
  { db, clock }: Services,
  userId: number,
  baseline: Baseline,
): Promise<Reconciliation> {
  const nowMs = clock.now()
  const timeline = await readTimeline(db, userId)
  const explain = await explainer(db, timeline, baseline)
  const totals = await readMonthTotals(db, userId)
  const totalOf = (months: string[]): number => sumOf(months, month => totals.get(month) ?? 0)

  const compared = baseline.periods.map(period => {
    const stintDuration = totalOf(period.months)
    return {
      months: period.months,
      sourceMs: period.sourceMs,
      stintDuration,
      steps: explain(period, stintDuration),
    }
  })
  const sumUp = (months: string[], parts: typeof compared): Comparison =>
    parts.length === 0
      ? { sourceDuration: null, stintDuration: totalOf(months), reasons: [] }
      : {
          sourceDuration: sumOf(parts, part => part.sourceMs),
          stintDuration: sumOf(parts, part => part.stintDuration),
          reasons: reasonsOf(parts.flatMap(part => part.steps)),
        }

  const monthly = baseline.sourceTotals === 'monthly' ? compared : []
  const months = baseline.months
    .map(month => ({
      month,
      ...sumUp(
        [month],
        monthly.filter(part => part.months[0] === month),
      ),
    }))
    .filter(({ sourceDuration, stintDuration }) => stintDuration > 0 || Boolean(sourceDuration))
  const shownFrom = firstShownDay(await readAllowance(db, userId, nowMs), localDay(timeline.active, nowMs))
  const shown = months.filter(({ month }) => month >= monthOf(Math.max(shownFrom, -1)))
  return {
    sourceTotals: baseline.sourceTotals,
    sourceTimeoutMinutes: baseline.rule?.timeoutMinutes ?? null,
    isTimeoutInferred: baseline.isTimeoutInferred,
    total: sumUp(baseline.months, compared),
    months: shown,
    hiddenMonths: months.length - shown.length,
    comparedAt: toInstant(nowMs),
  }
}

/** Measures the stored heartbeats under the source's settings, and then changes those one by one to the user's. */
async function explainer(
  db: Db,
  { userId, active, correctedUntilMs }: Timeline,
  { rule, timezone, months: allMonths }: Baseline,
): Promise<(period: Period, stintMs: number) => Steps> {
  if (!rule) return ({ sourceMs }, stintMs) => [['unexplained', stintMs - sourceMs]]

  const tallies = new Map<string, Gaps>()
  function tally(calendar: Calendar, skipped: number): Gaps {
    const key = JSON.stringify([calendarOf(calendar), skipped])
    const gaps = tallies.get(key) ?? new Gaps(calendar, skipped)
    tallies.set(key, gaps)
    return gaps
  }
  const agents = active.agentTime === 'separate' ? MARKS.agent : 0
  const skipped = agents | (active.countAiActivity ? 0 : MARKS.ai)
  const asSource = tally({ timezone }, rule.skipped)
  const withOwnAgents = tally({ timezone }, agents)
  const withOwnAi = tally({ timezone }, skipped)
  const asOwn = tally(active, skipped)
  await tallyStored(db, userId, around(allMonths), [...tallies.values()])

  const { timeoutMinutes } = rule
  const own = { timeoutMinutes: active.idleTimeoutMinutes, unpaid: MARKS.erased }
  return ({ months, sourceMs, steps, slackMs }, stintMs) => {
    const importedMs = sourceMs + sumOf(steps, ([, ms]) => ms)
    const storedMs = asSource.measure(months, { timeoutMinutes })
    const isCorrected = correctedUntilMs > around(months).startMs
    const ownSteps = stepsFrom(importedMs, [
      // A precise copy that was here stands in for the source's whole second.
      [Math.abs(storedMs - importedMs) <= slackMs ? 'rounding' : 'otherActivity', storedMs],
      ['erased', asSource.measure(months, { timeoutMinutes, unpaid: MARKS.erased })],
      ['timeout', asSource.measure(months, own)],
      ['agents', withOwnAgents.measure(months, own)],
      ['aiActivity', withOwnAi.measure(months, own)],
      ['zone', asOwn.measure(months, own)],
      // With no correction, what is left has arrived since the heartbeats were read.
      [isCorrected ? 'corrections' : 'otherActivity', stintMs],
    ])
    return [...steps, ...ownSteps]
  }
}

/** An interval that holds these months in any calendar, with the gaps that reach into them. */
function around(months: string[]): Interval {
  const firstDay = (month = '1970-01'): number => dateToDay(`${month}-01`)
  return { startMs: (firstDay(months[0]) - 1) * DAY_MS, endMs: (firstDay(months.at(-1)) + 32) * DAY_MS }
}

async function tallyStored(db: Db, userId: number, interval: Interval, tallies: Gaps[]): Promise<void> {
  const marks = `is_ai * ${MARKS.ai}
    + case when role = ${ROLES.indexOf('agent')} then ${MARKS.agent} else 0 end
    + case when context_id is null then ${MARKS.erased} else 0 end`
  for await (const { startMs, endMs } of intervalPages(db, userId, interval, PAGE_SIZE)) {
    const page = await selectColumns<{ times: number; marks: number }>(
      db,
      { times: 'time_ms', marks: 'marks' },
      // The limit keeps SQLite from dropping the order of a subquery.
      sql`from (
        select time_ms, ${sql.raw(marks)} as marks from heartbeats
        where user_id = ${userId} and time_ms >= ${startMs} and time_ms < ${endMs}
        order by time_ms, hash_high, hash_low, session_hash limit ${Number.MAX_SAFE_INTEGER}) page`,
    )
    for (const gaps of tallies)
      page.times.forEach((timeMs, index) => gaps.add(timeMs, page.marks[index] ?? 0))
  }
}

function readMonthTotals(db: Db, userId: number): Promise<Map<string, number>> {
  return withSnapshot(db, userId, async ({ tx, timeline }) => {
    const { rows } = await sql<{ day: number; ms: number }>`
      select day, sum(duration_ms) as ms from project_days
      where user_id = ${userId} and generation = ${timeline.active.number} group by day`.execute(tx)
    const totals = new Map<string, number>()
    for (const { day, ms } of rows) addTo(totals, monthOf(day), ms)
    return totals
  })
}

function reasonsOf(steps: Steps): Comparison['reasons'] {
  const sums = new Map<DifferenceReason, number>()
  for (const [reason, ms] of steps) addTo(sums, reason, ms)
  return Array.from(sums, ([reason, duration]) => ({ reason, duration })).sort(
    (a, b) => Math.abs(b.duration) - Math.abs(a.duration),
  )
}
