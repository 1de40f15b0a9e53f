import { i18n } from '../i18n'

export const $notFoundText = i18n('not-found', {
  notFound: 'Oops! Page Not Found',
  goHome: 'Go Home',
})
