import type { Routes } from '../http/api'
import { invitationRoutes } from './invitation-routes'
import { sharingRoutes } from './sharing-routes'
import { teamRoutes } from './team-routes'

export const TEAM_ROUTES: Routes[] = [teamRoutes, sharingRoutes, invitationRoutes]
