import { i18n } from '../i18n'

export const $notFoundText = i18n('not-found', {
  title: 'Page Not Found',
  notFound: 'Oops! Page Not Found',
  nothingHere: 'There is no page at this address.',
  goHome: 'Go Home',
  goBack: 'Go Back',
  refresh: 'Refresh Page',
  quickLinks: 'Quick links',
})
