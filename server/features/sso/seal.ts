import { EncryptJWT, jwtDecrypt } from 'jose'
import { MINUTE_MS } from '../../../src/shared/time'
import { ApiError } from '../../platform/http/errors'
import { sign } from '../../platform/secrets'
import type { Services } from '../../services'

export const SEAL_LIFETIME_MS = 10 * MINUTE_MS

type Purpose = 'flow' | 'ticket'

/** The browser carries the state between steps, so that a stranger who starts many writes nothing. */
export function seal(services: Services, purpose: Purpose, value: object): Promise<string> {
  return new EncryptJWT({ value })
    .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
    .setExpirationTime(new Date(services.clock.now() + SEAL_LIFETIME_MS))
    .encrypt(sign(services, `sso ${purpose}`))
}

export async function unseal<Value>(services: Services, purpose: Purpose, sealed: string): Promise<Value> {
  const options = { currentDate: new Date(services.clock.now()) }
  const opened = await jwtDecrypt<{ value: Value }>(sealed, sign(services, `sso ${purpose}`), options).catch(
    () => {
      throw expired()
    },
  )
  return opened.payload.value
}

export function expired(): ApiError {
  return new ApiError(
    400,
    'sso_expired',
    'This sign-in took too long, or was started elsewhere. Please start again',
  )
}
