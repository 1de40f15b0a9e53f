import { type AnyDb, runDdl } from './ddl'

export function addReconciliation(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
