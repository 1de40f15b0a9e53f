import { persistentAtom } from '@nanostores/persistent'
import { computed } from 'nanostores'

/** Shared between tabs, so signing out in one signs out all. */
export const $token = persistentAtom<string | undefined>('token')

const $claims = computed($token, readClaims)

/** Undefined while signed out, which includes holding a token that cannot be read. */
export const $username = computed($claims, claims => claims?.username)

/** Unlike the token and the username, it stays the same when the user is renamed. */
export const $userId = computed($claims, claims => claims && (claims.sub ?? claims.username))

function readClaims(token: string | undefined): { sub?: string; username: string } | undefined {
  try {
    const payload = token?.split('.')[1]?.replaceAll('-', '+').replaceAll('_', '/') ?? ''
    const { sub, username } = JSON.parse(atob(payload)) as { sub?: string; username?: unknown }
    return typeof username === 'string' ? { sub, username } : undefined
  } catch {
    return undefined
  }
}
