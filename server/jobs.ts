import { HOUR_MS, MINUTE_MS, SECOND_MS } from '../src/shared/time'
import { forgetOldCodes } from './accounts/codes'
import { forgetExpiredInvitations } from './accounts/invitations'
import { revokeTokens } from './accounts/tokens'
import { GOAL_JOBS } from './goals/jobs'
import { failAbandonedImports } from './imports/finish'
import { forgetStrayUploads } from './imports/uploads'
import { LEADERBOARD_JOBS } from './leaderboard/jobs'
import { endIdleSessions } from './live/updates'
import { NOTIFICATION_JOBS } from './notifications/jobs'
import { PLAN_JOBS } from './plans/jobs'
import { PROFILE_JOBS } from './profiles/jobs'
import type { Services } from './services'
import { eraseClosedAccounts } from './settings/erase-account'
import { TEAM_JOBS } from './teams/jobs'

export interface Job {
  name: string
  everyMs: number
  run: (services: Services) => Promise<void>
}

/** Each must be safe to run at any moment, and on several servers at once. */
export const JOBS: Job[] = [
  { name: 'end idle sessions', everyMs: SECOND_MS, run: endIdleSessions },
  {
    name: 'end expired tokens',
    everyMs: MINUTE_MS,
    run: services => revokeTokens(services, { expiredByMs: services.clock.now() }),
  },
  { name: 'erase closed accounts', everyMs: MINUTE_MS, run: eraseClosedAccounts },
  { name: 'forget old codes', everyMs: HOUR_MS, run: forgetOldCodes },
  { name: 'forget expired invitations', everyMs: HOUR_MS, run: forgetExpiredInvitations },
  { name: 'fail abandoned imports', everyMs: 5 * SECOND_MS, run: failAbandonedImports },
  { name: 'forget stray uploads', everyMs: HOUR_MS, run: forgetStrayUploads },
  ...LEADERBOARD_JOBS,
  ...NOTIFICATION_JOBS,
  ...PROFILE_JOBS,
  ...GOAL_JOBS,
  ...TEAM_JOBS,
  ...PLAN_JOBS,
]

/** Returns a function that stops the jobs and waits for those that are running. */
export function startJobs(services: Services): () => Promise<void> {
  const running = new Map<Job, Promise<void>>()

  function start(job: Job): void {
    if (running.has(job)) return
    const run = job
      .run(services)
      .catch((err: unknown) => services.log.error({ err }, `Could not ${job.name}`))
    running.set(
      job,
      run.finally(() => running.delete(job)),
    )
  }

  JOBS.forEach(start)
  const timers = JOBS.map(job => setInterval(start, job.everyMs, job))
  return async () => {
    timers.forEach(clearInterval)
    await Promise.all(running.values())
  }
}
