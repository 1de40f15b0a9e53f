import { revokeShareLinks } from '../../core/accounts/share-links'
import { recordAudit } from '../../core/audit/record'
import type { Feature } from '../../feature'
import { CARD_LINKS } from './export'
import { cardLinkRoutes } from './link-routes'
import { badgeRoutes } from './routes'

export const badges: Feature = {
  routes: { visitor: [badgeRoutes], signedIn: [cardLinkRoutes] },
  exportSections: [CARD_LINKS],

  // Somebody who got in could have made a link to keep reading.
  async afterKeysRevoked({ db, clock }, userId, by) {
    const { length: count } = await revokeShareLinks(db, 'card_links', { user_id: userId })
    if (count > 0) await recordAudit(db, clock, { action: 'card_link_revoked', by, details: { count } })
  },

  clearedOnClose: ['card_links'],
}
