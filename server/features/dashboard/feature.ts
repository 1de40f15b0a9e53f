import { readRoutes } from '../../core/stats/read-routes'
import type { Feature } from '../../feature'
import { DASHBOARD_READS } from './reads'

export const dashboard: Feature = { routes: { signedIn: [readRoutes(DASHBOARD_READS)] } }
