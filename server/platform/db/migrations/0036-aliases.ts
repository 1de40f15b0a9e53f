import { type AnyDb, runDdl } from './ddl'

export function createAliases(db: AnyDb): Promise<void> {
  return runDdl(db, () => ['alter table timelines add column aliases text'])
}
