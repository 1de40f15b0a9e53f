import { randomUUID } from 'node:crypto'
import type { z } from 'zod'
import type {
  Correction,
  CorrectionList,
  CorrectionMade,
  CorrectionsQuery,
  Effect,
  NewCorrection,
} from '../../../src/shared/api/corrections'
import { toInstant } from '../../../src/shared/time'
import { announceHistoryChanged } from '../../core/live/history-changed'
import { snapshot } from '../../platform/db/database'
import { type Db, toFlag } from '../../platform/db/schema'
import { ok } from '../../platform/http/api'
import { invalidInput, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { type Merges, sameProjectKeys } from '../../time/rule/merges'
import { projectKey } from '../../time/rule/names'
import { type CorrectionRow, loadMerges } from '../../time/timeline/correction-rows'
import { findProject } from '../../time/timeline/projects'
import { type OpenTimeline, withSnapshot } from '../../time/timeline/timeline'
import {
  assertCanMerge,
  assertIsAgentSession,
  assertIsName,
  assertRoomFor,
  readInterval,
  refusal,
} from './checks'
import { measureEffect } from './effect'
import { applyInPages, startCorrection, startUndo } from './in-pages'
import { countCorrections, findCorrection } from './rows'

export type Request = z.output<typeof NewCorrection>

export interface Caller {
  services: Services
  userId: number
  isPreview: boolean
}

export async function makeCorrection(
  { services, userId, isPreview }: Caller,
  request: Request,
  id: string = randomUUID(),
): Promise<CorrectionMade> {
  const { db, clock, features } = services
  let row = await withSnapshot(db, userId, open => toRow(open, id, request, clock.now()))
  const { effect, hasChange } = await measureEffect(db, userId, { after: row })
  const hasMatch =
    request.kind === 'merge'
      ? await hasProject(db, userId, request.from)
      : request.kind === 'add' || hasChange
  if (isPreview) return { ...toCorrection(row), id: null, effect, hasMatch }

  await applyInPages(services, userId, async open => {
    // Checked again under the lock, as another request may have merged or corrected since.
    row = await toRow(open, id, request, clock.now())
    const isRename = request.kind === 'merge' && !(await findProject(open.tx, userId, request.into))
    const task = await startCorrection(open, row)
    // `amend` cannot run this hook: an import can store a merge before its target has time, like a rename.
    if (isRename)
      for (const feature of features)
        await feature.onProjectRenamed?.(open.tx, userId, request.from, request.into)
    return task
  })
  await announceHistoryChanged(services, userId)
  return { ...toCorrection(row), effect, hasMatch }
}

async function hasProject(db: Db, userId: number, name: string): Promise<boolean> {
  return (await findProject(db, userId, name)) !== undefined
}

async function toRow(
  open: OpenTimeline,
  id: string,
  request: Request,
  nowMs: number,
): Promise<CorrectionRow> {
  const { tx, timeline } = open
  const columns = toColumns(request, await loadMerges(tx, timeline.userId), nowMs)
  const { count, newestMs } = await countCorrections(tx, timeline.userId)
  assertRoomFor(count + 1)
  if (columns.agent_session !== null) await assertIsAgentSession(open, columns.agent_session)
  // A new correction must sort after all existing ones, even if another server's clock is ahead.
  return {
    ...columns,
    id,
    number: ++timeline.lastId,
    created_ms: Math.max(nowMs, newestMs ?? 0),
  }
}

export async function undoCorrection({ services, userId, isPreview }: Caller, id: string): Promise<Effect> {
  async function find(db: Db): Promise<CorrectionRow> {
    const row = await findCorrection(db, userId, id)
    if (!row) throw notFound('Correction')
    return row
  }
  const { effect } = await measureEffect(services.db, userId, { before: await find(services.db) })
  if (isPreview) return effect
  await applyInPages(services, userId, async open => startUndo(open, await find(open.tx)))
  await announceHistoryChanged(services, userId)
  return effect
}

export function listCorrections(
  db: Db,
  userId: number,
  { start, end, page, limit }: CorrectionsQuery,
): Promise<CorrectionList> {
  const [startMs, endMs] = [Date.parse(start ?? ''), Date.parse(end ?? '')]
  if (endMs <= startMs) throw invalidInput('end', 'End must be after start')
  return snapshot(db, async tx => {
    const matching = tx
      .selectFrom('corrections')
      .where('user_id', '=', userId)
      .$if(start !== undefined, query => query.where('end_ms', '>', startMs))
      .$if(end !== undefined, query => query.where('start_ms', '<', endMs))
    const { total } = await matching
      .select(({ fn }) => fn.countAll<number>().as('total'))
      .executeTakeFirstOrThrow()
    const rows = await matching
      .selectAll()
      .orderBy('created_ms', 'desc')
      .orderBy('number', 'desc')
      .limit(limit)
      .offset((page - 1) * limit)
      .execute()
    return { ...ok(rows.map(toCorrection)), page, limit, total }
  })
}

/** Validates a request and converts it to a row's columns. */
export function toColumns(
  request: Request,
  merges: Merges,
  nowMs: number,
): Omit<CorrectionRow, 'id' | 'number' | 'created_ms'> {
  const { kind } = request
  if (request.kind === 'merge') {
    assertCanMerge(merges, request.from, request.into)
    const target = { project: request.into, project_key: projectKey(request.into) }
    return {
      kind,
      ...target,
      source: request.from,
      source_keys: null,
      start_ms: null,
      end_ms: null,
      agent_session: null,
      spares_added: 0,
      ticket: null,
      note: '',
    }
  }

  const { startMs, endMs } = readInterval(request, nowMs)
  const project = request.kind === 'remove' ? null : request.project
  const source =
    (request.kind === 'remove' ? request.project : request.kind === 'move' && request.from) || null
  const sourceKeys = source === null ? null : sameProjectKeys(merges, projectKey(source))
  if (project !== null) assertIsName('project', project)
  const ticket = request.kind === 'remove' ? null : (request.ticket ?? null)
  const agentSession = request.kind === 'add' ? null : (request.agentSession ?? null)
  if (ticket !== null && agentSession !== null) {
    const message = "An agent's time takes its ticket from its branch. Assign the branch instead"
    throw refusal('ticket_with_agent', 'ticket', message)
  }
  if (ticket === null && project !== null && sourceKeys?.includes(projectKey(project))) {
    throw refusal('same_project', 'project', 'This time is in that project already')
  }
  return {
    kind,
    start_ms: startMs,
    end_ms: endMs,
    project,
    project_key: project && projectKey(project),
    source,
    source_keys: sourceKeys && JSON.stringify(sourceKeys),
    agent_session: agentSession,
    spares_added: toFlag(request.kind === 'remove' && request.sparesAdded === true),
    ticket,
    note: request.note,
  }
}

export function toCorrection(row: CorrectionRow): Correction {
  const { id, kind, project, source, note } = row
  return {
    id,
    kind,
    start: row.start_ms === null ? null : toInstant(row.start_ms),
    end: row.end_ms === null ? null : toInstant(row.end_ms),
    project: kind === 'merge' ? null : (project ?? source),
    from: kind === 'remove' ? null : source,
    into: kind === 'merge' ? project : null,
    agentSession: row.agent_session,
    sparesAdded: row.spares_added === 1,
    ticket: row.ticket,
    note,
    createdAt: toInstant(row.created_ms),
  }
}
