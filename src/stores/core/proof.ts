import { atom, computed } from 'nanostores'
import type { Reauthentication } from '../../shared/api/accounts'
import { AlreadyShown } from './action'
import { RequestError } from './api'
import { $route } from './router'
import { $userId } from './token'

export interface ProofRequest {
  asks: 'password' | 'factor'
  offersPasskey: boolean
  /** Why the last answer was refused. */
  error?: RequestError
  /** Null gives up. It is missing while the server checks an answer. */
  answer?: (proof: Reauthentication | null) => void
}

/** What the dialog asks for, while it is open. */
export const $proofRequest = atom<ProofRequest | null>(null)

const $userAndPath = computed([$userId, $route], (userId, route) => `${userId ?? ''} ${route?.path ?? ''}`)

const FACTOR_REFUSALS = ['second_factor_wrong', 'second_factor_paused', 'passkey_refused']

/**
 * Sends a call, and again with whatever the server asks for: the password, a code or a passkey. `send` spreads the
 * proof into its body. If the user gives up, the action that runs this fails without a toast.
 */
export async function withProof<Answer>(send: (proof: Reauthentication) => Promise<Answer>): Promise<Answer> {
  let proof: Reauthentication = {}
  let request: ProofRequest | undefined
  try {
    for (;;) {
      try {
        return await send(proof)
      } catch (error) {
        request = nextRequest(error, request)
      }
      // A code works once, but the password goes with every try.
      proof = { ...(proof.password && { password: proof.password }), ...(await ask(request)) }
    }
  } finally {
    if ($proofRequest.get() === request) $proofRequest.set(null)
  }
}

/** Rethrows the error, unless it asks for a proof that the user can give. */
function nextRequest(error: unknown, last: ProofRequest | undefined): ProofRequest {
  if (error instanceof RequestError) {
    const { code, field } = error.failure
    if (code === 'password_needed' && field === 'password') return { asks: 'password', offersPasskey: false }
    if (code === 'second_factor_needed') return { asks: 'factor', offersPasskey: field === 'passkey' }
    const refusals = last?.asks === 'password' ? ['wrong_password'] : FACTOR_REFUSALS
    if (last && refusals.includes(code)) return { ...last, error }
  }
  throw error
}

/** Gives up if the screen or the signed-in user changes meanwhile. */
function ask(request: ProofRequest): Promise<Reauthentication> {
  $proofRequest.get()?.answer?.(null)
  return new Promise((resolve, reject) => {
    const stopWatching = $userAndPath.listen(() => answer(null))
    function answer(proof: Reauthentication | null): void {
      stopWatching()
      $proofRequest.set(request)
      if (proof) resolve(proof)
      else reject(new AlreadyShown())
    }
    $proofRequest.set({ ...request, answer })
  })
}
