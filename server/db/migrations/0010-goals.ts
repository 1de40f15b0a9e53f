import { type AnyDb, runDdl } from './ddl'

export function createGoals(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
