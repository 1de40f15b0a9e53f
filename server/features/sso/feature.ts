import type { Feature } from '../../feature'
import { identityRoutes } from './identity-routes'
import { ssoSignInRoutes } from './sign-in-routes'

export const sso: Feature = {
  routes: { public: [ssoSignInRoutes], signedIn: [identityRoutes] },
  clearedOnClose: ['identities'],
}
