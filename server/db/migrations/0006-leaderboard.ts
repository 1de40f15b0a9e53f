import { type AnyDb, runDdl } from './ddl'

export function createLeaderboard(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
