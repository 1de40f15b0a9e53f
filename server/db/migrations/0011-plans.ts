import { type AnyDb, runDdl } from './ddl'

export function createPlans(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
