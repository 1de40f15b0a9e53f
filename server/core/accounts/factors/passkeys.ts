import { isIP } from 'node:net'
import type * as WebAuthn from '@simplewebauthn/server'
import type { FastifyRequest } from 'fastify'
import type { PasskeyAssertion } from '../../../../src/shared/api/accounts'
import type { NewPasskey } from '../../../../src/shared/api/sign-in'
import type { Db } from '../../../platform/db/schema'
import { originOf } from '../../../platform/http/api'
import { ApiError } from '../../../platform/http/errors'
import { sign } from '../../../platform/secrets'
import type { Services } from '../../../services'
import type { PasskeysTable } from '../tables'
import type { UserRow } from '../users'
import { CHALLENGE_LIFETIME_MS, createChallenge, spendChallenge } from './challenges'

/** The library and its certificate parsers load on first use, which keeps them out of every start. */
const loadWebAuthn = (): Promise<typeof WebAuthn> => import('@simplewebauthn/server')

export function listPasskeys(db: Db, userId: number): Promise<PasskeysTable[]> {
  return db
    .selectFrom('passkeys')
    .selectAll()
    .where('user_id', '=', userId)
    .orderBy('created_ms')
    .orderBy('id')
    .execute()
}

export function findPasskey(db: Db, { id }: { id: string }): Promise<PasskeysTable | undefined> {
  return db.selectFrom('passkeys').selectAll().where('credential_id', '=', id).executeTakeFirst()
}

export async function registrationOptions(
  services: Services,
  request: FastifyRequest,
  user: UserRow,
): Promise<WebAuthn.PublicKeyCredentialCreationOptionsJSON> {
  return (await loadWebAuthn()).generateRegistrationOptions({
    rpName: 'Stint',
    rpID: siteOf(services, request).expectedRPID,
    userName: user.username,
    userDisplayName: user.username,
    userID: new Uint8Array(sign(services, `passkey user ${user.id}`)),
    challenge: createChallenge(services, `add ${request.signInId}`),
    timeout: CHALLENGE_LIFETIME_MS,
    excludeCredentials: (await listPasskeys(services.db, user.id)).map(row => ({ id: row.credential_id })),
    // A key that the device finds by itself and unlocks with a PIN or a fingerprint is two factors in one.
    authenticatorSelection: { residentKey: 'required', userVerification: 'required' },
  })
}

/** Returns what to store of a new passkey, or null if the answer is not valid. */
export async function verifyRegistration(
  services: Services,
  request: FastifyRequest,
  credential: NewPasskey['credential'],
): Promise<Pick<PasskeysTable, 'credential_id' | 'public_key' | 'counter'> | null> {
  const { verifyRegistrationResponse } = await loadWebAuthn()
  const verified = await verifyAnswer(services, `add ${request.signInId}`, expectedChallenge =>
    verifyRegistrationResponse({
      response: { ...credential, clientExtensionResults: {} },
      expectedChallenge,
      ...siteOf(services, request),
    }),
  )
  const made = verified?.registrationInfo?.credential
  if (made?.id !== credential.id) return null
  return {
    credential_id: made.id,
    public_key: Buffer.from(made.publicKey).toString('base64url'),
    counter: made.counter,
  }
}

/** Names no account's passkeys, so it is the same for everyone and reveals nothing. */
export async function assertionOptions(
  services: Services,
  request: FastifyRequest,
): Promise<WebAuthn.PublicKeyCredentialRequestOptionsJSON> {
  return (await loadWebAuthn()).generateAuthenticationOptions({
    rpID: siteOf(services, request).expectedRPID,
    challenge: createChallenge(services, 'use'),
    timeout: CHALLENGE_LIFETIME_MS,
    userVerification: 'required',
  })
}

/** Accepts a valid answer of one of the user's passkeys once. */
export async function spendAssertion(
  services: Services,
  request: FastifyRequest,
  userId: number,
  assertion: PasskeyAssertion,
): Promise<boolean> {
  const row = await findPasskey(services.db, assertion)
  if (row?.user_id !== userId) return false
  const { verifyAuthenticationResponse } = await loadWebAuthn()
  const publicKey = new Uint8Array(Buffer.from(row.public_key, 'base64url'))
  const verified = await verifyAnswer(services, 'use', expectedChallenge =>
    verifyAuthenticationResponse({
      response: { ...assertion, clientExtensionResults: {} },
      credential: { id: row.credential_id, publicKey, counter: row.counter },
      expectedChallenge,
      ...siteOf(services, request),
    }),
  )
  if (!verified) return false
  const { numUpdatedRows } = await services.db
    .updateTable('passkeys')
    .set({ counter: verified.authenticationInfo.newCounter, last_used_ms: services.clock.now() })
    .where('id', '=', row.id)
    .executeTakeFirst()
  return numUpdatedRows > 0n
}

/** The library throws for any bad answer. The challenge is spent outside it, so that an outage is not taken for one. */
async function verifyAnswer<Result extends { verified: boolean }>(
  services: Services,
  purpose: string,
  verify: (noteChallenge: (challenge: unknown) => boolean) => Promise<Result>,
): Promise<Result | null> {
  let challenge = ''
  const result = await verify(signed => {
    challenge = String(signed)
    return true
  }).catch((err: unknown) => services.log.warn({ err }, 'Refused the answer of a passkey'))
  return result?.verified && (await spendChallenge(services, purpose, challenge)) ? result : null
}

/** A forged Host header gains nothing here, because a passkey signs only for the host that it was made for. */
function siteOf(
  { config }: Services,
  request: FastifyRequest,
): { expectedRPID: string; expectedOrigin: string[] } {
  const origin = originOf(request, config)
  const url = URL.canParse(origin) ? new URL(origin) : null
  if (!url || isIP(url.hostname) || url.hostname.startsWith('[')) {
    const message = 'Passkeys need a host name with HTTPS, or localhost. They do not work at an IP address'
    throw new ApiError(400, 'passkeys_unavailable', message)
  }
  // A proxy may have ended HTTPS without saying so.
  return { expectedRPID: url.hostname, expectedOrigin: [url.origin, `https://${url.host}`] }
}
