import helmet from 'helmet'
import type { Config } from '../config'
import type { Api } from './api'

/** `scriptHashes` name the inline scripts of the built pages; no other inline script may run. */
export function sendSecurityHeaders(api: Api, config: Config, scriptHashes: string[]): void {
  // Fastify's plugin for Helmet would build these again for each request.
  const setHeaders = helmet({
    contentSecurityPolicy: {
      // The defaults upgrade every request to https, which breaks a server reached over plain http.
      useDefaults: false,
      directives: {
        defaultSrc: ["'self'"],
        scriptSrc: ["'self'", ...scriptHashes.map(hash => `'${hash}'`)],
        // The charts and the toasts write style elements.
        styleSrc: ["'self'", "'unsafe-inline'"],
        imgSrc: ["'self'", 'data:', 'https:', 'http:'],
        connectSrc: ["'self'", ...(config.githubRepo ? ['https://api.github.com'] : [])],
        objectSrc: ["'none'"],
        baseUri: ["'none'"],
        formAction: ["'self'"],
        frameAncestors: ["'none'"],
      },
    },
    strictTransportSecurity: config.publicUrl?.startsWith('https:') ? { includeSubDomains: false } : false,
    // Browsers ignore these two headers over plain http, and log a warning.
    crossOriginOpenerPolicy: config.publicUrl?.startsWith('https:') ?? false,
    originAgentCluster: false,
  })
  api.addHook('onRequest', (request, reply, done) => setHeaders(request.raw, reply.raw, () => done()))
}
