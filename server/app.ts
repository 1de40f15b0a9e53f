import Fastify, { LogController } from 'fastify'
import { serializerCompiler, type ZodTypeProvider } from 'fastify-type-provider-zod'
import { API_BASE } from '../src/shared/routes'
import { MINUTE_MS } from '../src/shared/time'
import { verifyToken } from './accounts/tokens'
import type { Config } from './config'
import { openDatabase } from './db/database'
import { migrate } from './db/migrate'
import type { Api } from './http/api'
import { sendError } from './http/errors'
import { parseJsonBodies } from './http/json'
import { serveOpenApi } from './http/openapi'
import { limitRates } from './http/rate-limits'
import { addRoutes } from './http/scopes'
import { sendSecurityHeaders } from './http/security-headers'
import { compileValidator } from './http/validation'
import { RunningImports } from './imports/running-imports'
import { openSockets } from './live/sockets'
import type { Logger } from './logger'
import { createMailer } from './mail/mailer'
import { PUBLIC_ROUTES, SIGNED_IN_ROUTES } from './routes'
import { healthRoute } from './server-info'
import { loadSigningSecret } from './server-settings'
import type { Clock, Services } from './services'
import { readBuiltSite } from './site/built-site'
import { readableUrl, serveSite } from './site/serve-site'
import { serveWakaTimeApi } from './wakatime/api'

export interface AppOptions {
  config: Config
  clock: Clock
  log: Logger
  siteDir: string
  extensionFile: string
}

export interface Stint {
  app: Api
  services: Services
}

const BODY_LIMIT_BYTES = 256 * 1024

/** Opens the database and assembles the whole server. Tests run exactly this; `serve.ts` adds the process. */
export async function buildApp({ config, clock, log, siteDir, extensionFile }: AppOptions): Promise<Stint> {
  const site = readBuiltSite(siteDir)
  const db = openDatabase(config, log)
  await migrate(db)

  const app = Fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    // `true` would believe the first address of X-Forwarded-For, which the client writes.
    trustProxy: config.trustProxy === true ? (_address, hop) => hop === 0 : config.trustProxy,
    bodyLimit: BODY_LIMIT_BYTES,
    requestTimeout: 5 * MINUTE_MS,
    frameworkErrors: sendError,
    rewriteUrl: readableUrl,
  }).withTypeProvider<ZodTypeProvider>()

  const services: Services = {
    config,
    clock,
    log,
    db,
    secret: await loadSigningSecret(db),
    mailer: createMailer(config),
    sockets: openSockets(app.server, token => verifyToken(services, token), log),
    imports: new RunningImports(),
  }
  app.addHook('preClose', () => services.sockets.close())
  app.addHook('onClose', () => services.imports.stop().then(() => db.destroy()))
  app.addHook('onResponse', (request, reply, done) => {
    request.log.debug(
      { req: request, status: reply.statusCode, ms: Math.round(reply.elapsedTime) },
      'Answered',
    )
    done()
  })

  app.decorateRequest('userId', 0).decorateRequest('signInId', '')
  app
    .setValidatorCompiler(compileValidator)
    .setSerializerCompiler(serializerCompiler)
    .setErrorHandler(sendError)
  parseJsonBodies(app, 'application/json')
  await sendSecurityHeaders(app, config, site.scriptHashes)
  await limitRates(app, config)
  await serveOpenApi(app)

  await serveWakaTimeApi(app, services)
  await app.register(
    (api: Api, _options, done) => {
      addRoutes(api, services, 'public', PUBLIC_ROUTES)
      addRoutes(api, services, 'signedIn', SIGNED_IN_ROUTES)
      done()
    },
    { prefix: API_BASE },
  )
  // Load balancers look for it at the root.
  addRoutes(app, services, 'public', [healthRoute])
  await serveSite(app, site, extensionFile, config.publicUrl)

  await app.ready()
  return { app, services }
}
