import { sql } from 'kysely'
import type { AgentStats } from '../../../src/shared/api/agents'
import { groupBy } from '../../../src/shared/group-by'
import { type Day, dayToDate } from '../../../src/shared/time'
import { type DayRange, toSentRange } from '../../core/stats/range'
import { isFiltered, projectDays, selectedTotals, type Selection } from '../../core/stats/selection'
import type { ShownRange } from '../../core/stats/shown'
import { readAgentRows, sumRows, sumRowsBy } from './rows'

/** Call it in a snapshot. */
export async function computeAgentStats(
  selection: Selection,
  { range, shownFrom }: ShownRange,
  nowMs: number,
): Promise<AgentStats> {
  const { revision, active } = selection.timeline
  const rows = await readAgentRows(selection, range, nowMs)
  const byDay = groupBy(rows, row => row.day)
  const ownTimes = await readOwnTimes(selection, range)
  return {
    revision,
    range: toSentRange(range, active),
    shownFrom,
    agentTime: active.agentTime,
    summary: sumRows(rows),
    sessionsWithoutPrompts: sumRows(rows.filter(row => !row.session?.reportsPrompts)).sessions,
    projectStats: sumRowsBy(rows, 'project'),
    branchStats: sumRowsBy(rows, 'branch'),
    modelStats: sumRowsBy(rows, 'model'),
    agentStats: sumRowsBy(rows, 'agent'),
    daily: Array.from({ length: range.end - range.start + 1 }, (_, index) => {
      const day = range.start + index
      return { date: dayToDate(day), ownDuration: ownTimes.get(day) ?? 0, ...sumRows(byDay.get(day) ?? []) }
    }),
  }
}

async function readOwnTimes(selection: Selection, range: DayRange): Promise<Map<Day, number>> {
  const from = isFiltered(selection)
    ? selectedTotals(selection, range)
    : projectDays(selection.timeline, range)
  const { rows } = await sql<{
    day: Day
    ms: number
  }>`select day, sum(duration_ms) as ms ${from} group by day`.execute(selection.tx)
  return new Map(rows.map(({ day, ms }) => [day, ms]))
}
