import { existsSync, mkdirSync } from 'node:fs'
import { join } from 'node:path'
import { setImmediate } from 'node:timers/promises'
import Sqlite from 'better-sqlite3'
import {
  CompiledQuery,
  type DatabaseConnection,
  type Dialect,
  SqliteAdapter,
  type SqliteDatabase,
  SqliteDriver,
  SqliteIntrospector,
  SqliteQueryCompiler,
  type SqliteStatement,
  type TransactionSettings,
} from 'kysely'
import { LRUCache } from 'lru-cache'
import { openSqlite } from './sqlite-driver'

/** How long a write waits for another process's lock. The wait blocks the whole process. */
export const BUSY_TIMEOUT_MS = 5000

/** How long statements may follow each other before other requests get a turn. */
const TURN_MS = 10
const MANY_ROWS = 20

export function sqliteDialect(dataDir: string, { isReadOnly = false } = {}): Dialect {
  const file = isReadOnly ? openToRead(dataDir) : openFile(dataDir)
  return {
    createDriver: () => new SharedFileDriver(file),
    createAdapter: () => new TransactionalDdlAdapter(),
    createQueryCompiler: () => new SqliteQueryCompiler(),
    createIntrospector: db => new SqliteIntrospector(db),
  }
}

function openToRead(dataDir: string): Sqlite.Database {
  const file = openSqlite(join(dataDir, 'stint.db'), { readonly: true, timeout: BUSY_TIMEOUT_MS })
  // Every write by the main thread empties this cache, so a large one would only take memory.
  file.pragma('cache_size = -2000')
  file.pragma('temp_store = MEMORY')
  return file
}

function openFile(dataDir: string): Sqlite.Database {
  mkdirSync(dataDir, { recursive: true, mode: 0o700 })
  const file = openSqlite(join(dataDir, 'stint.db'), { timeout: BUSY_TIMEOUT_MS })
  file.pragma('journal_mode = WAL')
  // An acknowledged heartbeat must survive a power cut, not only a crash.
  file.pragma('synchronous = FULL')
  file.pragma('foreign_keys = ON')
  file.pragma('secure_delete = ON')
  // A savepoint's undo log would otherwise spill to a file outside the data folder.
  file.pragma('temp_store = MEMORY')
  return file
}

/** Whether another connection has the file open. In WAL mode, even an idle one holds a shared lock. */
export function isInUse(path: string): boolean {
  if (!existsSync(path)) return false
  const file = openSqlite(path, { timeout: 0 })
  try {
    file.exec('pragma locking_mode = exclusive; begin exclusive; rollback')
    return false
  } catch (error) {
    // Any other error means a damaged file, which must not block a restore.
    return error instanceof Sqlite.SqliteError && error.code.startsWith('SQLITE_BUSY')
  } finally {
    file.close()
  }
}

/** Caches prepared statements, because preparing costs more than running most queries. */
function reusingStatements(file: Sqlite.Database): SqliteDatabase {
  const statements = new LRUCache<string, SqliteStatement>({
    max: 500,
    maxSize: 500_000,
    sizeCalculation: (_statement, sql) => sql.length,
    memoMethod: sql => withFastRows(file.prepare(sql)),
  })
  return { prepare: sql => statements.memo(sql), close: () => file.close() }
}

/** The driver builds many row objects at half the speed of JavaScript, but a few of them faster. */
function withFastRows(statement: Sqlite.Statement): SqliteStatement {
  if (!statement.reader) return statement
  let expectsMany = false
  return {
    reader: true,
    run: parameters => statement.run(parameters),
    iterate: parameters => statement.raw(false).iterate(parameters),
    all(parameters) {
      const read = statement.raw(expectsMany).all(parameters)
      const rows = expectsMany ? toObjects(statement.columns(), read as unknown[][]) : read
      expectsMany = rows.length >= MANY_ROWS
      return rows
    },
  }
}

function toObjects(columns: Sqlite.ColumnDefinition[], rows: unknown[][]): object[] {
  const blank: Record<string, unknown> = Object.fromEntries(columns.map(({ name }) => [name, null]))
  const names = columns.map(({ name }) => name)
  return rows.map(values => {
    const row = { ...blank }
    names.forEach((name, index) => (row[name] = values[index]))
    return row
  })
}

class SharedFileDriver extends SqliteDriver {
  /** The present turn of the event loop, if a statement has run in it. */
  #turn: { deadline: number; ended: Promise<void> } | undefined

  constructor(private readonly file: Sqlite.Database) {
    super({ database: reusingStatements(file) })
  }

  /** The driver is synchronous, so a loop of awaited queries would otherwise hold every request until it ends. */
  override async acquireConnection(): Promise<DatabaseConnection> {
    if (this.#turn && performance.now() > this.#turn.deadline) await this.#turn.ended
    this.#turn ??= {
      deadline: performance.now() + TURN_MS,
      ended: setImmediate().then(() => (this.#turn = undefined)),
    }
    return super.acquireConnection()
  }

  /** SQLite rolls back by itself on a full disk, and a second rollback's error would hide that cause. */
  override async rollbackTransaction(connection: DatabaseConnection): Promise<void> {
    if (this.file.inTransaction) await super.rollbackTransaction(connection)
  }

  /** Writes use `begin immediate`, because a deferred transaction fails instead of waiting for the lock. */
  override async beginTransaction(
    connection: DatabaseConnection,
    settings: TransactionSettings = {},
  ): Promise<void> {
    const begin = settings.accessMode === 'read only' ? 'begin' : 'begin immediate'
    await connection.executeQuery(CompiledQuery.raw(begin))
  }
}

/** Declares that SQLite's DDL is transactional, so that an interrupted migration is rolled back. */
class TransactionalDdlAdapter extends SqliteAdapter {
  override get supportsTransactionalDdl(): boolean {
    return true
  }
}
