// Schema introspection, so that copying a database needs no list of its tables.
import { type RawBuilder, sql } from 'kysely'
import { isPostgres } from '../../../platform/db/database'
import { MIGRATIONS } from '../../../platform/db/migrate'
import type { AnyDb } from '../../../platform/db/migrations/ddl'

export type Row = Record<string, unknown>

/** Small enough that a page of the widest table fits both databases' limits on bound values. */
const PAGE_SIZE = 500

export async function rowsOf<Shape = Row>(db: AnyDb, query: RawBuilder<unknown>): Promise<Shape[]> {
  return (await query.execute(db)).rows as Shape[]
}

/** A partition is no table of its own, because its rows are read and written through its parent. */
export async function listTables(db: AnyDb): Promise<string[]> {
  const query = isPostgres(db)
    ? sql`select relname as name from pg_class
        where relnamespace = quote_ident(current_schema())::regnamespace and relkind in ('r', 'p') and not relispartition
        order by 1`
    : sql`select name from sqlite_schema where type = 'table' and name not glob 'sqlite_*' order by 1`
  return (await rowsOf<{ name: string }>(db, query)).map(({ name }) => name)
}

export async function countTableRows(db: AnyDb, table: string): Promise<number> {
  const [row] = await rowsOf(db, sql`select count(*) as count from ${sql.table(table)}`)
  return Number(row?.count)
}

/** The migrations that have run, in order. None if the database is not Stint's. */
export async function appliedMigrations(db: AnyDb): Promise<string[]> {
  if (!(await listTables(db)).includes('kysely_migration')) return []
  const rows = await rowsOf<{ name: string }>(db, sql`select name from kysely_migration order by name`)
  return rows[0]?.name === Object.keys(MIGRATIONS)[0] ? rows.map(({ name }) => name) : []
}

export async function assertKnownVersion(db: AnyDb, subject: string): Promise<void> {
  const applied = await appliedMigrations(db)
  if (applied.length === 0) throw new Error(`${subject} holds no data of Stint`)
  const unknown = applied.find(name => !(name in MIGRATIONS))
  if (unknown)
    throw new Error(`${subject} is from a newer version of Stint (it has ${unknown}). Use that version`)
}

/** `tx` must be a transaction, and can run nothing else until the last page. */
export async function* pagesOf(tx: AnyDb, table: string): AsyncGenerator<Row[]> {
  if (isPostgres(tx)) {
    await sql`declare pages no scroll cursor for select * from ${sql.table(table)}`.execute(tx)
    const fetchPage = (): Promise<Row[]> => rowsOf(tx, sql`fetch ${sql.lit(PAGE_SIZE)} from pages`)
    for (let page = await fetchPage(); page.length > 0; page = await fetchPage()) yield page
    await sql`close pages`.execute(tx)
    return
  }
  let page: Row[] = []
  for await (const row of tx.withTables<Record<string, Row>>().selectFrom(table).selectAll().stream()) {
    if (page.push(row) < PAGE_SIZE) continue
    yield page
    page = []
  }
  if (page.length > 0) yield page
}

/** The last id that a table assigned, which may belong to a deleted row. */
export interface Counter {
  name: string
  last: number
}

const POSTGRES_SEQUENCES = sql`(
  select table_name as name, pg_get_serial_sequence(quote_ident(table_name), column_name)::regclass as sequence
  from information_schema.columns where table_schema = current_schema() and is_identity = 'YES'
) as sequences`

export async function readCounters(db: AnyDb): Promise<Counter[]> {
  const query = isPostgres(db)
    ? sql`select name, coalesce(pg_sequence_last_value(sequence), 0) as last from ${POSTGRES_SEQUENCES}`
    : sql`select name, seq as last from sqlite_sequence`
  return (await rowsOf<Counter>(db, query)).filter(({ last }) => last > 0)
}

export async function writeCounter(tx: AnyDb, { name, last }: Counter): Promise<void> {
  if (isPostgres(tx)) {
    await sql`select setval(sequence, ${last}) from ${POSTGRES_SEQUENCES} where name = ${name}`.execute(tx)
    return
  }
  await sql`delete from sqlite_sequence where name = ${name}`.execute(tx)
  await sql`insert into sqlite_sequence (name, seq) values (${name}, ${sql.lit(last)})`.execute(tx)
}

/**
 * Checks foreign keys once, after `fill`. Rows can then arrive in any order, even where tables refer
 * to each other or to themselves. SQLite's connection must have `foreign_keys` off.
 */
export async function withKeysCheckedAfter(tx: AnyDb, fill: () => Promise<void>): Promise<void> {
  if (!isPostgres(tx)) return fill().then(() => assertKeysHold(tx))
  const keys = await rowsOf<{ remove: string; add: string }>(
    tx,
    sql`select
      format('alter table %s drop constraint %I', conrelid::regclass, conname) as remove,
      format('alter table %s add constraint %I %s', conrelid::regclass, conname, pg_get_constraintdef(oid)) as add
    from pg_constraint
    where contype = 'f' and conparentid = 0 and connamespace = quote_ident(current_schema())::regnamespace`,
  )
  for (const { remove } of keys) await sql.raw(remove).execute(tx)
  await fill()
  for (const { add } of keys) await sql.raw(add).execute(tx)
}

/** SQLite only. */
export async function assertKeysHold(db: AnyDb): Promise<void> {
  const query = sql`select * from pragma_foreign_key_check limit 1`
  const [orphan] = await rowsOf<{ table: string; parent: string }>(db, query)
  if (orphan) throw new Error(`A row of ${orphan.table} refers to a missing row of ${orphan.parent}`)
}
