import { type AnyDb, runDdl } from './ddl'

export function addAdjustedFields(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
