import { randomUUID } from 'node:crypto'
import type {
  CorrectionList,
  CorrectionMade,
  CorrectionsQuery,
  Effect,
} from '../../../src/shared/api/corrections'
import { announceHistoryChanged } from '../../core/live/history-changed'
import { countRows } from '../../platform/db/count-rows'
import { snapshot } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ok } from '../../platform/http/api'
import { invalidInput, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { type CorrectionRow, loadMerges } from '../../time/timeline/correction-rows'
import { findProject } from '../../time/timeline/projects'
import { type OpenTimeline, withSnapshot } from '../../time/timeline/timeline'
import { assertIsAgentSession, assertRoomFor } from './checks'
import { type CorrectionRequest, toColumns, toCorrection } from './columns'
import { measureEffect } from './effect'
import { applyInPages, startCorrection, startUndo } from './in-pages'
import { countCorrections, findCorrection } from './rows'

export interface Caller {
  services: Services
  userId: number
  isPreview: boolean
}

export async function makeCorrection(
  { services, userId, isPreview }: Caller,
  request: CorrectionRequest,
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
  request: CorrectionRequest,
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
    const total = await countRows(matching)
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
