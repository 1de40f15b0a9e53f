import { sql } from 'kysely'
import type { Summary } from '../../src/shared/api/stats'
import { sum } from '../../src/shared/sum'
import type { Db } from '../db/schema'
import type { Timeline } from '../timeline/timeline'
import type { DayRange } from './range'
import { projectDays, selectedTotals, type Selection } from './selection'
import type { SessionRow } from './sessions'
import type { Totals } from './total-columns'

type Sums = Omit<Summary, 'totalSessions' | 'averageSessionDuration'>

export async function readSummary(
  selection: Selection,
  range: DayRange,
  sessions: SessionRow[],
): Promise<Summary> {
  const { rows } = await sql<Sums>`
    select
      coalesce(sum(t.duration_ms), 0) as "totalDuration",
      coalesce(sum(t.lines_changed), 0) as "totalLinesChanged",
      coalesce(sum(t.characters_typed), 0) as "totalCharactersTyped",
      coalesce(sum(t.ai_lines), 0) as "aiLinesChanged",
      coalesce(sum(t.human_lines), 0) as "humanLinesChanged",
      count(distinct c.project_id || ':' || c.path) as "totalFiles"
    ${selectedTotals(selection, range)}`.execute(selection.tx)
  return withSessions(rows[0] as Sums, sessions)
}

export async function readTotalTime(db: Db, timeline: Timeline, range: DayRange): Promise<number> {
  const { rows } = await sql<{
    ms: number | null
  }>`select sum(duration_ms) as ms ${projectDays(timeline, range)}`.execute(db)
  return rows[0]?.ms ?? 0
}

/** The summary of totals that have been read already. */
export function sumUp(totals: Totals, sessions: SessionRow[]): Summary {
  const sums = {
    totalDuration: sum(totals.duration_ms),
    totalLinesChanged: sum(totals.lines_changed),
    totalCharactersTyped: sum(totals.characters_typed),
    aiLinesChanged: sum(totals.ai_lines),
    humanLinesChanged: sum(totals.human_lines),
    totalFiles: totals.fileCount,
  }
  return withSessions(sums, sessions)
}

function withSessions(sums: Sums, sessions: SessionRow[]): Summary {
  const sessionsMs = sessions.reduce((sum, session) => sum + session.end_ms - session.start_ms, 0)
  return {
    ...sums,
    totalSessions: sessions.length,
    averageSessionDuration: sessions.length === 0 ? 0 : Math.round(sessionsMs / sessions.length),
  }
}
