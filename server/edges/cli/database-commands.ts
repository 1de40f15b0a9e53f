import { existsSync } from 'node:fs'
import { mkdir, rename } from 'node:fs/promises'
import { join } from 'node:path'
import type { Config } from '../../platform/config'
import { backUpSqlite } from '../../platform/db/backup'
import { openDatabase } from '../../platform/db/database'
import type { AnyDb } from '../../platform/db/migrations/ddl'
import { isInUse } from '../../platform/db/sqlite'
import { withTempFile } from '../../platform/db/temp-file'
import { createLogger } from '../../platform/logger'
import { recordBackup } from '../admin/last-backup'
import { syncAndRestrict } from './files'
import { existingSqliteFile, placeOfData, sqliteFile } from './offline-services'
import { counted, print, type ShowProgress, warn, withProgress } from './terminal'
import { assertKnownVersion, countTableRows, listTables } from './transfer/catalog'
import { copyDatabase } from './transfer/copy'
import { type Carried, carryNumbers, NO_DATA, readUsedNumbers, unreadable } from './transfer/invoice-numbers'
import { assertEmpty, setTablesAside, withPostgres } from './transfer/postgres-database'
import { checkBackup, replaceSqliteFile, withSqliteFile } from './transfer/sqlite-file'
import { readSuspended, type Suspended, warnOfResumed } from './transfer/suspensions'

export async function backupCommand(config: Config, path: string): Promise<void> {
  if (existsSync(path)) throw new Error(`${path} already exists. Name a new file`)
  await withTempFile(path, async tempFile => {
    await withProgress(show => (config.databaseUrl ? dumpPostgres : dumpSqlite)(config, tempFile, show))
    await syncAndRestrict(tempFile)
    await rename(tempFile, path)
  })
  print(`Backed up ${await withSqliteFile(path, contents)} to ${path}.`)
  // A backup is most needed when the database takes no more writes.
  await noteBackup(config).catch((error: unknown) =>
    warn(`The backup is whole, but its time could not be stored: ${String(error)}`),
  )
}

/** A database from before the audit log is left as it is, because a backup must not migrate it. */
async function noteBackup(config: Config): Promise<void> {
  const db = openDatabase(config, createLogger(config.logLevel, process.stderr))
  try {
    if ((await listTables(db as unknown as AnyDb)).includes('audit_log')) await recordBackup(db, Date)
  } finally {
    await db.destroy()
  }
}

async function dumpSqlite(config: Config, path: string, show: ShowProgress): Promise<void> {
  show(`Copying ${existingSqliteFile(config)}`)
  await backUpSqlite(config.dataDir, path)
}

function dumpPostgres(config: Config, path: string, show: ShowProgress): Promise<void> {
  return withPostgres(config, async source => {
    await assertKnownVersion(source, 'The PostgreSQL database')
    await withSqliteFile(path, target => copyDatabase(source, target, show))
  })
}

export async function restoreCommand(config: Config, path: string): Promise<void> {
  const keptName = `replaced_${new Date().toISOString().replace(/\D/g, '')}`
  const {
    kept,
    carried,
    suspended = [],
  } = await withProgress(async show => {
    await checkBackup(path, show)
    return (config.databaseUrl ? restorePostgres : restoreSqlite)(config, path, keptName, show)
  })
  print(`Restored ${await withSqliteFile(path, contents)} to ${placeOfData(config)}.`)
  if (kept) print(`What was there is kept in ${kept}.`)
  for (const note of carried?.notes ?? []) print(note)
  const resumed = await withSqliteFile(path, backup => warnOfResumed(backup, suspended))
  for (const warning of [...(carried?.warnings ?? []), ...resumed]) warn(warning)
}

interface Restored {
  /** The location of the replaced data, if there was any. */
  kept?: string
  carried?: Carried
  /** The accounts that were suspended in the replaced data. */
  suspended?: Suspended[]
}

type Restore = (config: Config, path: string, keptName: string, show: ShowProgress) => Promise<Restored>

const restoreSqlite: Restore = async (config, path, keptName, show) => {
  const restored: Restored = {}
  const [current, keptPath] = [sqliteFile(config), join(config.dataDir, `${keptName}.db`)]
  async function finish(copy: AnyDb): Promise<void> {
    const used = existsSync(current)
      ? await withSqliteFile(current, readUsedNumbers).catch(unreadable)
      : NO_DATA
    restored.carried = await carryNumbers(copy, used)
    if (existsSync(current)) restored.suspended = await withSqliteFile(current, readSuspended).catch(() => [])
  }
  await mkdir(config.dataDir, { recursive: true, mode: 0o700 })
  if (await replaceSqliteFile(path, current, keptPath, show, finish)) restored.kept = keptPath
  return restored
}

const restorePostgres: Restore = async (config, path, keptName, show) => {
  const restored: Restored = {}
  await withPostgres(config, async target => {
    // These are read outside the copy's transaction, which a failed query would abort.
    const used = await readUsedNumbers(target).catch(unreadable)
    restored.suspended = await readSuspended(target).catch(() => [])
    async function makeRoom(tx: AnyDb): Promise<void> {
      if (await setTablesAside(tx, keptName)) restored.kept = `the schema ${keptName}`
    }
    async function finish(tx: AnyDb): Promise<void> {
      restored.carried = await carryNumbers(tx, used)
    }
    await withSqliteFile(path, source => copyDatabase(source, target, show, { makeRoom, finish }))
  })
  return restored
}

export async function copyCommand(config: Config): Promise<void> {
  if (!config.databaseUrl) throw new Error('Set DATABASE_URL to the PostgreSQL database to copy to')
  const path = existingSqliteFile(config)
  await withSqliteFile(path, async source => {
    await assertKnownVersion(source, path)
    await withPostgres(config, async target => {
      await withProgress(show => copyDatabase(source, target, show, { makeRoom: assertEmpty }))
      print(`Copied ${await contents(target)} to PostgreSQL. Start the server with the same DATABASE_URL.`)
    })
  })
  if (isInUse(path)) {
    warn('A server is using the SQLite database. What it stored since the copy began is not in the copy.')
  }
}

async function contents(db: AnyDb): Promise<string> {
  return `${counted(await countTableRows(db, 'users'), 'account')} and ${counted(await countTableRows(db, 'heartbeats'), 'heartbeat')}`
}
