import { randomUUID } from 'node:crypto'
import multipart from '@fastify/multipart'
import type { FastifyRequest } from 'fastify'
import type { Import } from '../../../src/shared/api/imports'
import { type Api, ok } from '../../platform/http/api'
import { perMinute } from '../../platform/http/rate-limits'
import { route } from '../../platform/http/route'
import { serverPolicy } from '../../platform/http/server-address'
import type { Services } from '../../services'
import { readImportFile } from './files/read-file'
import { failAbandonedImports } from './finish'
import { alreadyRunning, findRunning, listImports, readImport } from './import-rows'
import { reconcileAgain } from './reconcile/stored'
import type { ImportSource } from './records'
import { cancelImport, startImport } from './run-import'
import { parseAddress } from './servers/address'
import { readImportServer } from './servers/read-server'
import { assertUploadable, chosenEncoding, removeUpload, saveUpload, uploadPath } from './uploads'

export function importRoutes(api: Api, services: Services): void {
  api.register(async (scope: Api) => {
    await scope.register(multipart)
    uploadRoute(scope, services)
  })

  route(api, 'POST /imports/server', { config: perMinute(10) }, async ({ userId, body }, reply) => {
    // Only the host is kept: the rest of an address may hold a key.
    const name = parseAddress(body.address, serverPolicy(services.config)).host
    const open = (signal: AbortSignal): ImportSource => readImportServer(services, body, signal)
    return reply.code(202).send(ok(await startImport(services, { userId, name, open })))
  })

  route(api, 'GET /imports', async request => ok(await listImports(services.db, request.userId)))

  route(api, 'GET /imports/:id', async request =>
    ok(await readImport(services.db, request.userId, request.params.id)),
  )

  route(api, 'POST /imports/:id/cancel', async request =>
    ok(await cancelImport(services, request.userId, request.params.id)),
  )

  route(api, 'POST /imports/:id/reconcile', { config: perMinute(10) }, async request =>
    ok(await reconcileAgain(services, request.userId, request.params.id)),
  )
}

function uploadRoute(api: Api, services: Services): void {
  /** One upload at a time bounds the disk that a user can fill. */
  const uploading = new Set<number>()

  route(
    api,
    'POST /imports',
    {
      config: { ignoresIdempotencyKey: true },
      onRequest: request => Promise.resolve(request).then(assertUploadable),
      // The body is a stream, so the schemas only document the route. `importUpload` checks the input.
      validatorCompiler: () => () => true,
    },
    async (request, reply) => {
      const { userId } = request
      if (uploading.has(userId)) throw alreadyRunning()
      uploading.add(userId)
      const started = await importUpload(services, request).finally(() => uploading.delete(userId))
      return reply.code(202).send(ok(started))
    },
  )
}

async function importUpload(services: Services, request: FastifyRequest): Promise<Import> {
  const { config, db } = services
  const { userId } = request
  const inQuery = chosenEncoding([(request.query as { encoding?: unknown }).encoding].flat())
  await failAbandonedImports(services, userId)
  if ((await findRunning(db, userId)).length > 0) throw alreadyRunning()

  const id = randomUUID()
  try {
    const { name, encodings } = await saveUpload(config, id, request)
    const encoding = chosenEncoding([inQuery, ...encodings])
    return await startImport(services, {
      id,
      userId,
      name,
      open: () => readImportFile(uploadPath(config, id), encoding),
    })
  } catch (error) {
    await removeUpload(config, id)
    throw error
  }
}
