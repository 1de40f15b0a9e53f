import type { Import } from '../../../../src/shared/api/imports'
import type { Db } from '../../../platform/db/schema'
import type { Services } from '../../../services'
import { readTimeline } from '../../../time/timeline/timeline'
import { readImport, readImportRow, updateRunning } from '../import-rows'
import type { ImportRun } from '../store-source'
import { type Baseline, makeBaseline } from './baseline'
import { reconcile } from './reconcile'

/** The last step of an import that has read its source to the end. */
export async function reconcileImport(
  { services, userId, outcome, history }: ImportRun,
  id: string,
): Promise<void> {
  if (outcome.stored + outcome.duplicates === 0) return
  const { active } = await readTimeline(services.db, userId)
  const baseline = await makeBaseline(history, outcome, active.timezone)
  // No setting here pads a gap, so the timeout of a source that does would not give its totals.
  if (baseline.isTimeoutInferred && !baseline.rule?.paddingMinutes)
    outcome.sourceRules.idleTimeoutMinutes = baseline.rule?.timeoutMinutes
  await updateRunning(services.db, id, {
    baseline: JSON.stringify(baseline),
    reconciliation: JSON.stringify(await reconcile(services, userId, baseline)),
  })
}

export async function reconcileAgain(services: Services, userId: number, id: string): Promise<Import> {
  const { db } = services
  const { baseline } = await readImportRow(db, userId, id)
  if (baseline !== null) {
    const reconciliation = await reconcile(services, userId, JSON.parse(baseline) as Baseline)
    await db
      .updateTable('imports')
      .set({ reconciliation: JSON.stringify(reconciliation) })
      .where('id', '=', id)
      // An erasure may have come in between.
      .where('baseline', 'is not', null)
      .execute()
  }
  return readImport(db, userId, id)
}

/** The monthly totals would go on telling of erased time. */
export async function forgetReconciliations(tx: Db, userId: number): Promise<void> {
  await tx
    .updateTable('imports')
    .set({ baseline: null, reconciliation: null })
    .where('user_id', '=', userId)
    .execute()
}
