import type { Breakdown } from '../../shared/api/stats'
import type { MemberTime, NamedTime, ProjectChoice, TeamStats } from '../../shared/api/teams'
import type { Formats } from '../../shared/formats'
import { sumOf } from '../../shared/sum'
import { dateToDay, dayToDate } from '../../shared/time'

/** A language or a project, with the time of each member who shares it, longest first. */
export interface CombinedTime extends NamedTime {
  members: NamedTime[]
}

function keyOf(name: string): string {
  return name.normalize('NFC').toLowerCase()
}

/** Members' projects are one project when their names match, whatever the case. */
export function combineByName(members: MemberTime[], kind: 'languages' | 'projects'): CombinedTime[] {
  const byKey = new Map<string, CombinedTime>()
  for (const member of members) {
    for (const { name, duration } of member[kind] ?? []) {
      const key = keyOf(name)
      const combined = byKey.get(key) ?? { name, duration: 0, members: [] }
      byKey.set(key, combined)
      combined.duration += duration
      combined.members.push({ name: member.username, duration })
    }
  }
  const longestFirst = (a: NamedTime, b: NamedTime): number => b.duration - a.duration
  return [...byKey.values()]
    .sort(longestFirst)
    .map(each => ({ ...each, members: each.members.sort(longestFirst) }))
}

/** A team project's time. It has all that is shared under its name, like its row in the report. */
export interface TeamProjectTime extends CombinedTime {
  /** The part from projects that have its name but are not linked to it, which cannot be billed. */
  unlinkedMs: number
}

/** The team's projects with their time, longest first, and the other projects that members share. */
export function splitProjects<Project extends ProjectChoice>(
  members: MemberTime[],
  teamProjects: Project[],
): { own: (TeamProjectTime & { project: Project })[]; others: CombinedTime[] } {
  const byKey = new Map(combineByName(members, 'projects').map(time => [keyOf(time.name), time]))
  const linked = members.flatMap(member => member.teamProjects)
  const own = teamProjects.map(project => {
    const { duration = 0, members: workers = [] } = byKey.get(keyOf(project.name)) ?? {}
    byKey.delete(keyOf(project.name))
    const linkedMs = sumOf(linked, time => (time.id === project.id ? time.duration : 0))
    return { project, name: project.name, duration, members: workers, unlinkedMs: duration - linkedMs }
  })
  return { own: own.sort((a, b) => b.duration - a.duration), others: [...byKey.values()] }
}

export function toBreakdown(times: NamedTime[]): Breakdown {
  return Object.fromEntries(times.map(({ name, duration }) => [name, { duration, files: 0 }]))
}

const LABELS: Record<TeamStats['unit'], Record<'label' | 'title', Intl.DateTimeFormatOptions>> = {
  day: {
    label: { month: 'short', day: 'numeric' },
    title: { weekday: 'short', month: 'short', day: 'numeric', year: 'numeric' },
  },
  month: { label: { month: 'short', year: 'numeric' }, title: { month: 'long', year: 'numeric' } },
  year: { label: { year: 'numeric' }, title: { year: 'numeric' } },
}

/** Each day, month or year, with the time of all members in it. */
export function pointsOf(
  { unit, dates, members }: TeamStats,
  formats: Formats,
): { label: string; title: string; durationMs: number }[] {
  return dates.map((date, index) => ({
    label: formats.day(date, LABELS[unit].label),
    title: formats.day(date, LABELS[unit].title),
    durationMs: sumOf(members, member => member.durations[index] ?? 0),
  }))
}

/** The dates that a point covers: from its own to the day before the next point's. */
export function rangeOfPoint({ dates, range }: TeamStats, index: number): TeamStats['range'] {
  const next = dates[index + 1]
  return { start: dates[index] ?? range.start, end: next ? dayToDate(dateToDay(next) - 1) : range.end }
}

export const COMPARED_MAX = 4

/** The members that the address names, or else the viewer and the one who leads. */
export function comparedMembers(
  members: MemberTime[],
  named: string | undefined,
  viewerId?: string,
): MemberTime[] {
  const ids = named?.split('-') ?? [viewerId, members.find(member => member.id !== viewerId)?.id]
  return [...new Set(ids)]
    .flatMap(id => members.find(member => member.id === id) ?? [])
    .slice(0, COMPARED_MAX)
}
