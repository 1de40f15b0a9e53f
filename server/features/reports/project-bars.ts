import { sql } from 'kysely'
import type { ProjectBars } from '../../../src/shared/api/dashboard'
import { unitAround } from '../../../src/shared/periods'
import { CHARTED_PROJECTS } from '../../../src/shared/project-colors'
import { sum, sumOf } from '../../../src/shared/sum'
import { type Day, dayToDate } from '../../../src/shared/time'
import type { DayRange } from '../../core/stats/range'
import { isFiltered, projectDays, selectedTotals, type Selection } from '../../core/stats/selection'
import { UNKNOWN } from '../../time/rule/names'
import { forEachPacked } from '../../time/timeline/packing'

type Unit = ProjectBars['unit']

/** Adds time to a project's bar. */
type Add = (projectId: number | null, bar: number, ms: number) => void

/** The most days that each unit draws, which keeps a bar wide enough to show its parts. */
const MOST_DAYS: [Unit, number][] = [
  ['hour', 1],
  ['day', 92],
  ['week', 731],
  ['month', 3660],
]

export function unitFor({ start, end }: DayRange): Unit {
  return MOST_DAYS.find(([, days]) => end - start < days)?.[0] ?? 'year'
}

/** The selected time of the largest projects and of the rest, bar by bar. Call this in a snapshot. */
export async function readProjectBars(
  selection: Selection,
  range: DayRange,
  unit: Unit,
): Promise<ProjectBars> {
  const { tx, timeline } = selection
  const names = await tx
    .selectFrom('projects')
    .select(['id', 'name'])
    .where('user_id', '=', timeline.userId)
    .execute()
  const nameOf = new Map<number | null, string>(names.map(({ id, name }) => [id, name]))
  const byProject = new Map<string, number[]>()
  const add: Add = (projectId, bar, ms) => {
    const name = nameOf.get(projectId) ?? UNKNOWN
    const durations = byProject.get(name) ?? []
    durations[bar] = (durations[bar] ?? 0) + ms
    byProject.set(name, durations)
  }
  const bars =
    unit === 'hour' ? await addHours(selection, range.start, add) : await addDays(selection, range, unit, add)

  const projects = Array.from(byProject, ([name, sparse]) => {
    const durations = bars.map((_, bar) => sparse[bar] ?? 0)
    return { name, durations, total: sum(durations) }
  })
    .sort((a, b) => b.total - a.total || (a.name < b.name ? -1 : 1))
    .map(({ name, durations }) => ({ name, durations }))
  const rest = projects.splice(CHARTED_PROJECTS)
  const durations = bars.map((_, bar) => sumOf(rest, project => project.durations[bar] ?? 0))
  return { unit, bars, projects, rest: { count: rest.length, durations } }
}

async function addHours(selection: Selection, day: Day, add: Add): Promise<ProjectBars['bars']> {
  const firstHour = selection.timeline.active.dayStartsAtHour
  const { rows } = await sql<{ project_id: number | null; hours: string }>`
    select c.project_id, t.hours ${selectedTotals(selection, { start: day, end: day })} and t.duration_ms > 0`.execute(
    selection.tx,
  )
  for (const row of rows)
    forEachPacked(row.hours, (hour, ms) => add(row.project_id, (hour - firstHour + 24) % 24, ms))
  return Array.from({ length: 24 }, (_, bar) => ({ date: dayToDate(day), hour: (firstHour + bar) % 24 }))
}

async function addDays(
  selection: Selection,
  range: DayRange,
  unit: Exclude<Unit, 'hour'>,
  add: Add,
): Promise<ProjectBars['bars']> {
  const { tx, timeline } = selection
  const bars: ProjectBars['bars'] = []
  const barOfDay = new Uint16Array(range.end - range.start + 1)
  for (let day = range.start; day <= range.end; day = unitAround(unit, day, timeline.weekStart).end + 1)
    barOfDay.fill(bars.push({ date: dayToDate(day) }) - 1, day - range.start)

  const from = isFiltered(selection) ? selectedTotals(selection, range) : projectDays(timeline, range)
  const { rows } = await sql<{ project_id: number | null; day: Day; ms: number }>`
    select project_id, day, sum(duration_ms) as ms ${from} and duration_ms > 0 group by project_id, day`.execute(
    tx,
  )
  for (const { project_id, day, ms } of rows) add(project_id, barOfDay[day - range.start] ?? 0, ms)
  return bars
}
