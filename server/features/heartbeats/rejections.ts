import { hash } from 'node:crypto'
import { type SelectQueryBuilder, sql } from 'kysely'
import { type Rejection, REJECTION_DAYS, REJECTIONS_MAX } from '../../../src/shared/api/heartbeats'
import { DAY_MS, toInstant } from '../../../src/shared/time'
import { inByteOrder } from '../../platform/db/byte-order'
import type { Db, Tables } from '../../platform/db/schema'
import type { Services } from '../../services'
import { UNKNOWN } from '../../time/rule/names'
import type { Sender } from '../../time/senders/sender'
import { parseUserAgent } from '../../time/senders/user-agent'
import { readNaming } from '../../time/timeline/aliases'
import { withTimeline } from '../../time/timeline/timeline'
import type { Upload } from './after-upload'
import { type Adjustment, FieldReader } from './field-reader'
import { uploadedSender } from './item-sender'
import { describeErrors, isItem } from './read-item'
import type { RejectionsTable } from './tables'

/** An accepted item, with its fields that were cut or dropped. */
export interface AdjustedItem {
  item: unknown
  adjustments: Adjustment[]
}

type Fault = Pick<RejectionsTable, 'outcome' | 'field' | 'reason'>

/**
 * Counts an upload's rejected items and adjusted fields by sender and reason. No item content is stored, and
 * reasons name only fields, so erasing a project has nothing to delete here.
 */
export async function recordRejections(services: Services, upload: Upload): Promise<void> {
  if (upload.rejected.length === 0 && upload.adjusted.length === 0) return
  const rows = tally(upload, services.clock.now())
  const { userId } = upload
  // The lock stops concurrent uploads from taking the list over its limit.
  await withTimeline(services, userId, async ({ tx }) => {
    await tx
      .insertInto('rejections')
      .values(rows)
      .onConflict(conflict =>
        conflict
          .columns(['user_id', 'key'])
          .doUpdateSet({ count: sql`rejections.count + excluded.count`, last_ms: sql`excluded.last_ms` }),
      )
      .execute()
    await tx
      .deleteFrom('rejections')
      .where('user_id', '=', userId)
      .where('key', 'not in', newest(tx, userId).select('key'))
      .execute()
  })
}

function tally({ userId, sender, rejected, adjusted }: Upload, nowMs: number): RejectionsTable[] {
  const rows = new Map<string, RejectionsTable>()
  const editorOf = editorFinder()
  function count(item: unknown, faults: Fault[]): void {
    // The item is asked first, because WakaTime's CLI sends one queue for all of a machine's editors.
    const own = isItem(item) ? uploadedSender(item, sender, new FieldReader([])) : sender
    const [machine, editor] = [own.machine ?? UNKNOWN, editorOf(own)]
    for (const fault of faults) {
      const identity = JSON.stringify([
        machine,
        editor,
        fault.reason,
        ...(fault.field ? [fault.outcome] : []),
      ])
      const row = rows.get(identity)
      if (row) row.count++
      else if (rows.size < REJECTIONS_MAX) {
        const key = hash('sha256', identity, 'base64url').slice(0, 16)
        rows.set(identity, { user_id: userId, key, machine, editor, ...fault, count: 1, last_ms: nowMs })
      }
    }
  }
  for (const each of rejected)
    count(each.item, [{ outcome: 'rejected', field: null, reason: describeErrors(each) }])
  for (const { item, adjustments } of adjusted)
    count(
      item,
      adjustments.map(each => ({ ...each, reason: `${each.field} ${each.reason}` })),
    )
  return [...rows.values()]
}

/** A faulty plugin spoils every item of a batch alike, so each user agent is parsed once. */
function editorFinder(): (sender: Sender) => string {
  const editors = new Map<string | null, string>()
  return ({ userAgent }) => {
    const editor = editors.get(userAgent) ?? parseUserAgent(userAgent ?? '').editor.toWellFormed()
    editors.set(userAgent, editor)
    return editor
  }
}

/** Rejections come first, so that no number of adjusted fields pushes out the news of lost time. */
function newest(db: Db, userId: number): SelectQueryBuilder<Tables, 'rejections', object> {
  return db
    .selectFrom('rejections')
    .where('user_id', '=', userId)
    .orderBy(sql`case when outcome = 'rejected' then 0 else 1 end`)
    .orderBy('last_ms', 'desc')
    .orderBy('count', 'desc')
    .orderBy(inByteOrder(db, 'key'))
    .limit(REJECTIONS_MAX)
}

export async function listRejections(db: Db, userId: number): Promise<Rejection[]> {
  const rows = await newest(db, userId)
    .select(['machine', 'editor', 'outcome', 'field', 'reason', 'count', 'last_ms'])
    .execute()
  const naming = await readNaming(db, userId)
  return rows.map(({ machine, editor, last_ms, ...row }) => ({
    machine: naming.nameOf('machine', machine),
    editor: naming.nameOf('editor', editor),
    ...row,
    lastRejectedAt: toInstant(last_ms),
  }))
}

export async function clearRejections(db: Db, userId: number): Promise<void> {
  await db.deleteFrom('rejections').where('user_id', '=', userId).execute()
}

export async function deleteOldRejections({ db, clock }: Services): Promise<void> {
  await db
    .deleteFrom('rejections')
    .where('last_ms', '<', clock.now() - REJECTION_DAYS * DAY_MS)
    .execute()
}
