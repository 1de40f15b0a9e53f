import { sql } from 'kysely'
import { sum } from '../../../../src/shared/sum'
import { isPostgres } from '../../../platform/db/database'
import { MIGRATIONS } from '../../../platform/db/migrate'
import type { AnyDb } from '../../../platform/db/migrations/ddl'
import { inPages } from '../../../platform/tasks/paging'
import { percent, type ShowProgress } from '../terminal'
import {
  appliedMigrations,
  countTableRows,
  listTables,
  pagesOf,
  readCounters,
  type Row,
  withKeysCheckedAfter,
  writeCounter,
} from './catalog'

/** Kysely's migrator normally creates these tables, but it cannot run inside an existing transaction. */
const MIGRATOR_TABLES = [
  sql`create table kysely_migration (name varchar(255) not null primary key, timestamp varchar(255) not null)`,
  sql`create table kysely_migration_lock (id varchar(255) primary key, is_locked integer not null default 0)`,
]

/**
 * Copies a snapshot of `source` into `target` in one transaction. `makeRoom` runs first in that transaction,
 * and must leave no tables. `finish` runs last in it. The copy keeps the source's schema version, and the
 * next start migrates it.
 */
export function copyDatabase(
  source: AnyDb,
  target: AnyDb,
  show: ShowProgress,
  { makeRoom, finish }: Partial<Record<'makeRoom' | 'finish', (tx: AnyDb) => Promise<void>>> = {},
): Promise<void> {
  const snapshot = source.transaction().setAccessMode('read only').setIsolationLevel('repeatable read')
  return snapshot.execute(from =>
    target.transaction().execute(async (to: AnyDb) => {
      await makeRoom?.(to)
      for (const statement of MIGRATOR_TABLES) await statement.execute(to)
      for (const name of await appliedMigrations(from)) await MIGRATIONS[name]?.up(to)
      await withKeysCheckedAfter(to, () => copyTables(from, to, show))
      await finish?.(to)
    }),
  )
}

async function copyTables(from: AnyDb, to: AnyDb, show: ShowProgress): Promise<void> {
  // Tables that exist in only one kind of database are skipped, as they hold only transient state.
  const offered = await listTables(from)
  const tables = (await listTables(to)).filter(table => offered.includes(table))
  const counts = new Map<string, number>()
  for (const table of tables) counts.set(table, await countTableRows(from, table))
  const total = sum(counts.values())

  let done = 0
  for (const [table, count] of counts) {
    try {
      await copyTable(from, to, table, rows => show(`${percent((done += rows), total)}  Copying ${table}`))
      const arrived = await countTableRows(to, table)
      if (arrived !== count) throw new Error(`${arrived} of its ${count} rows arrived`)
    } catch (cause) {
      throw new Error(`Could not copy ${table}, so nothing was copied: ${(cause as Error).message}`, {
        cause,
      })
    }
  }
  for (const counter of await readCounters(from)) {
    if (counts.has(counter.name)) await writeCounter(to, counter)
  }
  show('100%  Checking the references between tables')
}

async function copyTable(
  from: AnyDb,
  to: AnyDb,
  table: string,
  onPage: (rows: number) => void,
): Promise<void> {
  // Clears rows that a migration inserted, because the source has them too.
  await sql`delete from ${sql.table(table)}`.execute(to)
  for await (const page of inPages(pagesOf(from, table))) {
    await to.withTables<Record<string, Row>>().insertInto(table).values(page).execute()
    onPage(page.length)
  }
  // Until it has statistics, PostgreSQL plans as if the table were tiny.
  if (isPostgres(to)) await sql`analyze ${sql.table(table)}`.execute(to)
}
