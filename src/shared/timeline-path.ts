import { APP_ROUTES } from './routes'

export function agentSessionPath(date: string, session: string): string {
  return `${dayPath(date)}&agent=${encodeURIComponent(session)}`
}

export function dayPath(date: string): string {
  return `${APP_ROUTES.timeline}?date=${date}`
}

/** Opens the week that holds the date. */
export function weekPath(date: string): string {
  return `${dayPath(date)}&view=week`
}

/** Opens the day that holds the instant, and selects its stretch: your own, or that of an agent session. */
export function instantPath(instant: string, agent?: string | null): string {
  return `${APP_ROUTES.timeline}?${new URLSearchParams({ at: instant, ...(agent && { agent }) }).toString()}`
}
