import { type AnyDb, runDdl } from './ddl'

export function createReviewLinks(db: AnyDb): Promise<void> {
  return runDdl(db, ({ owner }) => [
    `create table review_links (
      id text primary key,
      ${owner},
      token text not null unique,
      year integer not null,
      projects text not null,
      shows_agents integer not null,
      created_ms bigint not null
    )`,
    'create index review_links_by_user on review_links (user_id)',
  ])
}
