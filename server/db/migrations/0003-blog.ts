import { type AnyDb, runDdl } from './ddl'

export function createBlog(db: AnyDb): Promise<void> {
  return runDdl(db, () => [])
}
