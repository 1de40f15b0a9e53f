import { type AnyDb, runDdl } from './ddl'

export function addSettledRevision(db: AnyDb): Promise<void> {
  return runDdl(db, () => ['alter table timelines add column settled_revision bigint not null default 0'])
}
