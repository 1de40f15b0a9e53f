import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Db } from '../db/schema'
import { ApiError } from '../http/errors'
import { liveUntil } from '../live/live-session'
import { oneAtATime } from '../one-at-a-time'
import type { Services } from '../services'
import { loadStretch, timeAhead } from './heartbeat-rows'
import { PAGE_SIZE, remeasure } from './rewrite'
import { type OpenTimeline, type Rebuild, readTimeline, type Rules, withTimeline } from './timeline'

/** Each change starts from the one before it, so two that overlap both hold, in order. */
const inTurn = oneAtATime()

/**
 * Measures all history again under a new zone or timeout. The new generation is filled beside the old one,
 * a page at a time, and takes over in the transaction of its last page. Uploads go on meanwhile, into both.
 */
export async function changeRules(services: Services, userId: number, change: Partial<Rules>): Promise<void> {
  if (change.timezone === undefined && change.idleTimeoutMinutes === undefined) return
  await inTurn(services.db, userId, () => rebuildUnder(services, userId, change))
}

async function rebuildUnder(services: Services, userId: number, change: Partial<Rules>): Promise<void> {
  const { db, clock, sockets } = services
  const { active } = await readTimeline(db, userId)
  const { timezone = active.timezone, idleTimeoutMinutes = active.idleTimeoutMinutes } = change
  if (timezone === active.timezone && idleTimeoutMinutes === active.idleTimeoutMinutes) return

  const number = await withTimeline(db, userId, ({ timeline }) => {
    const next = (timeline.rebuild ?? timeline.active).number + 1
    timeline.rebuild = { number: next, timezone, idleTimeoutMinutes, builtUntilMs: -1 }
    return Promise.resolve(next)
  })

  let revision: number | null = null
  while (revision === null) {
    await setImmediate()
    revision = await withTimeline(db, userId, async open => {
      const { tx, timeline } = open
      const { rebuild } = timeline
      if (rebuild?.number !== number) {
        throw new ApiError(409, 'superseded', 'A newer change of zone or idle timeout replaced this one')
      }
      if (await buildPage(open, rebuild)) return null
      timeline.active = { number, timezone, idleTimeoutMinutes }
      timeline.rebuild = null
      timeline.liveUntilMs = await liveUntil(tx, timeline, clock.now())
      return ++timeline.revision
    })
  }
  sockets.emit(userId, 'statsChanged', { revision })
  await dropGenerationsBefore(db, userId, number)
}

/** Returns whether heartbeats remain after this page. */
async function buildPage(open: OpenTimeline, rebuild: Rebuild): Promise<boolean> {
  const { builtUntilMs } = rebuild
  const pageEndMs = await timeAhead(open.tx, open.timeline.userId, builtUntilMs, PAGE_SIZE)
  const endMs = pageEndMs ?? Number.MAX_SAFE_INTEGER
  const stretch = await loadStretch(open, { startMs: builtUntilMs + 1, endMs })
  await remeasure(open, rebuild, {
    before: stretch.filter(heartbeat => heartbeat.timeMs <= builtUntilMs),
    after: stretch.filter(heartbeat => heartbeat.timeMs <= endMs),
  })
  rebuild.builtUntilMs = endMs
  return pageEndMs !== undefined
}

/** Also clears what an interrupted or superseded rebuild left behind. */
async function dropGenerationsBefore(db: Db, userId: number, generation: number): Promise<void> {
  const tables = {
    day_totals: 'user_id, generation, day, context_id',
    sessions: 'user_id, generation, start_ms',
  }
  for (const [name, primaryKey] of Object.entries(tables)) {
    const [table, key] = [sql.table(name), sql.raw(primaryKey)]
    const dropPage = sql`
      delete from ${table} where (${key}) in (
        select ${key} from ${table} where user_id = ${userId} and generation < ${generation} limit ${PAGE_SIZE})`
    while ((await dropPage.execute(db)).numAffectedRows) await setImmediate()
  }
}
