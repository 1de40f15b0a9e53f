import { i18n } from '../i18n'

export const $unsubscribeText = i18n('unsubscribe', {
  title: 'Unsubscribe',
  intro: 'For the account that the mail was sent to. You need not sign in.',
  emailQuestion:
    'Stop all notifications and reports by email? You will still get the codes that you ask for.',
  weeklyQuestion: 'Stop the weekly reports?',
  monthlyQuestion: 'Stop the monthly reports?',
  emailDone: 'Email notifications are off.',
  weeklyDone: 'Weekly reports are off.',
  monthlyDone: 'Monthly reports are off.',
  confirm: 'Unsubscribe',
  invalid: 'This link is incomplete, or its account no longer exists.',
  loadFailed: 'Failed to check this link',
  failed: 'Failed to unsubscribe. Please try again.',
  moreChoices: 'Want to choose what you get?',
  openSettings: 'Open Settings',
})
