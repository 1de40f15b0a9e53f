import { HOUR_MS, MINUTE_MS } from '../../../src/shared/time'
import type { Feature } from '../../feature'
import { deleteExpiredCounters } from '../../platform/cluster/counters'
import { apiKeyRoutes } from './api-keys'
import { deleteOldCodes } from './code-rows'
import { emailRoutes } from './email-change'
import { API_KEYS } from './export'
import { passkeyRoutes, securityRoutes, totpRoutes } from './factor-routes'
import { clearSecondFactor } from './factors/methods'
import { deleteAbandonedTotpSetups } from './factors/totp'
import { deleteExpiredInvitations, invitationRoutes } from './invitations'
import { deleteExpiredLinks, endLinksMadeBy } from './links'
import { passwordRoute } from './password-change'
import { passwordResetRoutes } from './password-reset'
import { profileRoute, signInRoutes } from './sign-in'
import { signInListRoutes } from './sign-in-list'
import { signUpRoutes } from './sign-up'
import { revokeExpiredTokens } from './tokens'

export const accounts: Feature = {
  routes: {
    public: [signUpRoutes, signInRoutes, passwordResetRoutes],
    signedIn: [
      profileRoute,
      signInListRoutes,
      securityRoutes,
      totpRoutes,
      passkeyRoutes,
      emailRoutes,
      apiKeyRoutes,
      invitationRoutes,
      passwordRoute,
    ],
  },
  jobs: [
    { name: 'end expired tokens', everyMs: MINUTE_MS, run: revokeExpiredTokens },
    { name: 'forget ended counts', everyMs: MINUTE_MS, run: deleteExpiredCounters },
    { name: 'forget old codes', everyMs: HOUR_MS, run: deleteOldCodes },
    { name: 'forget expired links', everyMs: HOUR_MS, run: deleteExpiredLinks },
    { name: 'forget abandoned app setups', everyMs: HOUR_MS, run: deleteAbandonedTotpSetups },
    { name: 'forget expired invitations', everyMs: HOUR_MS, run: deleteExpiredInvitations },
  ],
  exportSections: [API_KEYS],

  clearedOnClose: ['api_keys', 'invitations', 'account_links'],
  async onAccountClosed(tx, userId) {
    await endLinksMadeBy(tx, userId)
    await clearSecondFactor(tx, userId)
    return undefined
  },
}
