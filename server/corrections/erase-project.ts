import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Db } from '../db/schema'
import type { Services } from '../services'
import { makeContext, PLACEHOLDERS } from '../time-rule/context'
import { inProject, type TimeCorrection, traceMoves } from '../time-rule/corrections'
import { type Heartbeat, toMarker } from '../time-rule/heartbeat'
import { projectKey } from '../time-rule/names'
import type { Span } from '../time-rule/sessions'
import { loadCorrections } from '../timeline/correction-rows'
import { timeAhead } from '../timeline/heartbeat-rows'
import { PAGE_SIZE, spanOf } from '../timeline/rewrite'
import { openForReading, type OpenTimeline, readTimeline, withTimeline } from '../timeline/timeline'
import { eraseFromCorrections } from './erase-corrections'
import { erasePage, finishErasing, forgetUnusedNames, SCAN_SIZE } from './erasing'

/** A project with all that were merged into it. The span bounds their heartbeats. */
interface Project extends Span {
  ids: number[]
  keys: Set<string>
}

const ALL_TIME: Span = { startMs: 0, endMs: Number.MAX_SAFE_INTEGER }

/**
 * Erases a project's time and names for good. Its heartbeats become markers, so the other projects'
 * totals stay as they were. If it is interrupted, running it again completes it.
 */
export async function eraseProject(services: Services, userId: number, projectId: number): Promise<void> {
  const { db } = services
  // An upload in the meantime can bring it back, so it goes round until the project is gone.
  for (;;) {
    const project = await readProject(db, userId, projectId)
    if (!project) break
    await eraseHeartbeats(services, userId, project)
    await withTimeline(db, userId, open => eraseFromCorrections(open, project.keys))
    await forgetUnusedNames(db, userId)
  }
  await finishErasing(services, userId)
}

async function readProject(db: Db, userId: number, projectId: number): Promise<Project | null> {
  const rows = await db
    .selectFrom('projects')
    .select(['id', 'key', 'first_heartbeat_ms', 'last_heartbeat_ms'])
    .where('user_id', '=', userId)
    .where(where => where('id', '=', projectId).or('merged_into', '=', projectId))
    .execute()
  if (rows.length === 0) return null
  return {
    ids: rows.map(row => row.id),
    keys: new Set(rows.map(row => row.key)),
    startMs: Math.min(...rows.map(row => row.first_heartbeat_ms)),
    endMs: Math.max(...rows.map(row => row.last_heartbeat_ms)),
  }
}

async function eraseHeartbeats({ db, clock }: Services, userId: number, project: Project): Promise<void> {
  const corrections = await loadCorrections(openForReading(db, await readTimeline(db, userId)), ALL_TIME)
  const movedIn = corrections.filter(
    each => each.kind === 'move' && project.keys.has(projectKey(each.project)),
  )

  for (const reach of [project, ...movedIn]) {
    for (let fromMs = reach.startMs; fromMs <= reach.endMs;) {
      await setImmediate()
      fromMs = await withTimeline(db, userId, async open => {
        const ahead = async (afterMs: number, count: number): Promise<number> =>
          Math.min((await timeAhead(open.tx, userId, afterMs, count)) ?? Infinity, reach.endMs)
        const scan = { startMs: fromMs, endMs: await ahead(fromMs, SCAN_SIZE) }
        const startMs = reach === project ? await firstHeartbeatOf(open, project, scan) : fromMs
        if (startMs === undefined) return scan.endMs + 1

        const page = { startMs, endMs: await ahead(startMs, PAGE_SIZE) }
        await erasePage(open, page, clock.now(), stretch => eraseFrom(stretch, project, page, corrections))
        return page.endMs + 1
      })
    }
  }
}

async function firstHeartbeatOf(
  { tx, timeline }: OpenTimeline,
  project: Project,
  scan: Span,
): Promise<number | undefined> {
  const { rows } = await sql<{ time_ms: number }>`
    select h.time_ms from heartbeats h cross join contexts c
    where h.user_id = ${timeline.userId} and h.time_ms between ${scan.startMs} and ${scan.endMs}
      and c.user_id = h.user_id and c.id = h.context_id and c.named_project_id in (${sql.join(project.ids)})
    order by h.time_ms limit 1`.execute(tx)
  return rows[0]?.time_ms
}

function eraseFrom(stretch: Heartbeat[], project: Project, page: Span, all: TimeCorrection[]): Heartbeat[] {
  const { startMs, endMs } = spanOf({ before: stretch, after: [] })
  const corrections = all.filter(each => each.endMs > startMs && each.startMs <= endMs)
  const edited = stretch.map(heartbeat => withoutProject(heartbeat, project, page, corrections))
  return edited.map((heartbeat, index) =>
    edited[index - 1] === stretch[index - 1] ? heartbeat : settled(heartbeat),
  )
}

/** Work that was moved out of the project stays, and takes the name of the project that it went to. */
function withoutProject(
  heartbeat: Heartbeat,
  { keys }: Project,
  page: Span,
  corrections: TimeCorrection[],
): Heartbeat {
  const { timeMs, sent, context } = heartbeat
  // A placeholder past the page must go now: once its predecessor is a marker, it no longer has the name.
  const isReached = timeMs >= page.startMs && (timeMs <= page.endMs || sent?.project === PLACEHOLDERS.project)
  if (!context || !isReached) return heartbeat

  const names = traceMoves(context.project, timeMs, corrections)
  const lastErased = names.findLastIndex(name => keys.has(projectKey(name)))
  if (lastErased < 0) return heartbeat
  const heir = names[lastErased + 1]
  if (heir === undefined) return toMarker(heartbeat)
  const renamed = inProject(context, heir)
  return { ...heartbeat, sent: renamed, context: renamed, isRenamed: true }
}

/** Its placeholders lose their source. They keep its project and language, but a branch is an erased name. */
function settled(heartbeat: Heartbeat): Heartbeat {
  const { sent, context } = heartbeat
  if (!sent || !context) return heartbeat
  const kept = makeContext({ ...sent, project: context.project, language: context.language })
  return kept.key === sent.key ? heartbeat : { ...heartbeat, sent: kept }
}
