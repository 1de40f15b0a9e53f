import { hash, verify } from '@node-rs/argon2'

/** Argon2id, the library's default, at OWASP's recommended cost. It runs off the event loop. */
export function hashPassword(password: string): Promise<string> {
  return hash(password.normalize('NFKC'), { memoryCost: 19_456, timeCost: 2, parallelism: 1 })
}

/** Takes as long without an account as with one, so the wait does not say which names exist. */
export async function isRightPassword(passwordHash: string | undefined, password: string): Promise<boolean> {
  if (passwordHash !== undefined) return verify(passwordHash, password.normalize('NFKC'))
  await hashPassword(password)
  return false
}
