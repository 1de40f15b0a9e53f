import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { SECOND_MS } from '../src/shared/time'
import { buildApp, type Stint } from './app'
import { listAdminIds } from './core/accounts/roles'
import { type Config, readConfig } from './platform/config'
import type { Db } from './platform/db/schema'
import { DRAIN_LIMIT_MS } from './platform/http/drain'
import { createLogger } from './platform/logger'

interface ServeOptions {
  environment: NodeJS.ProcessEnv
  /** The folder that holds the build. */
  distDir: string
  /** Runs before the first request can arrive. */
  prepare?: (stint: Stint) => Promise<void>
}

const STOP_LIMIT_MS = DRAIN_LIMIT_MS + 5 * SECOND_MS

/** Runs Stint as this process, until a signal stops it. A failed start ends the process with its cause. */
export async function serve(options: ServeOptions): Promise<void> {
  try {
    await start(options)
  } catch (error) {
    console.error(`Stint could not start. ${explain(error)}`)
    process.exit(1)
  }
}

async function start({ environment, distDir, prepare }: ServeOptions): Promise<void> {
  // On a machine with much memory, V8 otherwise lets the heap reach four times what is in use before collecting.
  setFlagsFromString('--heap-growing-percent=50')
  const config = readConfig(environment)
  const log = createLogger(config.logLevel)
  const stint = await buildApp({
    config,
    log,
    clock: Date,
    siteDir: join(distDir, 'site'),
    extensionFile: join(distDir, 'extension', 'stint.vsix'),
    pdfWorkerFile: join(distDir, 'pdf.js'),
    // Run from source, as in development, the bundle may be older than the code.
    readerFile: import.meta.url.endsWith('.ts') ? undefined : join(distDir, 'reader.js'),
  })
  const { app } = stint
  await prepare?.(stint)
  const advice = await adviseOnAdmin(stint.services.db)
  // Silences Fastify's own "listening" log line.
  log.level = 'warn'
  await app.listen({ host: config.host, port: config.port })
  log.level = config.logLevel
  // Port 0 is replaced by the assigned port, which links in mail need.
  config.port = (app.server.address() as AddressInfo).port
  stint.startJobs()
  stint.services.reader.warmUp()

  let stopping: Promise<void> | undefined
  for (const signal of ['SIGINT', 'SIGTERM']) {
    // Under npm a signal arrives twice: from the terminal and forwarded by npm.
    process.on(signal, () => void (stopping ??= stop(stint, signal)))
  }
  console.log([greeting(config), ...advice].join('\n'))
}

async function stop({ app, services: { log } }: Stint, signal: string): Promise<void> {
  log.info({ signal }, 'Stopping')
  // A forced exit loses no data, because work that still hangs has not been acknowledged.
  setTimeout(() => {
    log.error('Could not stop in time')
    process.exit(1)
  }, STOP_LIMIT_MS).unref()
  await app.close()
}

function greeting({ host, port, publicUrl, databaseUrl, dataDir, smtpUrl }: Config): string {
  const address = `http://${host.includes(':') ? `[${host}]` : host}:${port}`
  return [
    `Stint is running at ${address}${publicUrl ? ` (public address ${publicUrl})` : ''}`,
    `Data: ${databaseUrl ? 'PostgreSQL' : `SQLite, in ${dataDir}`}`,
    ...(smtpUrl ? [] : ['No mail is set up, so sign-up and reset codes are printed here.']),
  ].join('\n')
}

/** An upgrade promotes nobody, so the operator is told how. */
async function adviseOnAdmin(db: Db): Promise<string[]> {
  if ((await listAdminIds(db)).length > 0) return []
  return (await db.selectFrom('users').select('id').limit(1).executeTakeFirst())
    ? ['This server has no administrator. Name one with: stint user set-role NAME admin']
    : ['The first account to sign up will administer this server.']
}

/** Names the setting behind a startup error. */
function explain(error: unknown): string {
  const { code, syscall, message } = error as NodeJS.ErrnoException
  if (code === 'EADDRINUSE') return `The port is in use: set PORT to another. (${message})`
  if (syscall === 'listen' || syscall === 'getaddrinfo')
    return `HOST and PORT cannot be listened on: ${message}`
  if (syscall === 'mkdir' || code?.startsWith('SQLITE_')) return `STINT_DATA_DIR cannot be used: ${message}`
  if (message.startsWith('invalid range on address')) return `STINT_TRUST_PROXY has an ${message}`
  return message
}
