import { sql } from 'kysely'
import type { CommitList } from '../../../../src/shared/api/commits'
import { groupBy } from '../../../../src/shared/group-by'
import { sum, sumOf } from '../../../../src/shared/sum'
import { dateToDay, type Day, SECOND_MS } from '../../../../src/shared/time'
import { readBreakdowns } from '../../../core/stats/breakdowns'
import { readDependencies } from '../../../core/stats/dependencies'
import type { DayRange } from '../../../core/stats/range'
import { selectedTotals, selectedTotalsAlone, type Selection } from '../../../core/stats/selection'
import { readAgentRows } from '../../../features/agents/rows'
import { listCommits } from '../../../features/commits/list'
import type { NamedRead } from '../../../platform/reads/named-read'
import { addTo } from '../../../time/rule/measure'
import { entityName } from '../../../time/rule/names'
import type { ContextsTable } from '../../../time/timeline/tables'
import { readTimeline } from '../../../time/timeline/timeline'
import { dailyAverage, type Times, timesOf, toLength } from '../shapes'
import { type AiFields, toAiFields } from './ai-fields'
import { readDays } from './days'
import { type Narrowing, select } from './filters'
import { isStored, type Period } from './periods'
import { type AllTimes, readRows, sumBy, timesOfRows } from './rows'
import type { Summaries } from './summaries'

export interface Figures {
  /** The days that have time. */
  days: [day: Day, ms: number][]
  times: Partial<AllTimes>
  ai?: AiFields
}

export interface Asked {
  userId: number
  filters: Narrowing
  period: Period
  nowMs: number
}

/** The figures that take a query of their own, and so are read only if an answer has them. */
type Extra = 'dependencies' | 'entities' | 'ai'

type Heading = Omit<Summaries, 'data' | 'cumulative_total' | 'daily_average'>

function selectionRead<Args extends Asked, Result>(
  name: string,
  run: (selection: Selection, args: Args) => Promise<Result>,
): NamedRead<Args, Result> {
  return { name, run: async (tx, args) => run(await select(tx, args.userId, args.filters), args) }
}

/** Agents' totals are stored by the account's days, and without files. */
function hasAgentFigures({ timeline }: Selection, { period, filters }: Asked): boolean {
  return timeline.hasAgents && isStored(period) && filters.entity === undefined
}

export const TOTAL = selectionRead('WakaTime total', async (selection, { period }): Promise<number> => {
  if (!isStored(period)) return sumOf(await readRows(selection, period), row => row.duration_ms)
  const { rows } = await sql<{ ms: number | null }>`
    select sum(t.duration_ms) as ms ${selectedTotalsAlone(selection, period.range)}`.execute(selection.tx)
  return rows[0]?.ms ?? 0
})

export const FIGURES = selectionRead(
  'WakaTime stats',
  async (selection, asked: Asked & { extras: Extra[] }): Promise<Figures> => {
    const { period, extras, nowMs } = asked
    if (!isStored(period)) {
      const rows = await readRows(selection, period)
      return { days: sumBy(rows, row => [row.day]).filter(([, ms]) => ms > 0), times: timesOfRows(rows) }
    }
    const { range } = period
    const breakdowns = await readBreakdowns(selection, range)
    const hasAi = extras.includes('ai') && hasAgentFigures(selection, asked)
    return {
      days: breakdowns.daily.filter(day => day.duration > 0).map(day => [dateToDay(day.date), day.duration]),
      times: {
        categories: timesOf(breakdowns.categoryStats),
        projects: timesOf(breakdowns.projectStats),
        languages: timesOf(breakdowns.languageStats),
        editors: timesOf(breakdowns.editorStats),
        operating_systems: timesOf(breakdowns.operatingSystemStats),
        machines: timesOf(breakdowns.machineStats),
        branches: timesOf(breakdowns.branchStats),
        dependencies: extras.includes('dependencies') ? [...(await readDependencies(selection, range))] : [],
        entities: extras.includes('entities') ? await readEntities(selection, range) : [],
      },
      ai: hasAi ? toAiFields(await readAgentRows(selection, range, nowMs)) : undefined,
    }
  },
)

async function readEntities(selection: Selection, range: DayRange): Promise<Times> {
  const { rows } = await sql<Pick<ContextsTable, 'entity' | 'type' | 'category'> & { ms: number }>`
    select c.entity, c.type, c.category, sum(t.duration_ms) as ms ${selectedTotals(selection, range)}
    group by c.entity, c.type, c.category`.execute(selection.tx)
  const times = new Map<string, number>()
  for (const row of rows) addTo(times, entityName(row), row.ms)
  return [...times]
}

export const OWN_SUMMARIES = selectionRead(
  'WakaTime summaries',
  async (selection, asked: Asked & { today: Day; heading: Heading }) => {
    const { period, today, nowMs, heading } = asked
    const { range } = period
    const days = await readDays(selection, range, { ...period, today })
    if (!hasAgentFigures(selection, asked)) return withTotals(heading, days)
    const byDay = groupBy(await readAgentRows(selection, range, nowMs), row => row.day)
    return withTotals(
      heading,
      days.map((day, index) => ({
        ...day,
        grand_total: { ...day.grand_total, ...toAiFields(byDay.get(range.start + index) ?? []) },
      })),
    )
  },
)

export const OWN_COMMITS: NamedRead<
  { userId: number; nowMs: number; query: Parameters<typeof listCommits>[1] },
  CommitList
> = {
  name: 'WakaTime commits',
  run: async (tx, { userId, nowMs, query }) =>
    listCommits({ tx, timeline: await readTimeline(tx, userId), nowMs }, query),
}

export const WAKATIME_READS = [TOTAL, FIGURES, OWN_SUMMARIES, OWN_COMMITS]

export function withTotals(heading: Heading, data: Summaries['data']): Summaries {
  // Summed in whole milliseconds, to avoid floating-point drift.
  const times = data.map(day => Math.round(day.grand_total.total_seconds * SECOND_MS)).filter(ms => ms > 0)
  const [total, average] = [toLength(sum(times)), dailyAverage(sum(times), times.length)].map(
    ({ total_seconds, text, digital, decimal }) => ({ seconds: total_seconds, text, digital, decimal }),
  ) as [Summaries['cumulative_total'], Summaries['cumulative_total']]
  const daily_average = {
    ...average,
    seconds_including_other_language: average.seconds,
    text_including_other_language: average.text,
    holidays: data.length - times.length,
    days_including_holidays: data.length,
    days_minus_holidays: times.length,
  }
  return { ...heading, data, cumulative_total: total, daily_average }
}
