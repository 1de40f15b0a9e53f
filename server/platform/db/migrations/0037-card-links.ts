import { type AnyDb, runDdl } from './ddl'

export function createCardLinks(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
