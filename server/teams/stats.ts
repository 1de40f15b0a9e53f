import { setImmediate } from 'node:timers/promises'
import type { MemberTime, NamedTime, TeamSpan, TeamStats } from '../../src/shared/api/teams'
import { type Day, DAY_MS, dayToDate } from '../../src/shared/time'
import { snapshot } from '../db/database'
import type { Db } from '../db/schema'
import type { Services } from '../services'
import { type DayRange, resolveRange } from '../stats/range'
import { addTo } from '../time-rule/measure'
import { knownLanguage } from '../time-rule/names'
import { localDay } from '../time-rule/zone'
import { readTimeline } from '../timeline/timeline'
import type { Sharer } from './sharing'
import { firstDay, timePerDay, timePerPart, type Window } from './totals'

/** Members times days in one transaction. On SQLite, everyone else waits for it. */
const MEMBER_DAYS_PER_PAGE = 3000
const MEMBERS_PER_PAGE = 25

/** The days, months or years that a range is cut into. */
interface Columns extends Pick<TeamStats, 'unit' | 'dates'> {
  indexOf: (day: Day) => number
}

type WindowOf = (sharer: Sharer) => Window

/** All that a team gets to see of its members. A preview is this, for a team of one. */
export async function teamStats(
  { db, clock }: Services,
  viewerId: number,
  sharers: Sharer[],
  span: TeamSpan,
): Promise<TeamStats> {
  const nowMs = clock.now()
  const range = await resolveRange(db, await readTimeline(db, viewerId), span, nowMs)
  const windowOf: WindowOf = ({ userId, delayed, timezone }) => ({
    userId,
    start: range.start,
    end: delayed ? Math.min(range.end, localDay(timezone, nowMs) - 1) : range.end,
  })
  if (span.period === 'all' && span.start === undefined) {
    for await (const page of inPages(sharers, MEMBERS_PER_PAGE)) {
      const ever = page.map(sharer => ({ ...windowOf(sharer), start: -1 }))
      range.start = Math.min(range.start, await firstDay(db, ever))
    }
  }

  const columns = columnsOf(range)
  const pageSize = Math.ceil(MEMBER_DAYS_PER_PAGE / (range.end - range.start + 1))
  const members: Omit<MemberTime, 'rank'>[] = []
  for await (const page of inPages(sharers, Math.min(pageSize, MEMBERS_PER_PAGE))) {
    members.push(...(await snapshot(db, tx => readPage(tx, page, windowOf, columns))))
  }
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

async function* inPages(sharers: Sharer[], size: number): AsyncGenerator<Sharer[]> {
  for (let start = 0; start < sharers.length; start += size) {
    await setImmediate()
    yield sharers.slice(start, start + size)
  }
}

async function readPage(
  tx: Db,
  sharers: Sharer[],
  windowOf: WindowOf,
  columns: Columns,
): Promise<Omit<MemberTime, 'rank'>[]> {
  const days = await timePerDay(tx, sharers.map(windowOf))
  const sharingMore = sharers.filter(sharer => sharer.languages || sharer.projects.length > 0)
  const parts = await timePerPart(tx, sharingMore.map(windowOf))

  return sharers.map(sharer => {
    const own = days.find(row => row.user_id === sharer.userId)
    const time = {
      duration: 0,
      addedDuration: own?.added_ms ?? 0,
      activeDays: 0,
      durations: columns.dates.map(() => 0),
    }
    for (const [day, ms] of JSON.parse(`[${own?.days ?? ''}]`) as [Day, number][]) {
      const index = columns.indexOf(day)
      time.durations[index] = (time.durations[index] ?? 0) + ms
      time.duration += ms
      time.activeDays++
    }

    const chosen = new Map(sharer.projects.map(({ id, name }) => [id, name]))
    const [languages, projects] = [new Map<string, number>(), new Map<string, number>()]
    for (const { user_id, project_id, language_key: key, ms } of parts) {
      if (user_id !== sharer.userId) continue
      addTo(languages, knownLanguage(key) ?? key, ms)
      const name = chosen.get(project_id)
      if (name !== undefined) addTo(projects, name, ms)
    }
    return {
      id: String(sharer.userId),
      username: sharer.username,
      ...time,
      languages: sharer.languages ? longestFirst(languages) : null,
      projects: longestFirst(projects),
    }
  })
}

function longestFirst(times: Map<string, number>): NamedTime[] {
  return [...times]
    .map(([name, duration]) => ({ name, duration }))
    .sort((a, b) => b.duration - a.duration || (a.name < b.name ? -1 : 1))
}

/** At the lengths where Reports changes its bars. It also bounds the answer, whatever the range. */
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
  const date = new Date(day * DAY_MS)
  return Date.UTC(date.getUTCFullYear(), unit === 'month' ? date.getUTCMonth() + 1 : 12) / DAY_MS
}
