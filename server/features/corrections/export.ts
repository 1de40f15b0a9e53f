import { z } from 'zod'
import { NewCorrection } from '../../../src/shared/api/corrections'
import { text } from '../../../src/shared/api/envelope'
import { CORRECTIONS_MAX, IMPORTED_CORRECTIONS_MAX } from '../../../src/shared/correction-limits'
import { NAME_MAX } from '../../../src/shared/limits'
import { toInstant } from '../../../src/shared/time'
import { checked, InstantMs, keysetPages, type Owner, type Section } from '../../core/export-section'
import type { TaskHandle } from '../../platform/tasks/task'
import { FUTURE_LIMIT_MS } from '../../time/rule/heartbeat'
import { projectKey, projectName } from '../../time/rule/names'
import { type CorrectionRow, loadMerges, sourceKeysOf } from '../../time/timeline/correction-rows'
import type { OpenTimeline } from '../../time/timeline/timeline'
import { assertCanMerge, assertRoomFor } from './checks'
import { toColumns, toCorrection } from './columns'
import { applyInPages, startCorrection, startUndo } from './in-pages'
import { countCorrections, findCorrection, recordUndone, wasUndone } from './rows'
import { markLongSession } from './suspects'

const CorrectionLine = z.object({
  id: z.uuid(),
  createdAt: InstantMs,
  correction: NewCorrection,
  /** The keys of the source project and those merged into it. A key can be longer than its name. */
  sourceKeys: z
    .array(text(3 * NAME_MAX))
    .min(1)
    .max(CORRECTIONS_MAX)
    .optional(),
})

type Line = z.output<typeof CorrectionLine>

const CORRECTIONS: Section = {
  kind: 'correction',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db.selectFrom('corrections').selectAll().where('user_id', '=', userId),
      { by: 'number', size: 500 },
      toLine,
    ),

  restore: checked(CorrectionLine, restoreCorrection),
}

const UNDONE_CORRECTIONS: Section = {
  kind: 'undoneCorrection',

  pages: ({ services, userId }) =>
    keysetPages(
      services.db.selectFrom('undone_corrections').selectAll().where('user_id', '=', userId),
      { by: 'number', size: 1000 },
      ({ id }) => ({ id }),
    ),

  restore: checked(CorrectionLine.pick({ id: true }), async ({ services, userId }, { id }) => {
    await applyInPages(services, userId, async open => {
      const row = await findCorrection(open.tx, userId, id)
      return row ? startUndo(open, row) : recordUndone(open, id).then(() => null)
    })
    return null
  }),
}

const KEPT_SESSIONS: Section = {
  kind: 'keptSession',

  async *pages({ services, userId }) {
    const rows = await services.db
      .selectFrom('long_sessions')
      .select('at_ms')
      .where(where => where.and({ user_id: userId, is_kept: 1 }))
      .orderBy('at_ms')
      .execute()
    yield rows.map(row => ({ at: toInstant(row.at_ms) }))
  },

  restore: checked(z.object({ at: InstantMs }), async ({ services, userId }, { at }) => {
    await markLongSession(services.db, userId, at, true)
    return null
  }),
}

/** Undone corrections are restored first, because a later merge may conflict with an undone one. */
export const CORRECTION_SECTIONS: Section[] = [UNDONE_CORRECTIONS, CORRECTIONS, KEPT_SESSIONS]

function toLine(row: CorrectionRow): object {
  const { id, createdAt, ...fields } = toCorrection(row)
  const correction = Object.fromEntries(Object.entries(fields).filter(([, value]) => value))
  return { id, createdAt, correction, sourceKeys: sourceKeysOf(row) ?? undefined }
}

async function restoreCorrection({ services, userId }: Owner, line: Line): Promise<null> {
  const { id, correction, sourceKeys } = line
  const nowMs = services.clock.now()
  const columns = toColumns(correction, new Map(), nowMs + FUTURE_LIMIT_MS)
  const row = { ...columns, id, number: 0, created_ms: Math.min(line.createdAt, nowMs) }
  if (row.source_keys !== null && sourceKeys) row.source_keys = JSON.stringify(sourceKeys.map(projectKey))

  await applyInPages(services, userId, open => restoreRow(open, row))
  return null
}

async function restoreRow(open: OpenTimeline, row: CorrectionRow): Promise<TaskHandle | null> {
  const { tx, timeline } = open
  const { userId } = timeline
  if ((await wasUndone(tx, userId, row.id)) || (await findCorrection(tx, userId, row.id))) return null
  if (row.kind === 'merge') {
    const merges = await loadMerges(tx, userId)
    if (merges.get(projectKey(row.source)) === row.project_key) return null
    assertCanMerge(merges, projectName(row.source), projectName(row.project))
  }
  assertRoomFor((await countCorrections(tx, userId)).count + 1, IMPORTED_CORRECTIONS_MAX)
  return startCorrection(open, { ...row, number: ++timeline.lastId })
}
