import type { FastifyRequest, RouteOptions } from 'fastify'
import { Failure } from '../../../src/shared/api/envelope'
import { type Api, bearerOf, type Routes } from '../../platform/http/api'
import { ApiError } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import type { Services } from '../../services'
import { acceptIdempotencyKey } from '../idempotency/hooks'
import { findKey } from './api-keys'
import { apiKeyOf, hasCredential } from './credentials'
import { assertScope } from './key-scopes'
import { assertRequiredFactor, verifyToken } from './tokens'

declare module 'fastify' {
  interface FastifyRequest {
    /** The caller's id in the `signedIn` and `keyed` scopes. In `optionalKey`, 0 if no key was sent. */
    userId: number
    /** The id of the caller's sign-in, in the `signedIn` scope. Empty if they sent an API key. */
    signInId: string
  }
  interface FastifyContextConfig {
    /** Opens a signed-in route to an account that has yet to add the second factor which the server requires. */
    allowsMissingFactor?: boolean
  }
}

/**
 * Who may call a route. Every API route is added under one of these, so none is open by accident.
 * A `visitor` route shows people to each other: it is public, except on a private server.
 */
export const ACCESS_LEVELS = ['public', 'visitor', 'signedIn', 'keyed', 'optionalKey'] as const
export type Access = (typeof ACCESS_LEVELS)[number]

type Guard = (request: FastifyRequest, services: Services) => Promise<void>

const GUARDS: Record<Access, Guard | null> = {
  public: null,

  async visitor(request, services) {
    if (services.config.isPrivate) await checkToken(request, services)
  },

  signedIn: checkToken,
  keyed: checkKey,

  // A bad key is rejected, so that its owner does not mistake the public figures for their full ones.
  async optionalKey(request, services) {
    if (services.config.isPrivate || hasCredential(request)) await checkKey(request, services)
  },
}

async function checkToken(request: FastifyRequest, services: Services): Promise<void> {
  const token = bearerOf(request)
  const { allowsMissingFactor } = request.routeOptions.config
  const signIn = token ? await verifyToken(services, token, { allowsMissingFactor }) : null
  if (signIn) {
    request.userId = signIn.userId
    request.signInId = signIn.id
    return
  }
  // A key in the address would end up in logs, so these routes take one only as a bearer token.
  const key = token ? apiKeyOf({ headers: request.headers, query: {} }) : undefined
  const grant = key ? await findKey(services, key) : null
  if (!grant?.scopes)
    throw new ApiError(401, 'unauthorized', 'The token is missing, expired or revoked. Please sign in')
  assertScope(request, grant, 'manage')
  await assertRequiredFactor(services, grant.userId)
  request.userId = grant.userId
}

async function checkKey(request: FastifyRequest, services: Services): Promise<void> {
  const key = apiKeyOf(request)
  const grant = key ? await findKey(services, key) : null
  if (!grant) throw badKey()
  assertScope(request, grant, 'upload')
  request.userId = grant.userId
}

export function badKey(): ApiError {
  return new ApiError(401, 'unauthorized', 'The API key is missing, wrong or revoked')
}

const SECURITY: Record<Access, Record<string, string[]>[]> = {
  public: [],
  visitor: [],
  signedIn: [{ token: [] }],
  keyed: [{ apiKey: [] }],
  optionalKey: [{}, { apiKey: [] }],
}

export function addRoutes(api: Api, services: Services, access: Access, features: Routes[]): void {
  api.register((scope: Api, _options, done) => {
    const guard = GUARDS[access]
    if (guard) scope.addHook('onRequest', request => guard(request, services))
    scope.addHook('onRoute', route => describeAccess(route, access))
    if (access === 'signedIn') scope.addHook('onRoute', route => acceptIdempotencyKey(route, services))
    for (const routes of features) routes(scope, services)
    done()
  })
}

function describeAccess(route: RouteOptions, access: Access): void {
  const response = { default: Failure, ...(route.schema?.response as object | undefined) }
  route.schema = { ...route.schema, security: SECURITY[access], response }
  const isWrite = route.method !== 'GET' && route.method !== 'HEAD'
  const isOpen = access === 'public' || access === 'visitor' || access === 'optionalKey'
  if (isOpen && isWrite && !route.config?.rateLimit) {
    throw new Error(`${route.url} can be written to by anyone, so it needs \`config: ${perMinute.name}(…)\``)
  }
}
