import * as oidc from 'openid-client'
import { z } from 'zod'
import { Email } from '../../../src/shared/api/accounts'
import { text } from '../../../src/shared/api/envelope'
import type { OidcConfig } from '../../platform/config'
import { ApiError } from '../../platform/http/errors'
import type { Services } from '../../services'

const TIMEOUT_SECONDS = 10

/** The secrets of one trip to the provider. */
export interface Trip {
  state: string
  nonce: string
  verifier: string
  redirectUri: string
}

/** Whom the provider vouches for. */
export interface Person {
  issuer: string
  subject: string
  email: string | null
  isEmailVerified: boolean
  username: string | null
  isInAdminGroup: boolean
}

const Claims = z.object({
  email: Email.nullable().catch(null),
  // Some providers write the flag as text.
  email_verified: z.union([z.boolean(), z.stringbool()]).catch(false),
  preferred_username: text(256).nullable().catch(null),
  groups: z.union([z.array(z.string()), z.string().transform(group => [group])]).catch([]),
})

export function settingsOf({ config }: Services): OidcConfig {
  if (!config.oidc) throw new ApiError(404, 'not_found', 'This server has no single sign-on')
  return config.oidc
}

/** The issuer as the provider's tokens write it, which can differ from the setting by a final slash. */
export async function readIssuer(services: Services): Promise<string> {
  return (await discover(services)).serverMetadata().issuer
}

export async function startTrip(
  services: Services,
  redirectUri: string,
): Promise<{ url: string; trip: Trip }> {
  const provider = await discover(services)
  const trip = {
    state: oidc.randomState(),
    nonce: oidc.randomNonce(),
    verifier: oidc.randomPKCECodeVerifier(),
    redirectUri,
  }
  // Some providers send groups only under this scope, and others refuse a scope that they do not know.
  const asksGroups =
    settingsOf(services).adminGroup && provider.serverMetadata().scopes_supported?.includes('groups')
  const url = oidc.buildAuthorizationUrl(provider, {
    redirect_uri: redirectUri,
    scope: `openid email profile${asksGroups ? ' groups' : ''}`,
    state: trip.state,
    nonce: trip.nonce,
    code_challenge: await oidc.calculatePKCECodeChallenge(trip.verifier),
    code_challenge_method: 'S256',
  })
  return { url: url.href, trip }
}

export async function finishTrip(services: Services, trip: Trip, query: string): Promise<Person> {
  const { allowedDomains, adminGroup } = settingsOf(services)
  const provider = await discover(services)
  const { iss, sub, ...sent } = await exchange(provider, trip, query).catch((error: unknown) => {
    throw explain(services, error)
  })
  const { email, email_verified, preferred_username, groups } = Claims.parse(sent)
  const domain = email_verified ? email?.split('@').at(-1)?.toLowerCase() : undefined
  if (allowedDomains.length > 0 && !allowedDomains.includes(domain ?? ''))
    throw new ApiError(
      403,
      'sso_domain',
      'This server does not take that email address, or the provider has not verified it',
    )
  const isInAdminGroup = adminGroup !== null && groups.includes(adminGroup)
  return {
    issuer: iss,
    subject: sub,
    email,
    isEmailVerified: email_verified,
    username: preferred_username,
    isInAdminGroup,
  }
}

async function exchange(provider: oidc.Configuration, trip: Trip, query: string): Promise<oidc.IDToken> {
  const returnedTo = Object.assign(new URL(trip.redirectUri), { search: query })
  const tokens = await oidc.authorizationCodeGrant(provider, returnedTo, {
    expectedState: trip.state,
    expectedNonce: trip.nonce,
    pkceCodeVerifier: trip.verifier,
  })
  // An expected nonce makes the library insist on an ID token.
  const claims = tokens.claims() as oidc.IDToken
  // A provider may leave the email and the groups out of the ID token.
  if (!provider.serverMetadata().userinfo_endpoint) return claims
  return { ...(await oidc.fetchUserInfo(provider, tokens.access_token, claims.sub)), ...claims }
}

/** Nothing is cached, so a rotated key works at once. Sign-ins are too rare for that to cost much. */
function discover(services: Services): Promise<oidc.Configuration> {
  const { issuer, clientId, clientSecret } = settingsOf(services)
  const authenticate: oidc.ClientAuth = (server, ...request) => {
    const takesPost = server.token_endpoint_auth_methods_supported?.includes('client_secret_post')
    ;(takesPost ? oidc.ClientSecretPost : oidc.ClientSecretBasic)(clientSecret)(server, ...request)
  }
  const execute = [oidc.enableNonRepudiationChecks]
  // oxlint-disable-next-line typescript/no-deprecated -- The mark is only a warning, and the operator chose http.
  if (issuer.startsWith('http:')) execute.push(oidc.allowInsecureRequests)
  return oidc
    .discovery(new URL(issuer), clientId, undefined, authenticate, { execute, timeout: TIMEOUT_SECONDS })
    .catch((error: unknown) => {
      logFailure(services, error)
      throw unreachable()
    })
}

function explain(services: Services, error: unknown): ApiError {
  if (error instanceof oidc.AuthorizationResponseError)
    return new ApiError(403, 'sso_refused', 'The provider did not sign you in')
  logFailure(services, error)
  // `fetch` fails with a TypeError.
  const isDown =
    error instanceof TypeError || (error instanceof oidc.ClientError && error.code === 'OAUTH_TIMEOUT')
  return isDown
    ? unreachable()
    : new ApiError(403, 'sso_invalid', "The provider's answer was not valid. The server's log says why")
}

/** Only messages are logged, because the library's errors also carry tokens. */
function logFailure({ log }: Services, error: unknown): void {
  const { message, cause } = error as Error
  const detail =
    error instanceof oidc.ResponseBodyError ? error.error : cause instanceof Error ? cause.message : undefined
  log.warn({ reason: message, detail }, 'Single sign-on failed')
}

function unreachable(): ApiError {
  return new ApiError(
    502,
    'sso_unavailable',
    'The sign-in provider cannot be reached. Please try again later',
  )
}
