import { sql } from 'kysely'
import type { Summary } from '../../src/shared/api/stats'
import type { DayRange } from './range'
import { selectedTotals, type Selection } from './selection'
import type { SessionRow } from './sessions'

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
  const sessionsMs = sessions.reduce((sum, session) => sum + session.end_ms - session.start_ms, 0)
  return {
    ...(rows[0] as Sums),
    totalSessions: sessions.length,
    averageSessionDuration: sessions.length === 0 ? 0 : Math.round(sessionsMs / sessions.length),
  }
}
