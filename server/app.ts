import Fastify, { LogController } from 'fastify'
import { serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod'
import { NAME_MAX } from '../src/shared/limits'
import { API_BASE } from '../src/shared/routes'
import { MINUTE_MS, SECOND_MS } from '../src/shared/time'
import { ACCESS_LEVELS, addRoutes } from './core/accounts/access'
import { closeRevokedSockets, verifyToken } from './core/accounts/tokens'
import { auditEndpoints } from './core/audit/endpoints'
import { openSockets } from './core/live/sockets'
import { RunningImports } from './edges/imports/running-imports'
import { readBuiltSite } from './edges/site/built-site'
import { readableUrl, serveSite } from './edges/site/serve-site'
import { serveWakaTimeApi, underApiBase } from './edges/wakatime/api'
import { sendFailure } from './edges/wakatime/refusals'
import { FEATURES } from './features'
import { healthRoute } from './features/server-info/routes'
import type { Config } from './platform/config'
import { openDatabase } from './platform/db/database'
import { Health } from './platform/db/health'
import { migrate, MIGRATIONS } from './platform/db/migrate'
import { withTimeLimits } from './platform/db/postgres'
import { loadSigningSecret } from './platform/db/server-settings'
import type { Api } from './platform/http/api'
import { sendClientError } from './platform/http/client-errors'
import { drainOnClose } from './platform/http/drain'
import { parseJsonBodies } from './platform/http/json'
import { lingerAfterEarlyAnswers } from './platform/http/linger'
import { serveMetrics } from './platform/http/metrics'
import { serveOpenApi } from './platform/http/openapi'
import { limitRates } from './platform/http/rate-limits'
import { sendSecurityHeaders } from './platform/http/security-headers'
import { compileValidator } from './platform/http/validation'
import type { Logger } from './platform/logger'
import { createMailer } from './platform/mail/mailer'
import { Reader } from './platform/reads/reader'
import { type Job, jobsOf, startJobs } from './platform/tasks/jobs'
import { TaskRunner } from './platform/tasks/runner'
import type { Clock, Services } from './services'

export interface AppOptions {
  config: Config
  clock: Clock
  log: Logger
  siteDir: string
  extensionFile: string
  pdfWorkerFile: string
  /** The bundle of `reader.ts`. Without it, reads stay on the main thread. */
  readerFile?: string
}

export interface Stint {
  app: Api
  services: Services
  /** Starts the background jobs, which run until the app closes. */
  startJobs: () => void
}

const BODY_LIMIT_BYTES = 256 * 1024

/** Opens the database and assembles the whole server. Tests run exactly this; `serve.ts` adds the process. */
export async function buildApp({
  config,
  clock,
  log,
  siteDir,
  extensionFile,
  pdfWorkerFile,
  readerFile,
}: AppOptions): Promise<Stint> {
  const site = readBuiltSite(siteDir)
  const migrationDb = openDatabase(config, log)
  await migrate(migrationDb, MIGRATIONS, log).finally(() => migrationDb.destroy())
  const databaseUrl = config.databaseUrl && withTimeLimits(config.databaseUrl)
  const db = openDatabase({ ...config, databaseUrl }, log)
  const secret = await loadSigningSecret(db)

  const app = Fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    // Trusts one hop only. Fastify's `true` would use the first X-Forwarded-For address, which a client can
    // forge.
    trustProxy: config.trustProxy === true ? (_address, hop) => hop === 0 : config.trustProxy,
    bodyLimit: BODY_LIMIT_BYTES,
    requestTimeout: 5 * MINUTE_MS,
    frameworkErrors: sendFailure,
    clientErrorHandler: sendClientError,
    rewriteUrl: request => underApiBase(readableUrl(request)),
    // A project's name can be a path parameter, with each byte escaped.
    routerOptions: { maxParamLength: 3 * NAME_MAX },
  }).withTypeProvider<ZodTypeProvider>()

  const health = new Health(db, log)
  const sockets = await openSockets(app.server, {
    verify: token => verifyToken(services, token),
    databaseUrl,
    log,
  })
  const imports = new RunningImports()
  const services: Services = {
    config,
    clock,
    log,
    db,
    reader: new Reader(db, config.dataDir, readerFile),
    pdfWorkerFile,
    secret,
    mailer: createMailer(config),
    sockets,
    imports,
    tasks: new TaskRunner(() => services),
    features: FEATURES,
  }
  await services.tasks.finishBeforeStart()
  const ownJobs: Job[] = [
    { name: 'check the database', everyMs: 2 * SECOND_MS, run: () => health.recheckAfterOutage() },
    {
      name: 'close revoked sockets',
      // This is how a suspension from the command line reaches the sockets.
      everyMs: SECOND_MS,
      run: () => closeRevokedSockets(services, sockets),
    },
  ]
  let stopJobs: (() => Promise<void>) | undefined

  drainOnClose(app)
  lingerAfterEarlyAnswers(app.server)
  app.addHook('preClose', done => {
    void stopJobs?.()
    sockets.close()
    done()
  })
  app.addHook('onClose', async () => {
    await Promise.all([stopJobs?.(), imports.stop(), services.tasks.stop()])
    await sockets.leaveCluster()
    await services.reader.close()
    await db.destroy()
  })
  app.addHook('onResponse', (request, reply, done) => {
    request.log.debug(
      {
        req: request,
        userId: request.userId || undefined,
        status: reply.statusCode,
        ms: Math.round(reply.elapsedTime),
      },
      'Answered',
    )
    done()
  })

  app.decorate('health', health)
  app.decorateRequest('userId', 0).decorateRequest('signInId', '')
  app
    .setValidatorCompiler(compileValidator)
    .setSerializerCompiler(serializerCompiler)
    .setErrorHandler(sendFailure)
  parseJsonBodies(app, 'application/json')
  sendSecurityHeaders(app, config, site.scriptHashes)
  await limitRates(app, services)
  auditEndpoints(app, services)
  await serveOpenApi(app)
  if (config.metricsToken)
    services.metrics = await serveMetrics(app, config.metricsToken, { sockets, health })

  await serveWakaTimeApi(app, services)
  await app.register(
    (api: Api, _options, done) => {
      for (const access of ACCESS_LEVELS)
        addRoutes(
          api,
          services,
          access,
          FEATURES.flatMap(({ routes }) => routes?.[access] ?? []),
        )
      done()
    },
    { prefix: API_BASE },
  )
  // The health check is also served at the root, where load balancers expect it.
  addRoutes(app, services, 'public', [healthRoute])
  await serveSite(app, site, extensionFile, config.publicUrl)

  await app.ready()
  return {
    app,
    services,
    startJobs: () => void (stopJobs = startJobs(services, [...jobsOf(services), ...ownJobs], health)),
  }
}
