import type { Config } from './config'
import type { Db } from './db/schema'
import type { Metrics } from './http/metrics'
import type { RunningImports } from './imports/running-imports'
import type { Sockets } from './live/sockets'
import type { Logger } from './logger'
import type { Mailer } from './mail/mailer'

export interface Clock {
  now(): number
}

/** All that a feature may use of the world outside it. */
export interface Services {
  config: Config
  clock: Clock
  log: Logger
  db: Db
  /** Signs tokens and hashes mailed codes. */
  secret: Uint8Array
  /** Null while no mail server is set up. */
  mailer: Mailer | null
  sockets: Sockets
  imports: RunningImports
  /** Only in a server that has them switched on. */
  metrics?: Metrics
}
