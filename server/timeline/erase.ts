import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import { inChunks, scrubDeleted } from '../db/database'
import type { Db, ProjectsTable } from '../db/schema'
import { liveUntil } from '../live/live-session'
import type { Services } from '../services'
import { PLACEHOLDERS } from '../time-rule/context'
import { type Heartbeat, toMarker } from '../time-rule/heartbeat'
import { timeAhead } from './heartbeat-rows'
import { forgetUnusedProjects, projectKey } from './projects'
import { PAGE_SIZE, rewriteStretch } from './rewrite'
import { type OpenTimeline, readTimeline, withTimeline } from './timeline'

type Project = Pick<ProjectsTable, 'id' | 'key' | 'first_heartbeat_ms' | 'last_heartbeat_ms'>

/** Heartbeats that one query may look through without measuring them. */
const SCAN_SIZE = 20_000
/** How often the search for unused names may be overtaken by an upload before it holds uploads up instead. */
const UNLOCKED_SEARCHES = 3

/**
 * Erases a project's time and names for good. Its heartbeats become markers, so the other projects'
 * totals stay as they were. If it is interrupted, running it again completes it.
 */
export async function eraseProject(services: Services, userId: number, projectId: number): Promise<void> {
  const { db, clock, sockets } = services
  for (let round = 0; ; round++) {
    const project = await db
      .selectFrom('projects')
      .select(['id', 'key', 'first_heartbeat_ms', 'last_heartbeat_ms'])
      .where(where => where.and({ user_id: userId, id: projectId }))
      .executeTakeFirst()
    if (!project) break

    for (let afterMs = project.first_heartbeat_ms - 1; afterMs < project.last_heartbeat_ms;) {
      await setImmediate()
      afterMs = await withTimeline(db, userId, open => erasePage(open, project, afterMs, clock.now()))
    }

    const { revision } = await readTimeline(db, userId)
    const usedIds = round < UNLOCKED_SEARCHES ? await usedContextIds(db, userId) : null
    await withTimeline(db, userId, async open => {
      if (!usedIds) await forgetUnusedNames(open, await usedContextIds(open.tx, userId))
      else if (open.timeline.revision === revision) await forgetUnusedNames(open, usedIds)
    })
  }
  const revision = await withTimeline(db, userId, ({ timeline }) => Promise.resolve(++timeline.revision))
  sockets.emit(userId, 'statsChanged', { revision })
  await scrubDeleted(db)
}

/** Returns the instant up to which the project is now erased. */
async function erasePage(
  open: OpenTimeline,
  project: Project,
  afterMs: number,
  nowMs: number,
): Promise<number> {
  const { tx, timeline } = open
  const reachMs = async (fromMs: number, count: number): Promise<number> =>
    Math.min((await timeAhead(tx, timeline.userId, fromMs, count)) ?? Infinity, project.last_heartbeat_ms)

  const scanEndMs = await reachMs(afterMs, SCAN_SIZE)
  const { rows } = await sql<{ time_ms: number }>`
    select h.time_ms from heartbeats h cross join contexts c
    where h.user_id = ${timeline.userId} and h.time_ms > ${afterMs} and h.time_ms <= ${scanEndMs}
      and c.user_id = h.user_id and c.id = h.context_id and c.project_id = ${project.id}
    order by h.time_ms limit 1`.execute(tx)
  const startMs = rows[0]?.time_ms
  if (startMs === undefined) return scanEndMs

  const endMs = await reachMs(startMs, PAGE_SIZE)
  const isErased = ({ timeMs, sent, context }: Heartbeat): boolean =>
    context !== null &&
    projectKey(context.project) === project.key &&
    // A placeholder past the page must go now: once its predecessor is a marker, it no longer has the name.
    timeMs >= startMs &&
    (timeMs <= endMs || sent?.project === PLACEHOLDERS.project)
  await rewriteStretch(open, { startMs, endMs }, stretch =>
    stretch.map(heartbeat => (isErased(heartbeat) ? toMarker(heartbeat) : heartbeat)),
  )
  timeline.revision++
  timeline.liveUntilMs &&= await liveUntil(tx, timeline, nowMs)
  return endMs
}

async function usedContextIds(db: Db, userId: number): Promise<Set<number | null>> {
  const used = new Set<number | null>()
  for (let afterMs: number | undefined = -1; afterMs !== undefined;) {
    await setImmediate()
    const endMs = await timeAhead(db, userId, afterMs, SCAN_SIZE)
    const rows = await db
      .selectFrom('heartbeats')
      .select(['context_id', 'sent_context_id'])
      .distinct()
      .where('user_id', '=', userId)
      .where('time_ms', '>', afterMs)
      .where('time_ms', '<=', endMs ?? Number.MAX_SAFE_INTEGER)
      .execute()
    for (const row of rows) used.add(row.context_id).add(row.sent_context_id)
    afterMs = endMs
  }
  return used
}

/** Not only the project's own contexts: one that was sent with a placeholder names its file, but no project. */
async function forgetUnusedNames({ tx, timeline }: OpenTimeline, usedIds: Set<number | null>): Promise<void> {
  const { userId } = timeline
  const contexts = await tx.selectFrom('contexts').select('id').where('user_id', '=', userId).execute()
  for (const ids of inChunks(contexts.map(({ id }) => id).filter(id => !usedIds.has(id)))) {
    await tx.deleteFrom('contexts').where('user_id', '=', userId).where('id', 'in', ids).execute()
  }
  await forgetUnusedProjects(tx, userId)
}
