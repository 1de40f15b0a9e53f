import { decrypt, encrypt, sign } from '../../platform/secrets'

export interface Seal {
  keyHash: string
  fingerprint: string
  encrypt: (answer: string) => Promise<string>
  decrypt: (stored: string) => Promise<string>
}

/**
 * Derives all that is stored of a request from its key, which is not stored itself. So the database alone does
 * not reveal an API key or an invitation link in an answer.
 */
export function sealFor(secret: Uint8Array, userId: number, key: string, request: unknown): Seal {
  const derive = (...purpose: unknown[]): Buffer =>
    sign({ secret }, JSON.stringify(['idempotency', userId, key, ...purpose]))
  const cipherKey = derive('answer')
  return {
    keyHash: derive('key').toString('base64url'),
    fingerprint: derive('request', request).toString('base64url'),
    encrypt: answer => encrypt(cipherKey, answer),
    decrypt: async stored => (await decrypt(cipherKey, stored)).toString(),
  }
}
