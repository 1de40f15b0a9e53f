import { compactDecrypt, CompactEncrypt } from 'jose'
import { sign } from '../../core/accounts/code-rows'
import type { Services } from '../../services'
import type { RelayRow } from './tables'

type Target = Pick<RelayRow, 'user_id' | 'address'>

export function sealKey(services: Services, target: Target, key: string): Promise<string> {
  return new CompactEncrypt(Buffer.from(key))
    .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
    .encrypt(cipherKey(services, target))
}

export async function unsealKey(services: Services, relay: RelayRow): Promise<string> {
  const { plaintext } = await compactDecrypt(relay.sealed_key, cipherKey(services, relay))
  return Buffer.from(plaintext).toString()
}

/** A key opens only for the address that it was given with. */
function cipherKey(services: Services, { user_id, address }: Target): Uint8Array {
  return sign(services, `relay ${user_id} ${address}`)
}
