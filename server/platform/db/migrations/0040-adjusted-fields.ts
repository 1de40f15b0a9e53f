import { type AnyDb, runDdl } from './ddl'

export function addAdjustedFields(db: AnyDb): Promise<void> {
  return runDdl(db, () => [
    `alter table rejections add column outcome text not null default 'rejected'`,
    'alter table rejections add column field text',
    // User agents are read better, so editors and systems are named again, unless that is already waiting.
    `insert into tasks (user_id, kind, state)
      select distinct user_id, 'upgrade', '{"stage":"clients"}' from clients
      where user_id not in (select user_id from tasks where kind = 'upgrade' and state like '%"clients"%')`,
  ])
}
