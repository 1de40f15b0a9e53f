import { type AnyDb, runDdl } from './ddl'

export function createCorrections(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
