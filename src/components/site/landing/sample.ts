import type { ProjectBars, Today } from '../../../shared/api/dashboard'
import { PROJECT_COLORS } from '../../../shared/project-colors'
import { sumOf } from '../../../shared/sum'
import { MINUTE_MS } from '../../../shared/time'

const COLORS: Partial<Record<string, string>> = {
  shop: PROJECT_COLORS.violet,
  'billing-api': PROJECT_COLORS.amber,
  docs: PROJECT_COLORS.mint,
}

export const sampleColorOf = (project: string): string => COLORS[project] ?? PROJECT_COLORS.pink

/** The build draws clock times in its own zone, so the instants are made in that zone too. */
const at = (minutes: number): string => new Date(2025, 5, 12, 0, minutes).toISOString()

/** Each block's project, its start in minutes after midnight, and its length. */
const WORK: [string, number, number][] = [
  ['shop', 525, 82],
  ['docs', 622, 26],
  ['billing-api', 665, 64],
  ['shop', 790, 41],
  ['billing-api', 845, 33],
  ['shop', 913, 47],
]
const NOW = 960

/** Minutes from Monday to Wednesday. */
const EARLIER = { shop: [168, 96, 204], 'billing-api': [74, 187, 52], docs: [31, 48, 0] }

const todayIn = (project: string): number =>
  sumOf(WORK, ([name, , minutes]) => (name === project ? minutes : 0))

function barsOf(dates: string[]): ProjectBars {
  return {
    unit: 'day',
    bars: dates.map(date => ({ date })),
    projects: Object.entries(EARLIER).map(([name, days]) => ({
      name,
      durations: [...days, todayIn(name)].slice(-dates.length).map(minutes => minutes * MINUTE_MS),
    })),
    rest: { count: 0, durations: [] },
  }
}

/** Made up, for the landing page's preview. The strip, the projects and the week's last bar all sum to the total. */
export const SAMPLE_TODAY: Today = {
  revision: 1,
  range: { start: '2025-06-12', end: '2025-06-12', timezone: 'UTC' },
  start: at(0),
  end: at(24 * 60),
  now: at(NOW),
  duration: sumOf(WORK, ([, , minutes]) => minutes * MINUTE_MS),
  usual: { duration: 322 * MINUTE_MS, byNow: 251 * MINUTE_MS, days: 8 },
  blocks: WORK.map(([name, start, minutes]) => {
    const duration = minutes * MINUTE_MS
    return { start: at(start), end: at(start + minutes), duration, projects: [{ name, duration }] }
  }),
  day: barsOf(['2025-06-12']),
  week: {
    ...barsOf(['2025-06-09', '2025-06-10', '2025-06-11', '2025-06-12']),
    previousDuration: 1030 * MINUTE_MS,
  },
  liveSession: {
    project: 'shop',
    branch: 'feature/SHOP-142-checkout',
    ticket: 'SHOP-142',
    fileName: 'checkout.ts',
    language: 'TypeScript',
    folder: 'shop/src',
    timestamp: at(NOW),
    session: { startedAt: at(913), duration: 47 * MINUTE_MS, linesChanged: 128, charactersTyped: 3402 },
  },
  lastHeartbeatAt: at(NOW),
  hasGoals: false,
  hasCustomers: false,
}

/** The last 30 days, each figure with that of the 30 before. */
export const SAMPLE_TOTALS = {
  total: { value: 5800 * MINUTE_MS, previous: 5180 * MINUTE_MS },
  sessions: { value: 94, previous: 88 },
  lines: { value: 8412, previous: 8760 },
  characters: { value: 214_300, previous: 196_500 },
}
