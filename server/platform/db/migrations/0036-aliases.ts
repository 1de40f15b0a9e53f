import { type AnyDb, runDdl } from './ddl'

export function createAliases(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
