import { computed, map, onMount } from 'nanostores'
import { $settingsText } from '../../i18n/messages/settings'
import { PASSWORD_MIN } from '../../shared/limits'
import { createAction } from '../core/action'
import { call, isAnswerLost } from '../core/api'
import { showError, showSuccess } from '../core/feedback'
import { withProof } from '../core/proof'
import { accountErrorMessage } from './account'
import { $hasPassword, $security } from './security'
import { $signIns } from './sign-ins'

const EMPTY_FORM = { currentPassword: '', newPassword: '', confirmPassword: '' }

export const $passwordForm = map(EMPTY_FORM)
export const $canChangePassword = computed([$passwordForm, $hasPassword], (form, hasPassword) =>
  [form.newPassword, form.confirmPassword, form.currentPassword || !hasPassword].every(Boolean),
)
export const changingPassword = createAction()

/** The call takes no `Idempotency-Key`, so after a lost answer a retry cannot tell whether the password changed. */
let hasLostAnswer = false

// Passwords must not outlive the screen.
onMount($passwordForm, () => () => {
  $passwordForm.set(EMPTY_FORM)
  changingPassword.$error.set(null)
  hasLostAnswer = false
})

export function typePassword(name: keyof typeof EMPTY_FORM, typed: string): void {
  $passwordForm.setKey(name, typed)
  if (changingPassword.$error.get()?.failure.field === name) changingPassword.$error.set(null)
}

export async function changePassword(): Promise<void> {
  const text = $settingsText.get()
  const { currentPassword, newPassword, confirmPassword } = $passwordForm.get()
  if (newPassword !== confirmPassword) {
    showError(text.passwordsDiffer)
    return
  }
  if (newPassword.length < PASSWORD_MIN) {
    showError(text.passwordTooShort)
    return
  }
  await changingPassword.run(
    async () => {
      const body = { currentPassword: currentPassword || undefined, newPassword }
      await withProof(proof => call('PUT /user/password', { body: { ...body, ...proof } }))
      void $security.refresh()
      void $signIns.refresh()
      $passwordForm.set(EMPTY_FORM)
      hasLostAnswer = false
      showSuccess(text.passwordUpdated)
    },
    error => {
      hasLostAnswer ||= isAnswerLost(error)
      if (hasLostAnswer && error.failure.code === 'wrong_password') return text.passwordMayHaveChanged
      return accountErrorMessage(error) ?? text.passwordFailed
    },
  )
}
