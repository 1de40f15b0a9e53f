import { APP_ROUTES } from '../../../src/shared/routes'
import type { NoticeKind } from '../../core/notify/notice'
import { RELAY_MESSAGES } from './messages'

export const RELAY_FAILING: NoticeKind<{ isKeyRefused: boolean }> = {
  name: 'relay',
  link: () => `${APP_ROUTES.settings}?tab=data`,
  words({ isKeyRefused }, locale) {
    const t = RELAY_MESSAGES.in(locale)
    return [t('title'), t(isKeyRefused ? 'keyRefused' : 'failing')]
  },
}
