import { type AnyDb, runDdl } from './ddl'

export function createRelays(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
