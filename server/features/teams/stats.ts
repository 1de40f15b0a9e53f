import { DateTime } from 'luxon'
import type { MemberTime, NamedTime, TeamStats } from '../../../src/shared/api/teams'
import { sumOf } from '../../../src/shared/sum'
import { type Day, DAY_MS, dayToDate } from '../../../src/shared/time'
import type { Viewer } from '../../core/stats/owner-read'
import type { DayRange } from '../../core/stats/range'
import type { Db } from '../../platform/db/schema'
import { addTo } from '../../time/rule/measure'
import { knownLanguage } from '../../time/rule/names'
import { readNaming } from '../../time/timeline/aliases'
import type { Link } from './project-links'
import { type Sharer, shownNames } from './sharing'
import { readAgentTimes, readTimes, type Window } from './totals'
import { windowOf } from './windows'

/** The days, months or years that a range is cut into. */
interface Columns extends Pick<TeamStats, 'unit' | 'dates'> {
  indexOf: (day: Day) => number
}

/** The figures of a team's page. The sharing preview calls this with one member. */
export async function teamStats(viewer: Viewer, sharers: Sharer[], range: DayRange): Promise<TeamStats> {
  const columns = columnsOf(range)
  const members: Omit<MemberTime, 'rank'>[] = []
  for (const sharer of sharers)
    members.push(await readMember(viewer.tx, sharer, windowOf(sharer, range, viewer.nowMs), columns))
  members.sort((a, b) => b.duration - a.duration || (a.username < b.username ? -1 : 1))
  return {
    range: { start: dayToDate(range.start), end: dayToDate(range.end) },
    unit: columns.unit,
    dates: columns.dates,
    members: members.map(member => ({
      ...member,
      rank: members.findIndex(other => other.duration === member.duration) + 1,
    })),
  }
}

async function readMember(
  db: Db,
  sharer: Sharer,
  window: Window,
  columns: Columns,
): Promise<Omit<MemberTime, 'rank'>> {
  const times = await readTimes(db, window)
  const time = { duration: 0, addedDuration: 0, durations: columns.dates.map(() => 0) }
  const [languages, byId] = [new Map<string, number>(), new Map<number, number>()]
  times.duration_ms.forEach((ms, row) => {
    const index = columns.indexOf(times.day[row] ?? 0)
    time.durations[index] = (time.durations[index] ?? 0) + ms
    time.duration += ms
    time.addedDuration += times.added_ms[row] ?? 0
    addTo(languages, times.language_key[row] ?? '', ms)
    addTo(byId, times.project_id[row] ?? 0, ms)
  })
  const names = shownNames(sharer)
  return {
    id: String(sharer.userId),
    username: sharer.username,
    ...time,
    activeDays: new Set(times.day).size,
    languages: sharer.languages ? await nameLanguages(db, sharer.userId, languages) : null,
    projects: sumByName(byId, names),
    teamProjects: sumLinked(byId, sharer.links),
    agents: sharer.agents ? await readAgents(db, window, names) : null,
  }
}

/** Follows the member's own aliases. An unknown language is shown as its key, which is the same for all members. */
async function nameLanguages(db: Db, userId: number, byStoredKey: Map<string, number>): Promise<NamedTime[]> {
  const naming = await readNaming(db, userId)
  const times = new Map<string, number>()
  for (const [stored, ms] of byStoredKey) {
    const key = naming.keyOf('language', stored)
    addTo(times, knownLanguage(key) ?? key, ms)
  }
  return longestFirst(times)
}

type Names = ReturnType<typeof shownNames>

async function readAgents(db: Db, window: Window, names: Names): Promise<MemberTime['agents']> {
  const times = await readAgentTimes(db, window)
  const byId = new Map<number, number>()
  for (const { project_id, duration_ms } of times) addTo(byId, project_id, duration_ms)
  return { duration: sumOf(times, time => time.duration_ms), projects: sumByName(byId, names) }
}

/** Leaves out the projects that have no name in `names`. */
function sumByName(byId: Map<number, number>, names: Names): NamedTime[] {
  const sums = new Map<string, number>()
  for (const [id, ms] of byId) {
    const name = names.get(id)
    if (name !== undefined) addTo(sums, name, ms)
  }
  return longestFirst(sums)
}

function sumLinked(byId: Map<number, number>, links: Link[]): MemberTime['teamProjects'] {
  const ids = new Map(links.map(({ teamProject }) => [teamProject.name, teamProject.id]))
  const names = new Map(links.map(({ project, teamProject }) => [project.id, teamProject.name]))
  return sumByName(byId, names).map(time => ({ id: ids.get(time.name) ?? '', ...time }))
}

function longestFirst(times: Map<string, number>): NamedTime[] {
  return [...times]
    .map(([name, duration]) => ({ name, duration }))
    .sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
}

/**
 * Switches to months and years at the same lengths as the Reports screen, which also bounds the response
 * size.
 */
function columnsOf({ start, end }: DayRange): Columns {
  const length = end - start + 1
  const unit = length <= 366 ? 'day' : length <= 3660 ? 'month' : 'year'
  const dates: string[] = []
  const indexes = new Uint16Array(length)
  for (let day = start; day <= end;) {
    const next = unit === 'day' ? day + 1 : startOfNext(unit, day)
    indexes.fill(dates.length, day - start, next - start)
    dates.push(dayToDate(day))
    day = next
  }
  return { unit, dates, indexOf: day => indexes[day - start] ?? 0 }
}

function startOfNext(unit: 'month' | 'year', day: Day): Day {
  const last = DateTime.fromMillis(day * DAY_MS, { zone: 'utc' }).endOf(unit)
  return (last.toMillis() + 1) / DAY_MS
}
