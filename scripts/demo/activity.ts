import { startOfDay } from '../../server/time/rule/zone'
import type { SentHeartbeat } from '../../src/shared/api/heartbeats'
import { type Day, HOUR_MS, MINUTE_MS, SECOND_MS, weekdayOf } from '../../src/shared/time'
import type { DemoAccount, DemoMachine, DemoProject } from './accounts'
import { favouringFirst, type Random, seededRandom } from './random'

/** A stretch of work on one branch. */
export interface Work {
  project: DemoProject
  branch: string
  startMs: number
  endMs: number
}

const LANGUAGES: Partial<Record<string, string>> = {
  ts: 'TypeScript',
  tsx: 'TSX',
  css: 'CSS',
  json: 'JSON',
  md: 'Markdown',
  py: 'Python',
  sql: 'SQL',
  yaml: 'YAML',
  go: 'Go',
  rs: 'Rust',
  sh: 'Shell',
}
const TOPICS = ['search', 'retries', 'caching', 'export', 'login', 'metrics', 'cleanup']

/** A day's made-up work. The same account and day always give the same, so seeding again adds nothing twice. */
export function inventDay(
  account: DemoAccount,
  day: Day,
): { machine: DemoMachine; heartbeats: SentHeartbeat[]; works: Work[] } {
  const random = seededRandom(`${account.username} ${day}`)
  const week = Math.floor((day + 3) / 7)
  const isWeekend = weekdayOf(day) >= 5
  const isHoliday = seededRandom(`${account.username} week ${week}`)() < 0.06
  const isOff = random() < (isHoliday ? 0.9 : isWeekend ? 0.65 : 0.04)
  const sessions = isOff ? 0 : isWeekend ? 1 : account.sessionsPerDay - 1 + Math.floor(random() * 3)
  const machine = account.machines.at(isWeekend ? -1 : 0) as DemoMachine
  // Weekends go to the projects that weekdays leave out.
  const projects = isWeekend ? account.projects.toReversed() : account.projects

  const heartbeats: SentHeartbeat[] = []
  const works: Work[] = []
  let timeMs = startOfDay(account, day) + (isWeekend ? 10 + random() * 10 : 8.5 + random() * 1.5) * HOUR_MS
  for (let session = 0; session < sessions; session++) {
    const endMs = timeMs + (25 + random() * 85) * MINUTE_MS
    const project = favouringFirst(projects, random)
    const branch = inventBranch(project, day, random())
    works.push({ project, branch, startMs: timeMs, endMs })
    let file = favouringFirst(project.files, random)
    for (; timeMs < endMs; timeMs += (60 + random() * 120) * SECOND_MS) {
      if (random() < 0.18) file = favouringFirst(project.files, random)
      heartbeats.push({
        ...inventHeartbeat(machine, project, file, random),
        branch,
        time: Math.round(timeMs) / SECOND_MS,
      })
    }
    timeMs += (20 + random() * 70) * MINUTE_MS
  }
  return { machine, heartbeats, works }
}

/** Two tickets a week in each project, on two branches each. Side projects have no tracker. */
function inventBranch({ name, ticketPrefix }: DemoProject, day: Day, draw: number): string {
  if (draw < 0.25) return 'main'
  const number = 100 + ((2 * Math.floor(day / 7) + Number(draw > 0.7)) % 900)
  const topic = TOPICS[(number + name.length) % TOPICS.length] ?? ''
  if (!ticketPrefix) return `feature/${topic}`
  return draw < 0.35 ? `fix/${ticketPrefix}-${number}-review` : `feature/${ticketPrefix}-${number}-${topic}`
}

function inventHeartbeat(
  machine: DemoMachine,
  project: DemoProject,
  file: string,
  random: Random,
): Omit<SentHeartbeat, 'time'> {
  const upTo = (most: number): number => Math.floor(random() ** 2 * most)
  const usualCategory = file.startsWith('tests/')
    ? 'writing tests'
    : file.endsWith('.md')
      ? 'writing docs'
      : 'coding'
  // Only Stint's extension counts characters, and only WakaTime's plugins tell AI lines from human ones.
  const edits = machine.userAgent.startsWith('stint/')
    ? { line_additions: upTo(9), line_deletions: upTo(4), characters_typed: upTo(260) }
    : { human_line_changes: upTo(9) - upTo(3), ai_line_changes: random() < 0.08 ? upTo(40) : 0 }
  return {
    ...describeFile(machine, project, file),
    category: usualCategory === 'coding' && random() < 0.1 ? 'debugging' : usualCategory,
    is_write: random() < 0.3,
    user_agent: machine.userAgent,
    ...edits,
  }
}

export function describeFile(
  machine: DemoMachine,
  project: DemoProject,
  file: string,
): Omit<SentHeartbeat, 'time'> {
  const root = `${machine.workspace}/${project.name}/`
  return {
    entity: root + file,
    type: 'file',
    project: project.name,
    project_root_count: root.split('/').length - 1,
    language: LANGUAGES[file.slice(file.lastIndexOf('.') + 1)],
  }
}
