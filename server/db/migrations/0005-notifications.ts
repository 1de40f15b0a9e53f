import { type AnyDb, runDdl } from './ddl'

export function createNotifications(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
