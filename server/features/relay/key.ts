import { decrypt, encrypt, sign } from '../../platform/secrets'
import type { Services } from '../../services'
import type { RelayRow } from './tables'

type Target = Pick<RelayRow, 'user_id' | 'address'>

export function sealKey(services: Services, target: Target, key: string): Promise<string> {
  return encrypt(cipherKey(services, target), key)
}

export async function unsealKey(services: Services, relay: RelayRow): Promise<string> {
  return (await decrypt(cipherKey(services, relay), relay.sealed_key)).toString()
}

/** A key opens only for the address that it was given with. */
function cipherKey(services: Services, { user_id, address }: Target): Uint8Array {
  return sign(services, `relay ${user_id} ${address}`)
}
