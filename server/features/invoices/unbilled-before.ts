import type { UnbilledBefore } from '../../../src/shared/api/invoice-agents'
import type { InvoiceForm } from '../../../src/shared/api/invoice-form'
import { groupBy } from '../../../src/shared/group-by'
import { sumOf } from '../../../src/shared/sum'
import { dateToDay, type Day, dayToDate, SECOND_MS } from '../../../src/shared/time'
import type { Calendar } from '../../../src/shared/timezone'
import { inPages, PAGE_BUDGET_MS } from '../../platform/tasks/paging'
import type { Services } from '../../services'
import type { Interval } from '../../time/rule/corrections'
import { startOfDay } from '../../time/rule/zone'
import { readPiecesInPages } from '../../time/timeline/pieces'
import { type Timeline, withSnapshot } from '../../time/timeline/timeline'
import { tokenCount } from '../agents/prices'
import { type AgentRow, readAgentRows } from '../agents/rows'
import { kindsOf } from './agent-claims'
import { readBilledTurns } from './agent-turns'
import { lengthOf, overlap, partsInside, partsOutside, unite } from './intervals'
import { type Ledger, readLedger } from './ledger'
import type { Measured } from './measure'

/**
 * Finds the unbilled work of a draft's projects before its dates, however old, on days that no invoice covers.
 * Covered days hold late time instead. Heartbeats are read only for a day of which a part is billed.
 */
export async function findUnbilledBefore(
  services: Services,
  timeline: Timeline,
  form: InvoiceForm,
  { ledger: near, own }: { ledger: Ledger; own: Measured },
): Promise<UnbilledBefore | undefined> {
  if (own.sheetNames.size === 0) return undefined
  const { db } = services
  const { calendar, totals, agentRows } = await readTotalsBefore(services, timeline.userId, form, own)
  const spanOf = (day: Day): Interval => ({
    startMs: startOfDay(calendar, day),
    endMs: startOfDay(calendar, day + 1),
  })
  const isOld = ({ day }: { day: Day }): boolean => startOfDay(calendar, day) < near.reach.startMs
  const ledger = [totals[0], agentRows[0]].some(first => first && isOld(first))
    ? await readLedger(db, timeline, { startMs: 0, endMs: near.reach.endMs }, near.bills)
    : near
  const covers = new Map([...ledger.projects].map(([name, project]) => [name, unite(project.covers)]))
  const uncovered = (project: string, span: Interval): Interval[] =>
    partsOutside(covers.get(project) ?? [], span)

  const found = { duration: 0, agents: { duration: 0, tokens: 0 } }
  let first = Infinity
  for await (const [day, rows] of inPages(
    groupBy(totals, row => row.day),
    PAGE_BUDGET_MS,
  )) {
    const span = spanOf(day)
    const open = rows.filter(row => uncovered(row.project, span).length > 0)
    if (open.length === 0) continue
    const billed = unite([
      ...partsInside(ledger.claims, span),
      ...(await readBilledTurns(db, timeline, ledger, span)),
    ])
    let duration = 0
    if (billed.length === 0 && open.every(row => !overlap([span], covers.get(row.project) ?? []))) {
      duration = sumOf(open, row => row.duration)
    } else {
      for await (const page of readPiecesInPages(db, timeline, span))
        for (const piece of page) {
          const project = own.sheetNames.get(piece.projectId ?? NaN)
          if (project !== undefined)
            duration += lengthOf(uncovered(project, piece).flatMap(part => partsOutside(billed, part)))
        }
    }
    found.duration += duration
    if (duration > 0) first = Math.min(first, day)
  }

  for await (const [day, rows] of inPages(
    groupBy(agentRows, row => row.day),
    PAGE_BUDGET_MS,
  )) {
    const span = spanOf(day)
    const open = rows.filter(row => !overlap([span], covers.get(row.project) ?? []))
    const duration = form.agentHourlyRate === undefined ? 0 : sumOf(open, row => row.duration)
    const tokens = form.includeAgentCost ? sumOf(open, row => tokenCount(row) - row.unpricedTokens) : 0
    found.agents.duration += duration
    found.agents.tokens += tokens
    if (duration + tokens > 0) first = Math.min(first, day)
  }
  const isWorthSaying = found.duration + found.agents.duration >= SECOND_MS || found.agents.tokens > 0
  return isWorthSaying ? { start: dayToDate(first), ...found } : undefined
}

interface Totals {
  calendar: Calendar
  /** Sorted by day, as is `agentRows`. */
  totals: { day: Day; project: string; duration: number }[]
  agentRows: AgentRow[]
}

function readTotalsBefore(
  { db, clock }: Services,
  userId: number,
  form: InvoiceForm,
  own: Measured,
): Promise<Totals> {
  const end = dateToDay(form.start) - 1
  return withSnapshot(db, userId, async ({ tx, timeline }) => {
    const calendar = timeline.active
    const totals = await tx
      .selectFrom('project_days')
      .select(({ fn }) => ['day', 'project_id', fn.sum<number>('duration_ms').as('duration')])
      .where('user_id', '=', userId)
      .where('generation', '=', calendar.number)
      .where('day', '<=', end)
      .where('project_id', 'in', [...own.sheetNames.keys()])
      .groupBy(['day', 'project_id'])
      .orderBy('day')
      .execute()
    const projects = new Set(own.timesheets.map(sheet => sheet.project))
    const agentRows =
      kindsOf(form).length === 0
        ? []
        : await readAgentRows({ tx, timeline, filters: {} }, { start: 0, end }, clock.now())
    return {
      calendar,
      totals: totals.map(({ project_id, ...total }) => ({
        ...total,
        project: own.sheetNames.get(project_id) ?? '',
      })),
      agentRows: agentRows.filter(row => projects.has(row.project)).sort((a, b) => a.day - b.day),
    }
  })
}
