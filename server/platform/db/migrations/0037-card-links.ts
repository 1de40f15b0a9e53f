import { type AnyDb, runDdl } from './ddl'

export function createCardLinks(db: AnyDb): Promise<void> {
  return runDdl(db, ({ owner }) => [
    `create table card_links (
      id text primary key,
      ${owner},
      name text not null,
      token text not null unique,
      shows text not null,
      created_ms bigint not null,
      last_used_ms bigint
    )`,
    'create index card_links_by_user on card_links (user_id)',
  ])
}
