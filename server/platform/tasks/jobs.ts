import { SECOND_MS } from '../../../src/shared/time'
import type { Services } from '../../services'
import type { Health } from '../db/health'
import { isOutage } from '../db/outage'

/** Work that runs on a timer. It must be safe to run at any moment, and on several servers at once. */
export interface Job {
  name: string
  everyMs: number
  /** Starts a run while earlier ones go on, for a job whose runs can wait long for another host. */
  canOverlap?: boolean
  run: (services: Services) => Promise<void>
}

export function jobsOf({ features }: Services): Job[] {
  const resume: Job = { name: 'resume tasks', everyMs: 5 * SECOND_MS, run: ({ tasks }) => tasks.resume() }
  return [resume, ...features.flatMap(({ jobs = [] }) => jobs)]
}

/** Returns a function that stops the jobs and waits for those that are running. */
export function startJobs(services: Services, jobs: Job[], health: Health): () => Promise<void> {
  const running = new Map<Promise<void>, Job>()
  const lastFailures = new Map<Job, string>()

  async function run(job: Job): Promise<void> {
    try {
      await job.run(services)
      lastFailures.delete(job)
    } catch (err) {
      health.recordError(err)
      services.metrics?.countJobFailure(job.name)
      // A repeated failure is logged only once. Outages are always passed on, because the logger throttles
      // them.
      const shouldLog = lastFailures.get(job) !== String(err) || isOutage(err)
      if (shouldLog) services.log.error({ err }, `Could not ${job.name}`)
      lastFailures.set(job, String(err))
    }
  }

  function start(job: Job): void {
    if (!job.canOverlap && [...running.values()].includes(job)) return
    const started = run(job).finally(() => running.delete(started))
    running.set(started, job)
  }

  jobs.forEach(start)
  const timers = jobs.map(job => setInterval(start, job.everyMs, job))
  return async () => {
    timers.forEach(clearInterval)
    await Promise.all(running.keys())
  }
}
