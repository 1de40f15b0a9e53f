import { type AnyDb, runDdl } from './ddl'

export function createProfiles(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
