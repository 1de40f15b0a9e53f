import { atom } from 'nanostores'
import { $locale } from '../../i18n/locale'
import { $authText } from '../../i18n/messages/auth'
import { $ssoText } from '../../i18n/messages/sso'
import type { SsoFlow } from '../../shared/api/sso'
import { APP_ROUTES } from '../../shared/routes'
import { createAction } from '../core/action'
import { call, callForData } from '../core/api'
import { completeSignIn } from '../core/auth'
import { confirm } from '../core/confirm'
import { causeOf, showSuccess } from '../core/feedback'
import { $calendar, $theme } from '../core/preferences'
import { withProof } from '../core/proof'
import { remote } from '../core/remote'
import { $route } from '../core/router'

/** What this tab remembers while it is at the provider. Another tab cannot finish its flow. */
interface Away {
  flow: string
  isLinking: boolean
  next?: string
  invite?: string
}

const AWAY_KEY = 'sso'
const SECURITY_TAB = `${APP_ROUTES.settings}?tab=security`

export const leaving = createAction()
export const unlinking = createAction()
export const $identity = remote({ load: (_params, signal) => callForData('GET /user/identity', { signal }) })

/** Why the return from the provider failed, and where to try again. */
export const $failure = atom<{ message: string; retryPath: string } | null>(null)

function leave({ url, flow }: SsoFlow, isLinking: boolean): void {
  const { next, invite } = $route.get()?.search ?? {}
  sessionStorage.setItem(AWAY_KEY, JSON.stringify({ flow, isLinking, next, invite } satisfies Away))
  location.assign(url)
}

export async function startSingleSignOn(): Promise<void> {
  await leaving.run(
    async () => leave(await callForData('POST /sso/start', { isPublic: true }), false),
    causeOf,
  )
}

export async function startLinking(): Promise<void> {
  await leaving.run(
    async () => leave(await withProof(body => callForData('POST /user/identity/start', { body })), true),
    causeOf,
  )
}

export async function unlink(): Promise<void> {
  const text = $ssoText.get()
  if (!(await confirm(text.unlinkQuestion, text.unlink))) return
  await unlinking.run(async () => {
    await withProof(body => call('POST /user/identity/unlink', { body }))
    $identity.patch(() => null)
    showSuccess(text.unlinked)
  }, causeOf)
}

const returning = createAction()

export async function finishSingleSignOn(): Promise<void> {
  if (returning.$isBusy.get()) return
  const away = JSON.parse(sessionStorage.getItem(AWAY_KEY) ?? 'null') as Away | null
  const query = location.search
  sessionStorage.removeItem(AWAY_KEY)
  $failure.set(null)
  // The code leaves the address and the history, and the screen to return to takes its place.
  $route.open(APP_ROUTES.singleSignOn + (away?.next ? `?next=${encodeURIComponent(away.next)}` : ''), true)
  const isDone =
    away && (await returning.run(() => (away.isLinking ? link(away, query) : signIn(away, query))))
  if (isDone) return
  const error = away && returning.$error.get()
  const text = $ssoText.get()
  $failure.set({
    message: error ? causeOf(error) : away ? text.cancelled : text.sso_expired,
    retryPath: away?.isLinking
      ? SECURITY_TAB
      : APP_ROUTES.signIn + (away?.invite ? `?invite=${encodeURIComponent(away.invite)}` : ''),
  })
}

async function link({ flow }: Away, query: string): Promise<void> {
  await call('POST /user/identity', { body: { flow, query } })
  showSuccess($ssoText.get().linked)
  $route.open(SECURITY_TAB, true)
}

async function signIn({ flow, invite }: Away, query: string): Promise<void> {
  const { ticket } = await callForData('POST /sso/verify', { body: { flow, query }, isPublic: true })
  const newAccount = {
    timezone: $calendar.get().timezone,
    language: $locale.get(),
    theme: $theme.get(),
    invite,
  }
  const signedIn = await withProof(proof =>
    call('POST /sso/signin', { body: { ticket, ...newAccount, ...proof }, isPublic: true }),
  )
  await completeSignIn(signedIn, $authText.get().signedIn)
}
