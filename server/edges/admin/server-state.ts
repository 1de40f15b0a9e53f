import { sql } from 'kysely'
import { version } from '../../../package.json'
import { LISTED_TASKS_MAX } from '../../../src/shared/admin-limits'
import type { ServerState } from '../../../src/shared/api/admin'
import { listAdminIds } from '../../core/accounts/roles'
import { isLeased } from '../../platform/cluster/lease'
import { countRows } from '../../platform/db/count-rows'
import { isPostgres } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import type { Services } from '../../services'
import { readLastBackup } from './last-backup'
import { selectAccounts } from './users'
import type { Viewer } from './viewer'

export async function readServerState(services: Services, { isDemo }: Viewer): Promise<ServerState> {
  const { db, config, mailer } = services
  const mails = db.selectFrom('outbox').where('channel', '=', 'mail')
  const tasks = await listTasks(services)
  return {
    version,
    nodeVersion: process.versions.node,
    database: { kind: isPostgres(db) ? 'postgres' : 'sqlite', sizeBytes: await readDatabaseSize(db) },
    lastBackupAt: await readLastBackup(db),
    mail: {
      isConfigured: mailer !== null,
      waiting: await countRows(mails),
      retrying: await countRows(mails.where('tries', '>', 0)),
    },
    users: {
      total: await countRows(selectAccounts(db)),
      admins: (await listAdminIds(db)).length,
      suspended: await countRows(selectAccounts(db).where('suspended_ms', 'is not', null)),
    },
    auditDays: config.auditDays,
    tasks: isDemo ? tasks.map(task => ({ ...task, username: null })) : tasks,
  }
}

async function readDatabaseSize(db: Db): Promise<number> {
  const query = isPostgres(db)
    ? sql<{ bytes: number }>`select pg_database_size(current_database()) as bytes`
    : sql<{ bytes: number }>`select page_count * page_size as bytes from pragma_page_count, pragma_page_size`
  const { rows } = await query.execute(db)
  return rows[0]?.bytes ?? 0
}

/** A task's state and an import's name are not read, because they can name projects and files. */
async function listTasks({ db, clock }: Services): Promise<ServerState['tasks']> {
  const tasks = await db
    .selectFrom('tasks')
    .innerJoin('users', 'users.id', 'tasks.user_id')
    .select(['kind', 'username', 'claim', 'host', 'pid', 'lease_until_ms'])
    .orderBy('tasks.id')
    .limit(LISTED_TASKS_MAX)
    .execute()
  const imports = await db
    .selectFrom('imports')
    .innerJoin('users', 'users.id', 'imports.user_id')
    .select('username')
    .where('status', '=', 'running')
    .orderBy('number')
    .limit(LISTED_TASKS_MAX - tasks.length)
    .execute()
  return [
    ...tasks.map(task => ({
      kind: task.kind,
      username: task.username || null,
      isRunning: isLeased(task, clock.now()),
    })),
    ...imports.map(({ username }) => ({ kind: 'import', username: username || null, isRunning: true })),
  ]
}
