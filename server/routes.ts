import { apiKeyRoutes } from './accounts/api-keys'
import { invitationRoutes } from './accounts/invitations'
import { passwordResetRoutes } from './accounts/password-reset'
import { signedInUserRoutes, signInRoute } from './accounts/sign-in'
import { signUpRoutes } from './accounts/sign-up'
import { editorRoutes } from './heartbeats/editors'
import type { Routes } from './http/api'
import { subscriptionRoutes } from './plans/subscription'
import { healthRoute, serverInfoRoute } from './server-info'
import { settingsRoutes } from './settings/settings'
import { statsRoutes } from './stats/routes'

/** Anyone may call these. The routes that take an API key are listed in `wakatime/api.ts`. */
export const PUBLIC_ROUTES: Routes[] = [
  healthRoute,
  serverInfoRoute,
  signUpRoutes,
  signInRoute,
  passwordResetRoutes,
]

export const SIGNED_IN_ROUTES: Routes[] = [
  signedInUserRoutes,
  apiKeyRoutes,
  invitationRoutes,
  settingsRoutes,
  subscriptionRoutes,
  editorRoutes,
  statsRoutes,
]
