import { sql } from 'kysely'
import type { Summary } from '../../../src/shared/api/stats'
import type { Db } from '../../platform/db/schema'
import type { Timeline } from '../../time/timeline/timeline'
import type { DayRange } from './range'
import { projectDays, selectedAgentDays, type Selection } from './selection'
import type { EndedSessions } from './sessions'
import type { Totals } from './total-columns'

export async function readSummary(
  selection: Selection,
  range: DayRange,
  { duration, characters, lines, aiLines, fileCount }: Totals,
  sessions: EndedSessions,
): Promise<Summary> {
  const agentLines = await readAgentLines(selection, range)
  return {
    totalDuration: duration,
    totalCharactersTyped: characters,
    totalLinesChanged: lines + agentLines,
    aiLinesChanged: aiLines + agentLines,
    humanLinesChanged: lines - aiLines,
    totalFiles: fileCount,
    totalSessions: sessions.count,
    averageSessionDuration: sessions.count === 0 ? 0 : Math.round(sessions.durationMs / sessions.count),
  }
}

/** Lines changed are those of people and agents together. Under `shared`, the day totals hold both already. */
export function addsAgentLines({ hasAgents, active }: Timeline): boolean {
  return hasAgents && active.agentTime === 'separate' && active.countAiActivity
}

async function readAgentLines(selection: Selection, range: DayRange): Promise<number> {
  if (!addsAgentLines(selection.timeline)) return 0
  const { rows } = await sql<{
    lines: number | null
  }>`select sum(lines) as lines ${selectedAgentDays(selection, range)}`.execute(selection.tx)
  return rows[0]?.lines ?? 0
}

export async function readTotalTime(
  db: Db,
  timeline: Timeline,
  range: DayRange,
  projectId?: number,
): Promise<number> {
  const inProject = projectId === undefined ? sql`` : sql`and project_id = ${projectId}`
  const { rows } = await sql<{
    ms: number | null
  }>`select sum(duration_ms) as ms ${projectDays(timeline, range)} ${inProject}`.execute(db)
  return rows[0]?.ms ?? 0
}
