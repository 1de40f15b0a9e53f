import { type AnyDb, runDdl } from './ddl'

export function addProjectColors(db: AnyDb): Promise<void> {
  return runDdl(db, () => [
    'alter table projects add column color text',
    'alter table projects add column is_color_chosen integer not null default 0',
  ])
}
