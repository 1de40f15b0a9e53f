import { pipeline, Readable } from 'node:stream'
import { createGzip } from 'node:zlib'
import type { FastifyReply } from 'fastify'
import { SignJWT } from 'jose'
import { API_BASE } from '../../../src/shared/routes'
import { MINUTE_MS, SECOND_MS, toInstant } from '../../../src/shared/time'
import { SIGN_IN_ONLY } from '../../core/accounts/key-scopes'
import { verifyToken } from '../../core/accounts/tokens'
import { readUser } from '../../core/accounts/users'
import { type Api, ok, originOf } from '../../platform/http/api'
import { ApiError } from '../../platform/http/errors'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import { sign } from '../../platform/secrets'
import type { Services } from '../../services'
import { writeExport } from './write-export'

const DOWNLOAD_PATH = '/user/export/download'
const LINK_LIFETIME_MS = 2 * MINUTE_MS

const downloadOptions = { exposeHeadRoute: false, config: perMinute(10) }

export function exportRoutes(api: Api, services: Services): void {
  const send = exportSender(api, services)
  route(api, 'GET /user/export', downloadOptions, (request, reply) => send(reply, request.userId))

  route(api, 'POST /user/export/link', SIGN_IN_ONLY, async request => {
    const token = await new SignJWT()
      .setProtectedHeader({ alg: 'HS256' })
      .setJti(request.signInId)
      .setExpirationTime(Math.floor((services.clock.now() + LINK_LIFETIME_MS) / SECOND_MS))
      .sign(linkKey(services))
    return ok({ url: `${originOf(request, services.config)}${API_BASE}${DOWNLOAD_PATH}?token=${token}` })
  })
}

export function exportDownloadRoute(api: Api, services: Services): void {
  const send = exportSender(api, services)
  route(api, 'GET /user/export/download', downloadOptions, async (request, reply) => {
    // The audit log reads the caller from the request.
    request.userId = await ownerOfLink(services, request.query.token)
    return send(reply, request.userId)
  })
}

/** A separate key, so that export links and sign-in tokens are not interchangeable. */
function linkKey(services: Services): Uint8Array {
  return sign(services, 'export link')
}

/** A link is valid only as long as the sign-in that created it. */
async function ownerOfLink(services: Services, token: string): Promise<number> {
  const signIn = await verifyToken({ ...services, secret: linkKey(services) }, token)
  if (!signIn) throw new ApiError(400, 'link_invalid', 'This link has expired. Start the export again')
  return signIn.userId
}

function exportSender(
  api: Api,
  services: Services,
): (reply: FastifyReply, userId: number) => Promise<unknown> {
  // A paused download would otherwise keep the server from stopping.
  const downloads = new Set<Readable>()
  api.addHook('preClose', done => {
    for (const download of downloads) download.destroy(new Error('The server is stopping'))
    done()
  })

  return async (reply, userId) => {
    const { username } = await readUser(services.db, userId)
    const date = toInstant(services.clock.now()).slice(0, 10)
    const lines = Readable.from(writeExport({ services, userId }), { highWaterMark: 1 })
    const download = createGzip()
    downloads.add(download)
    // On a stream error Fastify aborts the connection, so a partial export cannot look complete.
    pipeline(lines, download, () => downloads.delete(download))
    return reply
      .type('application/gzip')
      .header('content-disposition', `attachment; filename="stint-${username}-${date}.jsonl.gz"`)
      .header('cache-control', 'no-store')
      .send(download)
  }
}
