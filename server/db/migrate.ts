import { type Migration, Migrator } from 'kysely'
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
}

/** Runs all pending migrations in one transaction. */
export async function migrate(db: Db, migrations = MIGRATIONS): Promise<void> {
  const migrator = new Migrator({ db, provider: { getMigrations: () => Promise.resolve(migrations) } })
  const { error } = await migrator.migrateToLatest()
  if (error !== undefined) {
    const reason = error instanceof Error ? error.message : 'unknown cause'
    throw new Error(`Could not prepare the database: ${reason}`, { cause: error })
  }
}
