import cors from '@fastify/cors'
import type { FastifyError } from 'fastify'
import { API_BASE } from '../../../src/shared/routes'
import { addRoutes } from '../../core/accounts/access'
import { commitUploadRoutes } from '../../features/commits/upload'
import { heartbeatRoutes } from '../../features/heartbeats/routes'
import type { Api, Routes } from '../../platform/http/api'
import { unavailable } from '../../platform/http/errors'
import { parseJsonBodies } from '../../platform/http/json'
import type { Services } from '../../services'
import { crashReportRoute, pluginRoutes } from './plugin-routes'
import { commitReadRoutes } from './read/commits'
import { durationsRoute } from './read/durations'
import { goalReadRoutes } from './read/goals'
import { heartbeatListRoute } from './read/heartbeats'
import { leadersRoute } from './read/leaders'
import { privateBoardRoutes } from './read/private-boards'
import { projectRoutes } from './read/projects'
import { senderRoutes } from './read/senders'
import { rangeStatsRoutes } from './read/stats'
import { statusBarRangeRoutes } from './read/status-bar'
import { summariesRoute } from './read/summaries'
import { allTimeRoute } from './read/total'
import { userRoute } from './read/user'
import { addRefusals } from './refusals'
import { activityChartRoute } from './wakapi/activity'
import { wakapiBadgeRoutes } from './wakapi/badges'
import { wakapiSummaryRoute } from './wakapi/summary'

/** A path of these routes, under the `api_url` of Wakapi or Hackatime. Older plugins post to the `api_url` itself. */
const OTHER_BASE =
  /^\/api(\/compat\/wakatime\/v1|\/hackatime\/v1)?(?=\/(users\/|heartbeat|plugins\/|leaders)|\/?(\?|$))/

const CROSS_ORIGIN_PATH = new RegExp(`^${API_BASE}/(users/|heartbeat|plugins/|leaders)`)

/** Rewrites another server's address to Stint's own, because a redirect would lose a POST's body. */
export function underApiBase(url: string): string {
  return url.replace(OTHER_BASE, API_BASE)
}

/** These routes need the owner's key, because they expose files, machines, hours, goals, commits and teams. */
const OWNER_ROUTES: Routes[] = [
  heartbeatListRoute,
  durationsRoute,
  senderRoutes,
  goalReadRoutes,
  commitReadRoutes,
  statusBarRangeRoutes,
  privateBoardRoutes,
]

/** Without the owner's key, these routes return only what the public profile or a card link shows. */
const PROFILE_ROUTES: Routes[] = [
  userRoute,
  summariesRoute,
  rangeStatsRoutes,
  allTimeRoute,
  projectRoutes,
  leadersRoute,
]

export async function serveWakaTimeApi(app: Api, services: Services): Promise<void> {
  // Editors in a browser call from their own origin. The app's own routes stay closed to other sites.
  await app.register(cors, {
    delegator: (request, done) => {
      done(null, { origin: CROSS_ORIGIN_PATH.test(request.url) ? '*' : false, maxAge: 86_400 })
    },
  })

  app.register(
    (api: Api, _options, done) => {
      // The browser extension labels its JSON as plain text.
      parseJsonBodies(api, '*')
      api.setErrorHandler(rethrowAsRetryable)
      api.addHook('onRoute', addRefusals)
      addRoutes(api, services, 'public', [crashReportRoute])
      addRoutes(api, services, 'keyed', [heartbeatRoutes, commitUploadRoutes, pluginRoutes, ...OWNER_ROUTES])
      addRoutes(api, services, 'optionalKey', PROFILE_ROUTES)
      done()
    },
    { prefix: API_BASE },
  )
  app.register((api: Api, _options, done) => {
    api.addHook('onRoute', addRefusals)
    addRoutes(api, services, 'keyed', [wakapiSummaryRoute])
    addRoutes(api, services, 'optionalKey', [wakapiBadgeRoutes, activityChartRoute])
    done()
  })
}

/** Rethrows a server error as a 503, after which plugins keep their queue and retry. */
function rethrowAsRetryable(error: FastifyError): never {
  if ((error.statusCode ?? 500) < 500) throw error
  throw unavailable(error)
}
