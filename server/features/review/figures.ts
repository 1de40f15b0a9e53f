import { sql } from 'kysely'
import type { Review, SharedReview } from '../../../src/shared/api/review'
import type { Breakdown } from '../../../src/shared/api/stats'
import { UNKNOWN } from '../../../src/shared/missing-names'
import { dateToDay, type Day, dayToDate } from '../../../src/shared/time'
import { readUser } from '../../core/accounts/users'
import { breakDown } from '../../core/stats/breakdowns'
import { NO_TRAITS } from '../../core/stats/context-cache'
import type { Viewer } from '../../core/stats/owner-read'
import type { DayRange } from '../../core/stats/range'
import { selectedTotals } from '../../core/stats/selection'
import { endedSessions, readEndedSessions } from '../../core/stats/sessions'
import { readTotals } from '../../core/stats/total-columns'
import { addTo } from '../../time/rule/measure'
import { localDay } from '../../time/rule/zone'
import { createLabeller, type LabelSource } from '../../time/timeline/labels'
import { createProjectFinder } from '../../time/timeline/projects'
import { readAgentRows, sumRows, sumRowsBy } from '../agents/rows'
import { readProjectColors } from '../projects/colors'
import type { OpenYear } from './range'
import { byMonth, byWeekday, type DayTimes, longestStreak, rankLanguages, yearOf } from './series'

const NAMED_AGENTS = 3

/** All that a link can show, with every project. It groups the rows that the stats call groups. */
export async function readFigures(
  viewer: Viewer,
  { year, range, today }: OpenYear,
): Promise<Omit<SharedReview, 'projects'> & Pick<Review, 'projects'>> {
  const { tx, timeline, nowMs } = viewer
  const selection = { tx, timeline, filters: {} }
  const totals = await readTotals(selection, range)
  const { daily, hourly, projectStats } = await breakDown(selection, totals, range)
  const active = daily.filter(({ duration }) => duration > 0)
  const times: DayTimes = new Map(active.map(({ date, duration }) => [dateToDay(date), duration]))
  const activeDays = [...times.keys()]
  return {
    username: (await readUser(tx, timeline.userId)).username,
    year,
    range: { start: dayToDate(range.start), end: dayToDate(range.end) },
    isFinished: year < yearOf(today),
    totalDuration: totals.duration,
    totalSessions: (await readEndedSessions(selection, range, nowMs)).count,
    activeDays: activeDays.length,
    longestStreak: longestStreak(activeDays),
    longestSession: await readLongestSession(viewer, range),
    bestDay: active.toSorted((a, b) => b.duration - a.duration)[0] ?? null,
    daily,
    monthly: byMonth(times),
    weekdays: byWeekday(times),
    hourly,
    languages: rankLanguages(await readLanguages(viewer, range), activeDays),
    agents: await readAgents(viewer, range),
    projects: await describeProjects(viewer, projectStats),
  }
}

async function readLongestSession(
  { tx, timeline, nowMs }: Viewer,
  range: DayRange,
): Promise<SharedReview['longestSession']> {
  const { rows } = await sql<{ start_ms: number; duration: number }>`
    select start_ms, end_ms - start_ms as duration ${endedSessions(timeline, range, nowMs)}
    order by duration desc, start_ms limit 1`.execute(tx)
  const [row] = rows
  return row ? { date: dayToDate(localDay(timeline.active, row.start_ms)), duration: row.duration } : null
}

async function readLanguages({ tx, timeline }: Viewer, range: DayRange): Promise<Map<string, DayTimes>> {
  const { rows } = await sql<Pick<LabelSource, 'language_key' | 'language'> & { day: Day; ms: number }>`
    select t.day, c.language_key, c.language, sum(t.duration_ms) as ms
    ${selectedTotals({ tx, timeline, filters: {} }, range)}
    group by t.day, c.language_key, c.language`.execute(tx)
  const label = await createLabeller(tx, timeline.userId, rows)

  const byLanguage = new Map<string, DayTimes>()
  for (const { day, ms, ...language } of rows) {
    const name = label({ project_id: null, path: null, ...NO_TRAITS, ...language }).names.language
    const times = byLanguage.get(name) ?? new Map<Day, number>()
    byLanguage.set(name, times)
    addTo(times, day, ms)
  }
  return byLanguage
}

async function readAgents({ tx, timeline, nowMs }: Viewer, range: DayRange): Promise<SharedReview['agents']> {
  const rows = await readAgentRows({ tx, timeline, filters: {} }, range, nowMs)
  const { duration, sessions, prompts } = sumRows(rows)
  if (duration === 0) return null
  const named = rows.filter(row => row.duration > 0 && row.agent !== UNKNOWN)
  return {
    duration,
    sessions,
    prompts,
    monthly: byMonth(rows.map(row => [row.day, row.duration])),
    names: Object.keys(sumRowsBy(named, 'agent')).slice(0, NAMED_AGENTS),
  }
}

async function describeProjects(viewer: Viewer, byName: Breakdown): Promise<Review['projects']> {
  const findProject = await createProjectFinder(viewer.tx, viewer.timeline.userId)
  const durations = new Map(Object.entries(byName).map(([name, { duration }]) => [name, duration]))
  return (await readProjectColors(viewer))
    .flatMap(({ name, color }) => {
      const [id, duration] = [findProject(name)?.uuid, durations.get(name)]
      return id && duration ? { id, name, duration, color } : []
    })
    .sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
}
