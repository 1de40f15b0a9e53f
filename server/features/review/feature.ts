import { readRoutes } from '../../core/stats/read-routes'
import type { Feature } from '../../feature'
import { REVIEW_LINKS } from './export'
import { revokeLinks } from './links'
import { OWN_REVIEW } from './reads'
import { linkRoutes, sharedReviewRoutes } from './routes'

export const review: Feature = {
  routes: { signedIn: [readRoutes([OWN_REVIEW]), linkRoutes], visitor: [sharedReviewRoutes] },
  exportSections: [REVIEW_LINKS],

  async afterKeysRevoked(services, userId, by) {
    await revokeLinks(services, by, { user_id: userId })
  },

  clearedOnClose: ['review_links'],
}
