import { randomUUID } from 'node:crypto'
import type { Import } from '../../../src/shared/api/imports'
import { SECOND_MS } from '../../../src/shared/time'
import { throttleEvents } from '../../core/live/updates'
import { ApiError } from '../../platform/http/errors'
import type { Services } from '../../services'
import { failAbandonedImports, finishImport } from './finish'
import { type ImportRow, insertImport, readImport, toImport, updateRunning } from './import-rows'
import { emptyOutcome } from './outcome'
import { SourceHistory } from './reconcile/source-history'
import { reconcileImport } from './reconcile/stored'
import { ImportError, type ImportSource } from './records'
import { CANCELLED, INTERRUPTED, SERVER_FAULT } from './running-imports'
import { type ImportRun, storeSource } from './store-source'

export interface NewImport {
  id?: string
  userId: number
  name: string
  /** An `ApiError` from it refuses the import before it begins. */
  open: (signal: AbortSignal) => ImportSource
}

const SAVE_EVERY_MS = SECOND_MS / 2
const REFETCH_EVERY_MS = 2 * SECOND_MS

/** Resolves once the import is recorded. The import continues in the background. */
export async function startImport(services: Services, request: NewImport): Promise<Import> {
  const { id = randomUUID(), userId, name, open } = request
  const controller = new AbortController()
  const source = open(controller.signal)
  await failAbandonedImports(services, userId)

  const inserted = insertImport(services, { id, user_id: userId, name })
  // Registered before its row is visible, or `failAbandonedImports` could fail it.
  const work = inserted
    .then(
      row => run(services, row, source, controller),
      () => undefined,
    )
    .catch((err: unknown) => services.log.error({ err, userId }, 'Could not record the end of an import'))
  services.imports.start(id, userId, controller, work)
  return toImport(await inserted)
}

/** A finished import is unchanged. One in another process stops when it next saves its progress. */
export async function cancelImport(services: Services, userId: number, id: string): Promise<Import> {
  const { db, imports } = services
  await readImport(db, userId, id)
  await updateRunning(db, id, { is_cancelled: 1 })
  await imports.cancel(id)
  return readImport(db, userId, id)
}

async function run(
  services: Services,
  row: ImportRow,
  source: ImportSource,
  controller: AbortController,
): Promise<void> {
  const { db, clock, log } = services
  const { signal } = controller
  const userId = row.user_id
  const outcome = emptyOutcome()
  const screens = throttleEvents(services, userId, REFETCH_EVERY_MS)

  async function saveProgress(): Promise<void> {
    const change = { outcome: JSON.stringify(outcome), alive_ms: clock.now() }
    const saved = await updateRunning(db, row.id, change)
    // Another process has deleted the account, or has marked this import as abandoned.
    if (!saved) controller.abort(INTERRUPTED)
    else if (saved.is_cancelled) controller.abort(CANCELLED)
  }

  // Saved on a timer, so that an import waiting out a rate limit does not look abandoned.
  let saving: Promise<void> | null = null
  const timer = setInterval(() => {
    saving ??= saveProgress()
      .catch((err: unknown) => log.warn({ err }, 'Could not save the progress of an import'))
      .finally(() => (saving = null))
  }, SAVE_EVERY_MS)

  try {
    const failure = await storeAndReconcile(
      { services, userId, outcome, signal, publish: screens.publish, history: new SourceHistory() },
      row.id,
      source,
    ).then(
      () => null,
      (error: unknown) => explain(services, signal.aborted ? signal.reason : error),
    )
    screens.end()
    await finishImport(services, row, outcome, failure)
  } finally {
    clearInterval(timer)
    await Promise.resolve(saving)
  }
}

async function storeAndReconcile(run: ImportRun, id: string, source: ImportSource): Promise<void> {
  try {
    await storeSource(run, source)
  } catch (error) {
    // The comparison shows how much time the missing days hold.
    if (error instanceof ImportError && error.code === 'days_missing') await reconcileImport(run, id)
    throw error
  }
  await reconcileImport(run, id)
}

function explain({ log }: Services, error: unknown): ImportError {
  if (error instanceof ImportError) return error
  if (error instanceof ApiError) return new ImportError('server_fault', error.message)
  log.error({ err: error }, 'An import failed')
  return SERVER_FAULT
}
