import { randomBytes } from 'node:crypto'
import { MINUTE_MS } from '../../../../src/shared/time'
import { incrementCounter } from '../../../platform/cluster/counters'
import { isSameSecret } from '../../../platform/http/api'
import { sign } from '../../../platform/secrets'
import type { Services } from '../../../services'

export const CHALLENGE_LIFETIME_MS = 5 * MINUTE_MS

/** A challenge is signed and not stored, so that a stranger who asks for many writes nothing. */
export function createChallenge(services: Services, purpose: string): string {
  return signed(services, purpose, `${services.clock.now().toString(36)}-${randomBytes(16).toString('hex')}`)
}

/** Accepts a challenge once. `encoded` is in base64url, as the browser returns it. */
export async function spendChallenge(services: Services, purpose: string, encoded: string): Promise<boolean> {
  const challenge = Buffer.from(encoded, 'base64url').toString()
  const [nonce = ''] = challenge.split('.')
  if (!isSameSecret(challenge, signed(services, purpose, nonce))) return false
  if (services.clock.now() - parseInt(nonce, 36) >= CHALLENGE_LIFETIME_MS) return false
  // The count outlives the challenge, also where the servers' clocks differ.
  return (await incrementCounter(services, `challenge ${nonce}`, 2 * CHALLENGE_LIFETIME_MS)).count === 1
}

function signed(services: Services, purpose: string, nonce: string): string {
  return `${nonce}.${sign(services, `challenge ${purpose} ${nonce}`).toString('base64url')}`
}
