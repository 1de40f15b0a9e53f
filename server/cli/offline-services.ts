import { existsSync } from 'node:fs'
import type { Config } from '../config'
import { openDatabase } from '../db/database'
import { migrate } from '../db/migrate'
import { RunningImports } from '../imports/running-imports'
import type { Sockets } from '../live/sockets'
import { createLogger } from '../logger'
import { createMailer } from '../mail/mailer'
import { loadSigningSecret } from '../server-settings'
import type { Services } from '../services'

/** Screens are connected to the server's process. They catch up when they next fetch. */
const NO_SOCKETS: Sockets = { emit: () => undefined, disconnect: () => undefined, close: () => undefined }

/** The services of a command that works on a server's data, with no port of its own. Destroy `db` afterwards. */
export async function openOfflineServices(config: Config): Promise<Services> {
  if (!config.databaseUrl && !existsSync(config.dataDir)) {
    throw new Error(
      `There is no data in ${config.dataDir}. Set STINT_DATA_DIR or DATABASE_URL as for the server`,
    )
  }
  const log = createLogger(config.logLevel, process.stderr)
  const db = openDatabase(config, log)
  await migrate(db)
  const secret = await loadSigningSecret(db)
  const mailer = createMailer(config)
  return { config, clock: Date, log, db, secret, mailer, sockets: NO_SOCKETS, imports: new RunningImports() }
}
