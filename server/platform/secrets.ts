import { createHmac, hash, randomBytes } from 'node:crypto'
import { compactDecrypt, CompactEncrypt } from 'jose'

/** An HMAC under the server's secret. Each use starts `text` with words of its own, so no result fits another use. */
export function sign({ secret }: { secret: Uint8Array }, text: string): Buffer {
  return createHmac('sha256', secret).update(text).digest()
}

/** Takes a key of 32 bytes, such as a result of `sign`. */
export function encrypt(key: Uint8Array, plaintext: string | Uint8Array): Promise<string> {
  return new CompactEncrypt(Buffer.from(plaintext))
    .setProtectedHeader({ alg: 'dir', enc: 'A256GCM' })
    .encrypt(key)
}

export async function decrypt(key: Uint8Array, encrypted: string): Promise<Buffer> {
  return Buffer.from((await compactDecrypt(encrypted, key)).plaintext)
}

/** A secret of 32 characters that can stand in a URL. */
export function randomToken(): string {
  return randomBytes(24).toString('base64url')
}

/** Hashes API keys and invitation tokens, which are random enough to need no slow hash. */
export function hashRandomSecret(secret: string): string {
  return hash('sha256', secret, 'base64url')
}
