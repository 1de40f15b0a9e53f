import { type AnyDb, runDdl } from './ddl'

export function addReconciliation(db: AnyDb): Promise<void> {
  return runDdl(db, () => [
    'alter table imports add column baseline text',
    'alter table imports add column reconciliation text',
  ])
}
