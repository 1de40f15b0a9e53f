import { type AnyDb, runDdl } from './ddl'

export function createRelays(db: AnyDb): Promise<void> {
  return runDdl(db, ({ owner, clustered }) => [
    'alter table timelines add column has_relay smallint not null default 0',
    `create table relays (
      ${owner},
      address text not null,
      sealed_key text not null,
      version integer not null,
      forwarded bigint not null default 0,
      rejected bigint not null default 0,
      dropped bigint not null default 0,
      last_forwarded_ms bigint,
      problem text,
      problem_status integer,
      failing_since_ms bigint,
      failures integer not null default 0,
      due_ms bigint not null default 0,
      claim text,
      host text,
      pid integer,
      lease_until_ms bigint,
      primary key (user_id)
    )`,
    `create table relay_queue (
      ${owner},
      time_ms bigint not null,
      hash_high integer not null,
      hash_low integer not null,
      session_hash bigint not null,
      tries integer not null,
      due_ms bigint not null,
      primary key (user_id, time_ms, hash_high, hash_low, session_hash)
    ) ${clustered}`,
  ])
}
