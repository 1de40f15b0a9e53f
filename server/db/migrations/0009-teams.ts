import { type AnyDb, runDdl } from './ddl'

export function createTeams(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
