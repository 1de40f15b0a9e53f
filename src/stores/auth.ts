import { atom } from 'nanostores'
import { $authText } from '../i18n/messages/auth'
import type { SignedIn } from '../shared/api/accounts'
import { call, RequestError } from './api'
import { causeOf, showError, showSuccess } from './feedback'
import { $route, pathAfterSignIn } from './router'
import { $token } from './token'

export const $isSigningIn = atom(false)

/** Completes any way of signing in. */
export function enter({ token }: SignedIn, welcome: string): void {
  $token.set(token)
  showSuccess(welcome)
  $route.open(pathAfterSignIn())
}

export async function signIn(identifier: string, password: string): Promise<void> {
  const text = $authText.get()
  if (!identifier.trim() || !password) {
    showError(text.fillAllFields)
    return
  }
  if ($isSigningIn.get()) return
  $isSigningIn.set(true)
  try {
    const body = { identifier, password }
    enter(await call<SignedIn>('POST', '/user/signin', { body, isPublic: true }), text.signedIn)
  } catch (error) {
    // Blaming the password for an outage or a rate limit would send people off to reset it.
    const isRefusal = error instanceof RequestError && [400, 401].includes(error.status)
    showError(isRefusal ? text.wrongCredentials : causeOf(error))
  } finally {
    $isSigningIn.set(false)
  }
}

/** Forgets the token at once, and has the server revoke it. The caller decides where to go next. */
export async function signOut(): Promise<void> {
  const revoking = call('POST', '/user/signout')
  $token.set(undefined)
  const isRevoked = await revoking.then(
    () => true,
    (error: unknown) => error instanceof RequestError && error.status === 401,
  )
  if (isRevoked) showSuccess($authText.get().signedOut)
  else showError($authText.get().signOutUnconfirmed)
}
