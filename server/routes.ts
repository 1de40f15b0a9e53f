import { apiKeyRoutes } from './accounts/api-keys'
import { invitationRoutes } from './accounts/invitations'
import { passwordResetRoutes } from './accounts/password-reset'
import { signedInUserRoutes, signInRoute } from './accounts/sign-in'
import { signUpRoutes } from './accounts/sign-up'
import { badgeRoutes } from './badges/routes'
import { blogRoutes } from './blog/routes'
import { CORRECTION_ROUTES } from './corrections/routes'
import { DAY_VIEW_ROUTES } from './day-view/routes'
import { exportDownloadRoute, exportRoutes } from './exports/routes'
import { GOAL_ROUTES } from './goals/routes'
import { editorRoutes } from './heartbeats/editors'
import type { Routes } from './http/api'
import { importRoutes } from './imports/routes'
import { INVOICE_ROUTES } from './invoices/routes'
import { leaderboardRoutes, ownRankRoute } from './leaderboard/routes'
import { notificationRoutes, unsubscribeRoutes } from './notifications/routes'
import { PLAN_ROUTES, PUBLIC_PLAN_ROUTES } from './plans/routes'
import { ownProfileRoutes, publicProfileRoutes } from './profiles/routes'
import { projectRoutes } from './projects/routes'
import { healthRoute, serverInfoRoute } from './server-info'
import { deleteAccountRoute } from './settings/delete-account'
import { passwordRoute } from './settings/password'
import { settingsRoutes } from './settings/settings'
import { statsRoutes } from './stats/routes'
import { TEAM_ROUTES } from './teams/routes'

/** Anyone may call these. The routes that take an API key are listed in `wakatime/api.ts`. */
export const PUBLIC_ROUTES: Routes[] = [
  healthRoute,
  serverInfoRoute,
  signUpRoutes,
  signInRoute,
  passwordResetRoutes,
  ...PUBLIC_PLAN_ROUTES,
  publicProfileRoutes,
  badgeRoutes,
  leaderboardRoutes,
  unsubscribeRoutes,
  exportDownloadRoute,
]

export const SIGNED_IN_ROUTES: Routes[] = [
  signedInUserRoutes,
  apiKeyRoutes,
  invitationRoutes,
  settingsRoutes,
  passwordRoute,
  deleteAccountRoute,
  ...PLAN_ROUTES,
  editorRoutes,
  statsRoutes,
  projectRoutes,
  ...DAY_VIEW_ROUTES,
  ...CORRECTION_ROUTES,
  ...GOAL_ROUTES,
  ...TEAM_ROUTES,
  ...INVOICE_ROUTES,
  ownProfileRoutes,
  ownRankRoute,
  blogRoutes,
  notificationRoutes,
  importRoutes,
  exportRoutes,
]
