import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { setFlagsFromString } from 'node:v8'
import { buildApp, type Stint } from './app'
import { type Config, readConfig } from './config'
import { startJobs } from './jobs'
import { createLogger } from './logger'

interface ServeOptions {
  environment: NodeJS.ProcessEnv
  /** The folder that holds the build. */
  distDir: string
  /** Runs before the first request can arrive. */
  prepare?: (stint: Stint) => Promise<void>
}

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
  })
  const { app, services } = stint
  await prepare?.(stint)
  // Fastify would log an address line of its own.
  log.level = 'warn'
  await app.listen({ host: config.host, port: config.port })
  log.level = config.logLevel
  // Port 0 has become a real one, which links in mail need.
  config.port = (app.server.address() as AddressInfo).port
  const stopJobs = startJobs(services)

  let stopping: Promise<void> | undefined
  for (const signal of ['SIGINT', 'SIGTERM']) {
    // Under npm a signal arrives twice: from the terminal, and passed on.
    process.on(signal, () => void (stopping ??= stopJobs().then(() => app.close())))
  }
  console.log(greeting(config))
}

function greeting({ host, port, publicUrl, databaseUrl, dataDir, smtpUrl }: Config): string {
  const address = `http://${host.includes(':') ? `[${host}]` : host}:${port}`
  return [
    `Stint is running at ${address}${publicUrl ? ` (public address ${publicUrl})` : ''}`,
    `Data: ${databaseUrl ? 'PostgreSQL' : `SQLite, in ${dataDir}`}`,
    ...(smtpUrl ? [] : ['No mail is set up, so sign-up and reset codes are printed here.']),
  ].join('\n')
}

function explain(error: unknown): string {
  const { code, message } = error as NodeJS.ErrnoException
  return code === 'EADDRINUSE' ? `The port is in use: set PORT to another. (${message})` : message
}
