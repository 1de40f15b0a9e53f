import type { SentHeartbeat } from '../../src/shared/api/heartbeats'

export const PER_DAY = 700
const PROJECTS = 40
const FILES_PER_DAY = 30
const DAY_SECONDS = 86_400
const LANGUAGES = Object.entries({ ts: 'TypeScript', tsx: 'TSX', css: 'CSS', md: 'Markdown', py: 'Python' })

/** Yesterday, as days since 1970. */
export const LAST_DAY = Math.floor(Date.now() / 1000 / DAY_SECONDS) - 1

/** The same on every run, and without a pattern that would make files repeat. */
function scatter(day: number, index: number): number {
  return Math.imul(Math.imul(day + 1, 0x9e3779b1) ^ Math.imul(index + 1, 0x85ebca6b), 0xc2b2ae35) >>> 8
}

/** 700 heartbeats in four sessions, in 30 files of three projects out of 40, on that week's branch. */
export function heartbeatsOn(day: number): SentHeartbeat[] {
  const week = Math.floor(day / 7)
  return Array.from({ length: PER_DAY }, (_, index) => {
    const slot = Math.floor((index * FILES_PER_DAY) / PER_DAY)
    const project = `project-${(week * 3 + Math.floor(slot / 10)) % PROJECTS}`
    const file = (slot % 10) * 12 + (scatter(day, slot) % 12)
    const [extension, language] = LANGUAGES[file % LANGUAGES.length] ?? []
    return {
      entity: `/home/dev/code/${project}/src/module-${file % 12}/file-${file}.${extension ?? ''}`,
      type: 'file',
      category: 'coding',
      time:
        day * DAY_SECONDS +
        (8 + Math.floor(index / 175)) * 3600 +
        index * 36 +
        (scatter(day, index) % 9000) / 1000,
      project,
      branch: `feature/week-${week}`,
      language,
      is_write: index % 5 === 0,
      lines: 200 + file,
      lineno: scatter(day, index) % 200,
      cursorpos: scatter(day, index) % 80,
      line_additions: index % 3,
      line_deletions: index % 2,
      user_agent: 'wakatime/v1.102.1 (linux-6.8.0-x86_64) go1.22.5 vscode/1.94.2 vscode-wakatime/24.6.2',
    }
  })
}

/** A heartbeat of this moment, in a file that the histories have too. */
export function heartbeatNow(): string {
  return JSON.stringify([{ ...heartbeatsOn(LAST_DAY)[0], time: Date.now() / 1000 }])
}

/** A new heartbeat of 100 days ago, which outdates what the server has cached of settled days. */
export function lateHeartbeat(): string {
  const time = Date.now() / 1000 - 100 * DAY_SECONDS
  return JSON.stringify([{ ...heartbeatsOn(LAST_DAY - 99)[0], time, line_additions: 1 }])
}
