import { snapshot } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { type AgentCredit, agentCreditsWithin } from '../rule/agents'
import { AI_CATEGORY, type Context } from '../rule/context'
import type { Interval } from '../rule/corrections'
import { entityName, fileName, languageKey, pathInProject } from '../rule/names'
import { clientKey } from './clients'
import { loadCorrectionRows, toTimeCorrection } from './correction-rows'
import { loadEvidence } from './evidence'
import { intervalPages } from './heartbeat-pages'
import { createLabeller, type NamedLabels } from './labels'
import { readOwnTime } from './own-time'
import { createProjectFinder } from './projects'
import { PAGE_SIZE } from './rewrite'
import { openForReading, type Timeline } from './timeline'

/** The user's own time takes only two numbers of each heartbeat, so its pages can be large. */
const OWN_PAGE_SIZE = 10_000

interface Description extends NamedLabels {
  entity: string
  /** The path within the project. Null for a page, an application or added time. */
  path: string | null
  isAi: boolean
  /** After merges. */
  projectId: number | null
  /** As it was sent, where `names.branch` is a label. */
  branch: string | null
  /** The correction that decides its ticket, as in `contexts.correction_id`. */
  correctionId: string | null
}

/** Counted time in one context, as corrections have left it. Pieces never overlap. */
export interface Piece extends Interval, Description {
  /** The correction that added this time by hand. */
  added: { id: string; note: string } | null
  /** The id of the last correction that moved this time. */
  movedBy: string | null
}

/** An agent's time in one context, or with no length the usage of one heartbeat. */
export interface AgentPiece
  extends
    Interval,
    Description,
    Pick<AgentCredit, 'sessionHash' | 'session' | 'usage' | 'hashLow' | 'isWholeSecond'> {
  userAgent: string | null
  /** As the totals store them, whatever the aliases. */
  machine: string | null
  languageKey: string
  /** The last correction that moved it. */
  movedBy: string | null
}

/** All counted time in an interval, sorted and clipped to it. Loads all of its heartbeats at once. */
export async function readPieces(tx: Db, timeline: Timeline, interval: Interval): Promise<Piece[]> {
  const open = openForReading(tx, timeline)
  const rows = await loadCorrectionRows(open, interval)
  const credits = await readOwnTime(open, interval, rows.flatMap(toTimeCorrection))
  if (credits.length === 0) return []

  const notes = new Map(rows.map(row => [row.id, row.note]))
  const descriptions = await describe(tx, timeline.userId, new Set(credits.map(credit => credit.context)))
  return credits.map(({ startMs, endMs, context, addedBy }) => ({
    startMs,
    endMs,
    added: addedBy === undefined ? null : { id: addedBy, note: notes.get(addedBy) ?? '' },
    movedBy: context.movedBy ?? null,
    ...(descriptions.get(context) as Description),
  }))
}

/**
 * Like `readPieces`, but yields to other requests between pages, so call it outside any transaction. The
 * pages are consistent if the timeline's revision is unchanged afterwards.
 */
export async function* readPiecesInPages(
  db: Db,
  timeline: Timeline,
  interval: Interval,
): AsyncGenerator<Piece[]> {
  for await (const page of intervalPages(db, timeline.userId, interval, OWN_PAGE_SIZE))
    yield await snapshot(db, tx => readPieces(tx, timeline, page))
}

/**
 * Labels contexts by value, because under another timeout a move can produce a context that has no stored id.
 */
async function describe(tx: Db, userId: number, contexts: Set<Context>): Promise<Map<Context, Description>> {
  const findProject = await createProjectFinder(tx, userId)
  const clients = await tx.selectFrom('clients').select(['key', 'id']).where('user_id', '=', userId).execute()
  const clientIds = new Map(clients.map(({ key, id }) => [key, id]))
  const sources = [...contexts].map(context => ({
    ...context,
    context,
    project_id: findProject(context.project)?.id ?? null,
    client_id: clientIds.get(clientKey(context)) ?? 0,
    language_key: languageKey(context.language),
    path: pathInProject(context),
  }))
  const label = await createLabeller(tx, userId, sources)
  return new Map(
    sources.map(source => {
      const { context, path, category } = source
      const entity = entityName(source)
      return [
        context,
        {
          ...label(source),
          fileName: fileName(entity, path),
          entity,
          path,
          isAi: category === AI_CATEGORY,
          projectId: source.project_id,
          branch: context.branch,
          correctionId: context.correctionId ?? null,
        },
      ]
    }),
  )
}

/** All agent time and usage in an interval, in pages. Within a page, each session's pieces are in order. */
export async function* readAgentPiecesInPages(
  db: Db,
  timeline: Timeline,
  interval: Interval,
): AsyncGenerator<AgentPiece[]> {
  if (!timeline.hasAgents) return
  for await (const page of intervalPages(db, timeline.userId, interval, PAGE_SIZE)) {
    yield await snapshot(db, async tx => {
      const evidence = await loadEvidence(openForReading(tx, timeline), page)
      const credits = agentCreditsWithin(page, evidence, timeline.active).filter(
        each => each.startMs < page.endMs,
      )
      const descriptions = await describe(tx, timeline.userId, new Set(credits.map(credit => credit.context)))
      return credits.map(
        ({ startMs, endMs, sessionHash, session, usage, context, hashLow, isWholeSecond }) => ({
          startMs,
          endMs,
          sessionHash,
          session,
          usage,
          hashLow,
          isWholeSecond,
          userAgent: context.userAgent,
          machine: context.machine,
          languageKey: languageKey(context.language),
          movedBy: context.movedBy ?? null,
          ...(descriptions.get(context) as Description),
        }),
      )
    })
  }
}
