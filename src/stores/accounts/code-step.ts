import { atom, computed, type MapStore, type ReadableAtom } from 'nanostores'
import { $authText } from '../../i18n/messages/auth'
import type { CodeSent } from '../../shared/api/accounts'
import { CODE_LENGTH, CODE_LIFETIME_MINUTES, RESEND_WAIT_SECONDS } from '../../shared/limits'
import { MINUTE_MS, SECOND_MS } from '../../shared/time'
import { createAction } from '../core/action'
import { RequestError } from '../core/api'
import { showError, showSuccess } from '../core/feedback'
import { $route, withSameSearch } from '../core/router'
import { $mailedLink } from './mailed-link'

/** Shows that the user can read the address's mail. */
type Evidence = { otp: string } | { email: string; proof: string }

/** The second step of signing up and of resetting a password: a code that was sent, and is to be typed. */
export interface CodeStep {
  /** How the code went out. Null while on the first step. */
  $delivery: ReadableAtom<CodeSent['delivery'] | null>
  /** Stays true on going back to the first step. */
  $isCodeSent: ReadableAtom<boolean>
  $code: ReadableAtom<string>
  $resendWaitSeconds: ReadableAtom<number>
  $isBusy: ReadableAtom<boolean>
  send: () => Promise<void>
  resend: () => Promise<void>
  typeCode: (text: string) => void
  /** Runs `use` with the page's link, or else with the code if it is complete. */
  submit: (fallback: string, use: (evidence: Evidence) => Promise<void>) => Promise<void>
  back: () => void
  /** Returns to the code that was sent. */
  resume: () => void
  /** Restores this tab's pending code, and watches the address for a mailed link. Returns a function that stops. */
  restore: () => () => void
}

interface Options<Form extends { email: string }> {
  name: string
  $form: MapStore<Form>
  /** The fields that outlive a reload, so never a password. */
  kept: (keyof Form)[]
  requestCode: () => Promise<CodeSent>
}

interface Sent {
  fields: object
  delivery: CodeSent['delivery']
  sentMs: number
}

export function createCodeStep<Form extends { email: string }>(options: Options<Form>): CodeStep {
  const { name, $form, kept, requestCode } = options
  const storageKey = `${name}Code`
  const $sent = atom<Sent | null>(null)
  const $delivery = atom<CodeSent['delivery'] | null>(null)
  const $code = atom('')
  const $resendWaitSeconds = atom(0)
  const action = createAction()
  let countdown: ReturnType<typeof setInterval> | undefined

  function remember(sent: Sent | null): void {
    $sent.set(sent)
    if (sent) sessionStorage.setItem(storageKey, JSON.stringify(sent))
    else sessionStorage.removeItem(storageKey)
  }

  function resume(): void {
    const sent = $sent.get()
    if (!sent) return
    $form.set({ ...$form.get(), ...sent.fields })
    $delivery.set(sent.delivery)
    // Counts down to a deadline, because browsers throttle timers while the user reads mail in another tab.
    const untilMs = sent.sentMs + RESEND_WAIT_SECONDS * SECOND_MS
    const tick = (): void => {
      $resendWaitSeconds.set(Math.max(0, Math.ceil((untilMs - Date.now()) / SECOND_MS)))
      if ($resendWaitSeconds.get() === 0) clearInterval(countdown)
    }
    clearInterval(countdown)
    countdown = setInterval(tick, SECOND_MS / 4)
    tick()
  }

  async function request(fallback: string, success: string): Promise<void> {
    const fields = Object.fromEntries(kept.map(field => [field, $form.get()[field]]))
    await action.run(async () => {
      try {
        const { delivery } = await requestCode()
        remember({ fields, delivery, sentMs: Date.now() })
        showSuccess(delivery === 'log' ? $authText.get().codeInLog : success)
      } catch (error) {
        // The same form was submitted again too soon, so the code that was already sent is still valid.
        const isTooSoon = error instanceof RequestError && error.failure.code === 'code_too_soon'
        const isSameForm = JSON.stringify(fields) === JSON.stringify($sent.get()?.fields)
        if (!isTooSoon || !isSameForm || $delivery.get()) throw error
      }
      $code.set('')
      resume()
    }, fallback)
  }

  return {
    $delivery,
    $isCodeSent: computed($sent, Boolean),
    $code,
    $resendWaitSeconds,
    $isBusy: action.$isBusy,
    send: () => request($authText.get().sendFailed, $authText.get().codeSent),
    resend: () => request($authText.get().resendFailed, $authText.get().codeResent),
    typeCode: text => $code.set(text.replace(/\D/g, '').slice(0, CODE_LENGTH)),
    async submit(fallback, use) {
      const link = $mailedLink.get()
      if (!link && $code.get().length !== CODE_LENGTH) {
        showError($authText.get().invalidCode)
        return
      }
      if (await action.run(() => use(link ?? { otp: $code.get() }), fallback)) remember(null)
      // Without its link, the screen offers to send a new code.
      else if (link && action.$error.get()?.failure.field === 'proof')
        $route.open(withSameSearch($route.get()?.path ?? ''), true)
    },
    back() {
      clearInterval(countdown)
      $delivery.set(null)
      $code.set('')
    },
    resume,
    restore() {
      const sent = JSON.parse(sessionStorage.getItem(storageKey) ?? 'null') as Sent | null
      remember(sent && Date.now() - sent.sentMs < CODE_LIFETIME_MINUTES * MINUTE_MS ? sent : null)
      if (!$mailedLink.get()) resume()
      return $mailedLink.subscribe(link => link && $form.set({ ...$form.get(), email: link.email }))
    },
  }
}
