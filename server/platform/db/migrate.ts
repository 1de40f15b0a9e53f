import { mkdir, readdir, rm } from 'node:fs/promises'
import { dirname, join } from 'node:path'
import { DEFAULT_MIGRATION_TABLE, type Migration, Migrator, sql } from 'kysely'
import { version } from '../../../package.json'
import type { Logger } from '../logger'
import { backUpSqlite } from './backup'
import { isPostgres } from './database'
import { createAccounts } from './migrations/0001-accounts'
import { createActivity } from './migrations/0002-activity'
import { createBlog } from './migrations/0003-blog'
import { createProfiles } from './migrations/0004-profiles'
import { createNotifications } from './migrations/0005-notifications'
import { createLeaderboard } from './migrations/0006-leaderboard'
import { createImports } from './migrations/0007-imports'
import { createCorrections } from './migrations/0008-corrections'
import { createTeams } from './migrations/0009-teams'
import { createGoals } from './migrations/0010-goals'
import { createPlans } from './migrations/0011-plans'
import { createInvoices } from './migrations/0012-invoices'
import { createCluster } from './migrations/0013-cluster'
import { createTasks } from './migrations/0014-tasks'
import { createAgents } from './migrations/0015-agents'
import { addAgentsToInvoices } from './migrations/0016-agent-invoices'
import { addAgentSharing } from './migrations/0017-agent-sharing'
import { createSessionBlocks } from './migrations/0018-session-blocks'
import { addSafeSaves } from './migrations/0019-safe-saves'
import { addPartyVersions } from './migrations/0020-party-versions'
import { addSparedAdditions } from './migrations/0021-spared-additions'
import { addGoalRetractions } from './migrations/0022-goal-retractions'
import { addCodeSeedsAndSpellings } from './migrations/0023-codes-and-spellings'
import { addDayStart } from './migrations/0024-day-start'
import { createTickets } from './migrations/0025-tickets'
import { createCommits } from './migrations/0026-commits'
import { extendCustomers } from './migrations/0027-customers'
import { createTeamProjects } from './migrations/0028-team-projects'
import { createTeamInvoices } from './migrations/0029-team-invoices'
import { createAdministration } from './migrations/0030-administration'
import { extendSignIn } from './migrations/0031-sign-in'
import { createIdentities } from './migrations/0032-identities'
import { addKeyScopes } from './migrations/0033-key-scopes'
import { addProjectColors } from './migrations/0034-project-colors'
import { createReviewLinks } from './migrations/0035-review-links'
import { createAliases } from './migrations/0036-aliases'
import { createCardLinks } from './migrations/0037-card-links'
import { createRelays } from './migrations/0038-relays'
import { addReconciliation } from './migrations/0039-reconciliation'
import { addAdjustedFields } from './migrations/0040-adjusted-fields'
import { addSettledRevision } from './migrations/0041-settled-totals'
import type { Db } from './schema'

/** Append only: a released migration has run on other people's data. */
export const MIGRATIONS: Record<string, Migration> = {
  '0001-accounts': { up: createAccounts },
  '0002-activity': { up: createActivity },
  '0003-blog': { up: createBlog },
  '0004-profiles': { up: createProfiles },
  '0005-notifications': { up: createNotifications },
  '0006-leaderboard': { up: createLeaderboard },
  '0007-imports': { up: createImports },
  '0008-corrections': { up: createCorrections },
  '0009-teams': { up: createTeams },
  '0010-goals': { up: createGoals },
  '0011-plans': { up: createPlans },
  '0012-invoices': { up: createInvoices },
  '0013-cluster': { up: createCluster },
  '0014-tasks': { up: createTasks },
  '0015-agents': { up: createAgents },
  '0016-agent-invoices': { up: addAgentsToInvoices },
  '0017-agent-sharing': { up: addAgentSharing },
  '0018-session-blocks': { up: createSessionBlocks },
  '0019-safe-saves': { up: addSafeSaves },
  '0020-party-versions': { up: addPartyVersions },
  '0021-spared-additions': { up: addSparedAdditions },
  '0022-goal-retractions': { up: addGoalRetractions },
  '0023-codes-and-spellings': { up: addCodeSeedsAndSpellings },
  '0024-day-start': { up: addDayStart },
  '0025-tickets': { up: createTickets },
  '0026-commits': { up: createCommits },
  '0027-customers': { up: extendCustomers },
  '0028-team-projects': { up: createTeamProjects },
  '0029-team-invoices': { up: createTeamInvoices },
  '0030-administration': { up: createAdministration },
  '0031-sign-in': { up: extendSignIn },
  '0032-identities': { up: createIdentities },
  '0033-key-scopes': { up: addKeyScopes },
  '0034-project-colors': { up: addProjectColors },
  '0035-review-links': { up: createReviewLinks },
  '0036-aliases': { up: createAliases },
  '0037-card-links': { up: createCardLinks },
  '0038-relays': { up: createRelays },
  '0039-reconciliation': { up: addReconciliation },
  '0040-adjusted-fields': { up: addAdjustedFields },
  '0041-settled-totals': { up: addSettledRevision },
}

const KEPT_BACKUPS = 3

/**
 * Runs all pending migrations in one transaction. If servers start together, one migrates and the others
 * wait.
 */
export async function migrate(db: Db, migrations = MIGRATIONS, log?: Logger): Promise<void> {
  try {
    if (isPostgres(db)) await assertUnicode(db)
    const done = await readDone(db)
    const unknown = done.find(name => !(name in migrations))
    if (unknown) {
      throw new Error(
        `It belongs to a newer Stint than this one (${version}), which does not know its migration ${unknown}. ` +
          'Install the newer version, or restore a backup from before the upgrade. Nothing was changed',
      )
    }
    const next = Object.keys(migrations).find(name => !done.includes(name))
    if (!next) return
    // A large database takes a while, and a silent start looks like one that hangs.
    if (done.length > 0) log?.info({ first: next }, 'Migrating the database')
    if (done.length > 0 && !isPostgres(db)) await backUpBefore(db, next)

    const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } })
    const { error } = await migrator.migrateToLatest()
    if (error !== undefined) throw error as Error
  } catch (cause) {
    throw new Error(`Could not prepare the database. ${(cause as Error).message}`, { cause })
  }
}

/** In any other encoding, one unrepresentable file name would fail its whole upload and every retry. */
async function assertUnicode(db: Db): Promise<void> {
  const { rows } = await sql<{ server_encoding: string }>`show server_encoding`.execute(db)
  const encoding = rows[0]?.server_encoding
  // SQL_ASCII stores the bytes as they come.
  if (encoding === 'UTF8' || encoding === 'SQL_ASCII') return
  throw new Error(`DATABASE_URL names a database in ${encoding}. Create one with the encoding UTF8`)
}

async function readDone(db: Db): Promise<string[]> {
  const table = DEFAULT_MIGRATION_TABLE
  const found = isPostgres(db)
    ? sql`select 1 where to_regclass(${table}) is not null`
    : sql`select 1 from sqlite_schema where name = ${table}`
  if ((await found.execute(db)).rows.length === 0) return []
  const { rows } = await sql<{ name: string }>`select name from ${sql.table(table)}`.execute(db)
  return rows.map(row => row.name)
}

/**
 * Backups are named after the migration, so that one which fails on every start does not evict older backups.
 */
async function backUpBefore(db: Db, migration: string): Promise<void> {
  const { rows } = await sql<{ file: string }>`select file from pragma_database_list`.execute(db)
  const dataDir = dirname(rows[0]?.file ?? '')
  const folder = join(dataDir, 'backups')
  const name = `before-${migration}.db`
  try {
    await mkdir(folder, { recursive: true, mode: 0o700 })
    await backUpSqlite(dataDir, join(folder, name))
  } catch (cause) {
    const reason = (cause as Error).message
    throw new Error(`The backup to ${folder} failed, so nothing was changed: ${reason}`, { cause })
  }
  const others = (await readdir(folder)).filter(file => /^before-\d{4}-.*\.db$/.test(file) && file !== name)
  for (const old of others.sort().slice(0, 1 - KEPT_BACKUPS)) await rm(join(folder, old), { force: true })
}
