import { type AnyDb, runDdl } from './ddl'

export function addProjectColors(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
