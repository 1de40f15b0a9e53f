import { setImmediate } from 'node:timers/promises'
import { sql } from 'kysely'
import type { Db } from '../db/schema'
import type { Services } from '../services'
import { PLACEHOLDERS } from '../time-rule/context'
import { inProject, type TimeCorrection, traceMoves } from '../time-rule/corrections'
import { type Heartbeat, toMarker } from '../time-rule/heartbeat'
import { projectKey } from '../time-rule/names'
import type { Span } from '../time-rule/sessions'
import {
  type CorrectionRow,
  loadCorrectionRows,
  loadCorrections,
  sourceKeysOf,
  toTimeCorrection,
} from '../timeline/correction-rows'
import { timeAhead } from '../timeline/heartbeat-rows'
import { PAGE_SIZE } from '../timeline/rewrite'
import { openForReading, type OpenTimeline, readTimeline, withTimeline } from '../timeline/timeline'
import { amend, differenceOf } from './apply'
import { erasePage, finishErasing, forgetUnusedNames, SCAN_SIZE } from './erasing'

/** A project with all that were merged into it. The span bounds their heartbeats. */
interface Project extends Span {
  id: number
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
    await withTimeline(db, userId, open => eraseCorrections(open, project))
    await forgetUnusedNames(db, userId)
  }
  await finishErasing(services, userId)
}

async function readProject(db: Db, userId: number, projectId: number): Promise<Project | null> {
  const rows = await db
    .selectFrom('projects')
    .select(['key', 'first_heartbeat_ms', 'last_heartbeat_ms'])
    .where('user_id', '=', userId)
    .where(where => where('id', '=', projectId).or('merged_into', '=', projectId))
    .execute()
  if (rows.length === 0) return null
  return {
    id: projectId,
    keys: new Set(rows.map(row => row.key)),
    startMs: Math.min(...rows.map(row => row.first_heartbeat_ms)),
    endMs: Math.max(...rows.map(row => row.last_heartbeat_ms)),
  }
}

async function eraseHeartbeats({ db, clock }: Services, userId: number, project: Project): Promise<void> {
  const corrections = await loadCorrections(openForReading(db, await readTimeline(db, userId)), ALL_TIME)
  const moves = corrections.filter(({ kind }) => kind === 'move')
  const movedIn = moves.filter(move => project.keys.has(projectKey(move.project)))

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
        await erasePage(open, page, clock.now(), stretch =>
          stretch.map(each => withoutProject(each, project, page, moves)),
        )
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
      and c.user_id = h.user_id and c.id = h.context_id and c.project_id = ${project.id}
    order by h.time_ms limit 1`.execute(tx)
  return rows[0]?.time_ms
}

/** Work that was moved out of the project stays, and takes the name of the project that it is in now. */
function withoutProject(
  heartbeat: Heartbeat,
  { keys }: Project,
  page: Span,
  moves: TimeCorrection[],
): Heartbeat {
  const { timeMs, sent, context } = heartbeat
  // A placeholder past the page must go now: once its predecessor is a marker, it no longer has the name.
  const isReached = timeMs >= page.startMs && (timeMs <= page.endMs || sent?.project === PLACEHOLDERS.project)
  if (!context || !isReached) return heartbeat

  const names = traceMoves(context.project, timeMs, moves)
  const shown = names.at(-1) ?? null
  if (keys.has(projectKey(shown))) return toMarker(heartbeat)
  if (!names.some(name => keys.has(projectKey(name)))) return heartbeat
  const renamed = inProject(context, shown)
  return { ...heartbeat, sent: renamed, context: renamed }
}

/** All in one transaction: once its merges are gone, a second run could no longer find all of the project. */
async function eraseCorrections(open: OpenTimeline, project: Project): Promise<void> {
  const { userId } = open.timeline
  const rows = await loadCorrectionRows(open, ALL_TIME)
  const merges = await open.tx
    .selectFrom('corrections')
    .selectAll()
    .where(where => where.and({ user_id: userId, kind: 'merge' }))
    .execute()
  const corrections = rows.flatMap(toTimeCorrection)
  const amendments = [...rows, ...merges]
    .map((before, index) => ({ before, after: withoutNames(before, project, corrections.slice(index + 1)) }))
    .filter(({ before, after }) => before !== after)
  for (const amendment of amendments) await amend(open, amendment, await differenceOf(open, amendment))
}

/** The correction as it is to stay. Undefined if nothing is left of it. */
function withoutNames(
  row: CorrectionRow,
  { keys }: Project,
  later: TimeCorrection[],
): CorrectionRow | undefined {
  const isErased = (name: string | null): boolean => name !== null && keys.has(projectKey(name))
  if (row.kind === 'add') {
    const names = traceMoves(row.project, row.start_ms ?? 0, later)
    const shown = names.at(-1) ?? null
    // What it replaced must not come back to another project.
    if (isErased(shown)) return { ...row, kind: 'remove', project: null, project_key: null, note: '' }
    return names.some(isErased) ? { ...row, project: shown, project_key: projectKey(shown) } : row
  }
  if (isErased(row.project)) return undefined

  const sourceKeys = sourceKeysOf(row)
  const kept = sourceKeys?.filter(key => !keys.has(key)) ?? []
  if (!sourceKeys || kept.length === sourceKeys.length) return row
  const [source] = kept
  return source === undefined ? undefined : { ...row, source, source_keys: JSON.stringify(kept) }
}
