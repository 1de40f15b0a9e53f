import type { FastifyReply, FastifyRequest } from 'fastify'
import type { AuditDetails } from '../../../src/shared/api/audit'
import type { Answer, EndpointKey } from '../../../src/shared/api/endpoints'
import type { AuditAction } from '../../../src/shared/audit'
import { API_BASE } from '../../../src/shared/routes'
import type { Api } from '../../platform/http/api'
import type { Services } from '../../services'
import { actorOf, recordAudit } from './record'

interface Audited<Body> {
  action: AuditAction
  /** Returns the entry's details, or null if this call changed nothing. */
  describe?(request: FastifyRequest, answer: Body): AuditDetails | null
}

/** The calls that are recorded when they succeed. Their features need not know of the log. */
const AUDITED: { [Key in EndpointKey]?: Audited<Answer<Key>> } = {
  'POST /user/api-keys': { action: 'api_key_created', describe: (_request, { data }) => ({ id: data.id }) },
  'DELETE /user/api-keys/:id': {
    action: 'api_key_revoked',
    describe: ({ params }) => ({ id: (params as { id: string }).id }),
  },
  'POST /user/card-links': {
    action: 'card_link_created',
    describe: (_request, { data }) => ({ id: data.id }),
  },
  'DELETE /user/card-links/:id': {
    action: 'card_link_revoked',
    describe: ({ params }) => ({ id: (params as { id: string }).id }),
  },
  // Only a new name brings a new token.
  'PUT /user/settings': { action: 'account_renamed', describe: (_request, { token }) => (token ? {} : null) },
  'GET /user/export': { action: 'data_exported' },
  'GET /user/export/download': { action: 'data_exported' },
  'POST /imports': { action: 'data_imported' },
  'POST /imports/server': { action: 'data_imported' },
  'DELETE /projects/:id': { action: 'project_erased' },
  'DELETE /commits': { action: 'time_erased' },
  'DELETE /commits/:hash': { action: 'time_erased' },
  'POST /teams/:id/invitations': { action: 'invitation_created' },
  'POST /teams/:id/links': { action: 'invitation_created' },
  'POST /timeline/erase': {
    action: 'time_erased',
    describe: ({ query }) => ((query as { preview: boolean }).preview ? null : {}),
  },
}

/** Call this before any route is added. */
export function auditEndpoints(app: Api, services: Services): void {
  app.addHook('onRoute', route => {
    const key = `${String(route.method)} ${route.url.slice(API_BASE.length)}` as EndpointKey
    const audited = AUDITED[key]
    if (audited) route.onSend = [...[route.onSend ?? []].flat(), recorder(services, audited)]
  })
}

/** The hook runs before the answer is written, and also when the caller has hung up. */
function recorder(
  { db, clock }: Services,
  audited: Audited<unknown>,
): (request: FastifyRequest, reply: FastifyReply, payload: unknown) => Promise<unknown> {
  return async (request, reply, payload) => {
    if (reply.statusCode >= 300 || reply.hasHeader('idempotent-replayed')) return payload
    const { action } = audited
    try {
      const details = audited.describe?.(request, JSON.parse(String(payload)))
      if (details !== null) await recordAudit(db, clock, { action, by: actorOf(request), details })
    } catch (err) {
      // The work is done, and an export must still leave a full disk. So the server's log takes the entry.
      request.log.error({ err, action, userId: request.userId }, 'Could not add to the audit log')
    }
    return payload
  }
}
