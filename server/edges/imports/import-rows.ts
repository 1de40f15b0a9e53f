import type { Selectable } from 'kysely'
import { type Import, KEPT_IMPORTS, type Reconciliation } from '../../../src/shared/api/imports'
import { NAME_MAX } from '../../../src/shared/limits'
import { toInstant } from '../../../src/shared/time'
import { THIS_MACHINE } from '../../platform/cluster/machine'
import { isUniqueViolation } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { ApiError, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { countsInWords, emptyOutcome, type Outcome, toStorableText } from './outcome'
import type { ImportsTable } from './tables'

export type ImportRow = Selectable<ImportsTable>

export function alreadyRunning(): ApiError {
  return new ApiError(
    409,
    'import_running',
    'Another import is still running. Wait until it has ended, or cancel it',
  )
}

export async function insertImport(
  { db, clock }: Services,
  entry: Pick<ImportRow, 'id' | 'user_id' | 'name'>,
): Promise<ImportRow> {
  const row = await db
    .insertInto('imports')
    .values({
      ...entry,
      name: toStorableText(entry.name, NAME_MAX),
      status: 'running',
      outcome: JSON.stringify(emptyOutcome()),
      created_ms: clock.now(),
      alive_ms: clock.now(),
      host: THIS_MACHINE,
      pid: process.pid,
    })
    .returningAll()
    .executeTakeFirstOrThrow()
    .catch((error: unknown) => {
      throw isUniqueViolation(error) ? alreadyRunning() : error
    })
  const own = db.selectFrom('imports').select('number').where('user_id', '=', row.user_id)
  await db
    .deleteFrom('imports')
    .where('user_id', '=', row.user_id)
    .where('number', 'not in', own.orderBy('number', 'desc').limit(KEPT_IMPORTS))
    .execute()
  return row
}

/** Returns the row, if it was still running. */
export function updateRunning(
  db: Db,
  id: string,
  change: Partial<ImportRow>,
): Promise<ImportRow | undefined> {
  return db
    .updateTable('imports')
    .set(change)
    .where(where => where.and({ id, status: 'running' }))
    .returningAll()
    .executeTakeFirst()
}

export function findRunning(db: Db, userId?: number): Promise<ImportRow[]> {
  const running = db.selectFrom('imports').selectAll().where('status', '=', 'running')
  return (userId === undefined ? running : running.where('user_id', '=', userId)).execute()
}

export async function listImports(db: Db, userId: number): Promise<Import[]> {
  const own = db.selectFrom('imports').selectAll().where('user_id', '=', userId)
  return (await own.orderBy('number', 'desc').execute()).map(toImport)
}

export function readImportRow(db: Db, userId: number, id: string): Promise<ImportRow> {
  return db
    .selectFrom('imports')
    .selectAll()
    .where(where => where.and({ id, user_id: userId }))
    .executeTakeFirstOrThrow(() => notFound('Import'))
}

export async function readImport(db: Db, userId: number, id: string): Promise<Import> {
  return toImport(await readImportRow(db, userId, id))
}

export function outcomeOf(row: ImportRow): Outcome {
  // Release 0.1.0 stored fewer fields, and a timeout for Hackatime that does not give its totals.
  const outcome = { ...emptyOutcome(), ...(JSON.parse(row.outcome) as Partial<Outcome>) }
  return outcome.source === 'hackatime' ? { ...outcome, sourceRules: {} } : outcome
}

export function toImport(row: ImportRow): Import {
  const { id, status, name, failure_code: failure } = row
  const outcome = outcomeOf(row)
  const message = row.failure ?? countsInWords(outcome)
  const reconciliation = JSON.parse(row.reconciliation ?? 'null') as Reconciliation | null
  const createdAt = toInstant(row.created_ms)
  return { id, status, name, ...outcome, failure, message, reconciliation, createdAt }
}
