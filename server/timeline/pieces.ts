import { setImmediate } from 'node:timers/promises'
import { snapshot } from '../db/database'
import type { Db } from '../db/schema'
import { labelContexts, type NamedLabels } from '../stats/labels'
import { measure } from '../time-rule/measure'
import { pathInProject } from '../time-rule/names'
import { ContextBook } from './context-book'
import { loadStretch, timeAhead } from './heartbeat-rows'
import { type Timeline, timeoutMs } from './timeline'

/** `endMs` is not part of it. */
export interface Interval {
  startMs: number
  endMs: number
}

/** Counted time in one context, as corrections have left it. Pieces never overlap. */
export interface Piece extends Interval, NamedLabels {
  entity: string
  /** Within the project. Null for a page, an application or added time. */
  path: string | null
  isAi: boolean
  /** The correction that added this time by hand. */
  added: { id: string; note: string } | null
  /** The last correction that moved it. */
  movedBy: string | null
}

const PAGE_SIZE = 1000

/** All counted time of an interval, in order and cut at its ends. It reads every heartbeat there at once. */
export async function readPieces(tx: Db, timeline: Timeline, interval: Interval): Promise<Piece[]> {
  const contexts = new ContextBook(tx, timeline)
  const credits = measure(await loadStretch({ tx, timeline, contexts }, interval), timeoutMs(timeline.active))
  const labels = await labelContexts(
    tx,
    timeline.userId,
    credits.map(({ context }) => contexts.idOf(context)),
  )
  return credits.flatMap(({ context, ...credit }) => {
    const [startMs, endMs] = [
      Math.max(credit.startMs, interval.startMs),
      Math.min(credit.endMs, interval.endMs),
    ]
    const label = labels.get(contexts.idOf(context))
    if (!label || startMs >= endMs) return []
    const isAi = context.category === 'ai coding'
    return {
      ...label,
      startMs,
      endMs,
      entity: context.entity,
      path: pathInProject(context),
      isAi,
      added: null,
      movedBy: null,
    }
  })
}

/**
 * The same in pages, which other requests can pass between. Call it outside any transaction. The pages agree
 * with each other if the timeline's revision is the same afterwards.
 */
export async function* readPiecesInPages(
  db: Db,
  timeline: Timeline,
  interval: Interval,
): AsyncGenerator<Piece[]> {
  for (let { startMs } = interval; startMs < interval.endMs;) {
    const page = await snapshot(db, async tx => {
      const reachMs = await timeAhead(tx, timeline.userId, startMs, PAGE_SIZE)
      const endMs = Math.min(reachMs ?? Infinity, interval.endMs)
      return { endMs, pieces: await readPieces(tx, timeline, { startMs, endMs }) }
    })
    yield page.pieces
    startMs = page.endMs
    await setImmediate()
  }
}
