import { type AnyDb, runDdl } from './ddl'

export function createReviewLinks(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
