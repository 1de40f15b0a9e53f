import { sql } from 'kysely'
import type { Project, ProjectColor } from '../../../src/shared/api/projects'
import { type Day, toInstant } from '../../../src/shared/time'
import { type DayRange, resolveRange } from '../../core/stats/range'
import { projectDays, selectedAgentDays, type Selection } from '../../core/stats/selection'
import { endedSessions } from '../../core/stats/sessions'
import { readShownRange } from '../../core/stats/shown'
import { addsAgentLines } from '../../core/stats/summary'
import { selectColumns } from '../../platform/db/select-columns'
import { keysOf } from '../../time/timeline/packing'
import { readProjectLabels } from '../customers/labels'
import { readProjectCustomers } from '../customers/project-customers'
import { readProjectColors } from './colors'
import type { ProjectRow } from './rows'

/** Adds totals to projects in a fixed number of queries. Call this in a snapshot. */
export async function withTotals(
  selection: Selection,
  rows: ProjectRow[],
  nowMs: number,
): Promise<Project[]> {
  const recent = await recentRange(selection, nowMs)
  const colors = new Map((await readProjectColors({ ...selection, nowMs })).map(each => [each.id, each]))
  const projects = new Map(
    rows.map(row => [row.id, toProject(row, colors.get(row.id) as ProjectColor, recent)]),
  )
  await addCustomersAndLabels(selection, projects)
  await addAllTime(selection, projects, nowMs)
  await addRecentDays(selection, projects, recent)
  return [...projects.values()]
}

export function recentRange({ tx, timeline }: Selection, nowMs: number): Promise<DayRange> {
  return resolveRange(tx, timeline, { period: '30days' }, nowMs)
}

async function addCustomersAndLabels(
  { tx, timeline }: Selection,
  projects: Map<number, Project>,
): Promise<void> {
  const customers = await readProjectCustomers(tx, timeline.userId)
  const labels = await readProjectLabels(tx, timeline.userId)
  for (const [id, project] of projects) {
    const customer = customers.get(id)
    if (customer) project.customer = { id: customer.id, name: customer.name }
    project.labels = labels.get(id) ?? []
  }
}

async function addAllTime(
  selection: Selection,
  projects: Map<number, Project>,
  nowMs: number,
): Promise<void> {
  const { tx, timeline } = selection
  const { range, shownFrom } = await readShownRange({ tx, timeline, nowMs }, { period: 'all' })
  for (const project of projects.values()) project.shownFrom = shownFrom
  const { rows } = await sql<{ project_id: number; duration_ms: number; lines: number }>`
    select project_id, sum(duration_ms) as duration_ms, sum(lines_changed) as lines
    ${projectDays(timeline, range)} group by project_id`.execute(tx)
  for (const row of rows) {
    const stats = projects.get(row.project_id)?.stats
    if (stats) Object.assign(stats, { totalDuration: row.duration_ms, totalLinesChanged: row.lines })
  }
  if (timeline.hasAgents) await addAgentTotals(selection, projects, range)

  const contexts = await selectColumns<{ id: number; project: number }>(
    tx,
    { id: 'id', project: 'project_id' },
    sql`from contexts where user_id = ${timeline.userId}`,
  )
  const projectIds = new Map(contexts.id.map((id, row) => [id, contexts.project[row]]))
  const sessions = await selectColumns<{ parts: string }>(
    tx,
    { parts: 'parts' },
    endedSessions(timeline, range, nowMs),
  )
  for (const parts of sessions.parts) {
    const touched = new Set(keysOf(parts).map(id => projects.get(projectIds.get(id) ?? 0)))
    for (const project of touched) if (project) project.stats.sessions++
  }
}

async function addAgentTotals(
  { tx, timeline }: Selection,
  projects: Map<number, Project>,
  range: DayRange,
): Promise<void> {
  const { rows } = await sql<{ id: number; duration_ms: number; lines: number }>`
    select coalesce(p.merged_into, p.id) as id, a.duration_ms, a.lines
    from (
      select named_project_id, sum(duration_ms) as duration_ms, sum(lines) as lines
      ${selectedAgentDays({ tx, timeline, filters: {} }, range)} group by named_project_id
    ) a cross join projects p
    where p.user_id = ${timeline.userId} and p.id = a.named_project_id`.execute(tx)
  for (const row of rows) {
    const stats = projects.get(row.id)?.stats
    if (!stats) continue
    stats.agentDuration += row.duration_ms
    if (addsAgentLines(timeline)) stats.totalLinesChanged += row.lines
  }
}

async function addRecentDays(
  selection: Selection,
  projects: Map<number, Project>,
  range: DayRange,
): Promise<void> {
  const { rows } = await sql<{ project_id: number; day: Day; duration_ms: number }>`
    select project_id, day, sum(duration_ms) as duration_ms
    ${projectDays(selection.timeline, range)} group by project_id, day`.execute(selection.tx)
  for (const row of rows) {
    const project = projects.get(row.project_id)
    if (project) project.recentDays[row.day - range.start] = row.duration_ms
  }
}

function toProject(row: ProjectRow, { color, isColorChosen }: ProjectColor, recent: DayRange): Project {
  return {
    id: row.uuid,
    name: row.name,
    description: row.description || undefined,
    isPublic: row.is_public === 1,
    color,
    isColorChosen,
    customer: null,
    labels: [],
    version: row.version,
    createdAt: toInstant(row.first_ms),
    stats: {
      totalDuration: 0,
      agentDuration: 0,
      sessions: 0,
      totalLinesChanged: 0,
      lastActivity: toInstant(row.last_ms),
    },
    recentDays: Array.from({ length: recent.end - recent.start + 1 }, () => 0),
  }
}
