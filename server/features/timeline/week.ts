import type { TimelineWeek, WeekDay } from '../../../src/shared/api/timeline'
import type { DayRange } from '../../../src/shared/periods'
import { sumOf } from '../../../src/shared/sum'
import { type Day, dayToDate, toInstant } from '../../../src/shared/time'
import type { Viewer } from '../../core/stats/owner-read'
import { addTo } from '../../time/rule/measure'
import { startOfDay } from '../../time/rule/zone'
import { readPiecesInPages } from '../../time/timeline/pieces'
import { gatherBlocks, toWorkBlock } from './blocks'
import { toShares } from './details'

/** The days before `firstDay` are listed without their time. */
export async function readWeek(
  viewer: Viewer,
  week: DayRange,
  firstDay: Day,
): Promise<Pick<TimelineWeek, 'total' | 'days' | 'projects'>> {
  const { tx, timeline } = viewer
  const agentTotals = await readAgentTotals(viewer, { start: Math.max(week.start, firstDay), end: week.end })
  const projects = new Map<string, number>()
  const days: WeekDay[] = []
  for (let day = week.start; day <= week.end; day++) {
    const [startMs, endMs] = [startOfDay(timeline.active, day), startOfDay(timeline.active, day + 1)]
    const isShown = day >= firstDay
    const gathered = isShown ? await gatherBlocks(readPiecesInPages(tx, timeline, { startMs, endMs })) : []
    for (const block of gathered) for (const [project, ms] of block.projects) addTo(projects, project, ms)
    const blocks = gathered.map(toWorkBlock)
    days.push({
      date: dayToDate(day),
      start: toInstant(startMs),
      end: toInstant(endMs),
      isShown,
      total: sumOf(blocks, block => block.duration),
      agentTotal: agentTotals.get(day) ?? 0,
      blocks,
    })
  }
  return { total: sumOf(days, day => day.total), days, projects: toShares(projects) }
}

async function readAgentTotals(
  { tx, timeline }: Viewer,
  { start, end }: DayRange,
): Promise<Map<Day, number>> {
  const rows = await tx
    .selectFrom('agent_days')
    .select(({ fn }) => ['day', fn.sum<number>('duration_ms').as('durationMs')])
    .where(where => where.and({ user_id: timeline.userId, generation: timeline.active.number }))
    .where('day', '>=', start)
    .where('day', '<=', end)
    .groupBy('day')
    .execute()
  return new Map(rows.map(({ day, durationMs }) => [day, durationMs]))
}
