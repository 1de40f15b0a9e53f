import { i18n } from '../i18n'

/** Apart from the Subscription screen's words, as the dashboard loads these. */
export const $planNoticeText = i18n('plan-notice', {
  seePlans: 'See plans',
})
