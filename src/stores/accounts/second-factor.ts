import { atom, computed, onMount } from 'nanostores'
import { $errorText } from '../../i18n/messages/errors'
import { $securityText } from '../../i18n/messages/security'
import type { Passkey, TotpSetup } from '../../shared/api/sign-in'
import { createAction, createFormAction } from '../core/action'
import { call, callForData } from '../core/api'
import { confirm } from '../core/confirm'
import { download } from '../core/download'
import { causeOf, showError, showSuccess } from '../core/feedback'
import { withProof } from '../core/proof'
import { valueOf } from '../core/remote'
import { $serverInfo } from '../core/server-info'
import { $userId, $username } from '../core/token'
import { createPasskey } from './passkeys'
import { $security } from './security'
import { $signIns } from './sign-ins'

export const $factorCount = computed($security, state => {
  const security = valueOf(state)
  return security ? Number(security.hasTotp) + security.passkeys.length : 0
})

export const $totpSetup = atom<TotpSetup | null>(null)
/** Set from when the server gives them until the user has saved them. */
export const $recoveryCodes = atom<string[] | null>(null)

// Secrets must not outlive the screen, or be shown to the next user.
onMount($totpSetup, () => () => $totpSetup.set(null))
onMount($recoveryCodes, () => () => $recoveryCodes.set(null))
$userId.listen(() => {
  $totpSetup.set(null)
  $recoveryCodes.set(null)
})

export const startingTotp = createAction()
export const confirmingTotp = createFormAction()
export const addingPasskey = createFormAction()
const removingFactor = createAction()
export const renewingCodes = createAction()

export async function startTotp(): Promise<void> {
  confirmingTotp.$error.set(null)
  await startingTotp.run(
    async () => $totpSetup.set(await withProof(body => callForData('POST /user/totp', { body }))),
    causeOf,
  )
}

export async function confirmTotp(code: string): Promise<void> {
  await confirmingTotp.run(async () => {
    const { recoveryCodes } = await callForData('POST /user/totp/confirm', { body: { code } })
    $totpSetup.set(null)
    $recoveryCodes.set(recoveryCodes)
  })
  await refresh()
}

export async function addPasskey(name: string): Promise<boolean> {
  const isAdded = await addingPasskey.run(async () => {
    const options = await withProof(body => callForData('POST /user/passkeys/options', { body }))
    const body = { name, credential: await createPasskey(options) }
    const { recoveryCodes = null } = await callForData('POST /user/passkeys', { body })
    $recoveryCodes.set(recoveryCodes)
    showSuccess($securityText.get().passkeyAdded)
  })
  void refresh()
  return isAdded
}

export function turnOffTotp(): Promise<void> {
  const text = $securityText.get()
  return removeFactor(text.turnOffQuestion, text.turnOff, text.appTurnedOff, () =>
    withProof(body => call('DELETE /user/totp', { body })),
  )
}

export function removePasskey({ id, name }: Passkey): Promise<void> {
  const text = $securityText.get()
  return removeFactor(text.removeQuestion({ name }), text.remove, text.passkeyRemoved, () =>
    withProof(body => call('DELETE /user/passkeys/:id', { params: { id }, body })),
  )
}

async function removeFactor(
  question: string,
  action: string,
  done: string,
  remove: () => Promise<unknown>,
): Promise<void> {
  const isLast = $factorCount.get() === 1
  if (isLast && valueOf($serverInfo.get())?.requiresSecondFactor) {
    showError($errorText.get().last_second_factor)
    return
  }
  if (!(await confirm(question, action, { detail: isLast ? $securityText.get().lastFactor : undefined })))
    return
  if (await removingFactor.run(remove, causeOf)) showSuccess(done)
  await refresh()
}

export async function renewRecoveryCodes(): Promise<void> {
  const text = $securityText.get()
  if (!(await confirm(text.renewQuestion, text.renewCodes))) return
  await renewingCodes.run(async () => {
    const { recoveryCodes } = await withProof(body => callForData('POST /user/recovery-codes', { body }))
    $recoveryCodes.set(recoveryCodes)
  }, causeOf)
  await refresh()
}

export function downloadRecoveryCodes(codes: string[]): void {
  const heading = `Stint (${location.host}), ${$username.get() ?? ''}: ${$securityText.get().recoveryCodes}`
  download('stint-recovery-codes.txt', 'text/plain', [heading, '', ...codes, ''].join('\n'))
}

/** Also runs after a failure, as a change whose answer was lost may have been made. */
async function refresh(): Promise<void> {
  await Promise.all([$security.refresh(), $signIns.refresh()])
}
