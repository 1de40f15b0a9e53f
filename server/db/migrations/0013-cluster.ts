import { type AnyDb, runDdl } from './ddl'

export function createCluster(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
