import type { FastifyReply, FastifyRequest, RouteShorthandOptions } from 'fastify'
import { z } from 'zod'
import { Failure } from '../../../src/shared/api/envelope'
import {
  HeartbeatResponses,
  MAX_BATCH_BYTES,
  MAX_BATCH_ITEMS,
  RejectedHeartbeat,
  SentHeartbeat,
  StoredHeartbeat,
} from '../../../src/shared/api/heartbeats'
import { type Api, keepEveryKey } from '../../platform/http/api'
import { ApiError } from '../../platform/http/errors'
import { parseJson } from '../../platform/http/json'
import type { Services } from '../../services'
import { type Heartbeat, identityKey } from '../../time/rule/heartbeat'
import { senderOf } from '../../time/senders/sender'
import { afterUpload, type Upload } from './after-upload'
import type { Adjustment } from './field-reader'
import { ingest } from './ingest'
import { describeErrors, readItem } from './read-item'
import type { AdjustedItem } from './rejections'

const tags = ['Heartbeats']

/** WakaTime's older CLI posts to its `api_url` unchanged, and people have set that to each of these. */
const LEGACY_PATHS = ['/', '/heartbeat', '/heartbeats', '/heartbeats.bulk']

const options: RouteShorthandOptions = {
  bodyLimit: MAX_BATCH_BYTES,
  // The body schema is for documentation only. Items are validated one by one, so a bad one blocks no other.
  validatorCompiler: () => (value: unknown) => ({ value }),
  serializerCompiler: keepEveryKey,
}

export function heartbeatRoutes(api: Api, services: Services): void {
  async function receive(request: FastifyRequest, reply: FastifyReply, isBulk: boolean): Promise<void> {
    const body = unwrap(request.body)
    const batch = await storeBatch(services, request, Array.isArray(body) ? body : [body])
    const only = isBulk || Array.isArray(body) ? undefined : batch.responses[0]
    if (!only) await reply.code(202).send(batch)
    else if (only[1] === 201) await reply.code(201).send(only[0])
    else await reply.code(400).send(toFailure(only[0]))
  }

  api.post(
    '/users/current/heartbeats.bulk',
    {
      ...options,
      schema: {
        tags,
        summary: 'Send heartbeats',
        description:
          'Answers once they are stored, with a body and a status for each. A repeat is not counted. Only a bad `time` or `entity` rejects a heartbeat: any other field is cut or dropped. The body may be packed with gzip.',
        body: z.array(SentHeartbeat).max(MAX_BATCH_ITEMS),
        response: { 202: HeartbeatResponses },
      },
    },
    (request, reply) => receive(request, reply, true),
  )

  api.post(
    '/users/current/heartbeats',
    {
      ...options,
      schema: {
        tags,
        summary: 'Send one heartbeat',
        description: 'A list is taken too, and answered as by `heartbeats.bulk`.',
        body: SentHeartbeat,
        response: {
          201: StoredHeartbeat,
          202: HeartbeatResponses,
          400: Failure.extend(RejectedHeartbeat.partial().shape),
        },
      },
    },
    (request, reply) => receive(request, reply, false),
  )

  for (const path of LEGACY_PATHS) {
    api.post(path, { ...options, schema: { hide: true } }, (request, reply) => receive(request, reply, false))
  }
}

function toFailure(rejected: RejectedHeartbeat): Failure & RejectedHeartbeat {
  return { success: false, code: 'invalid_input', message: describeErrors(rejected), ...rejected }
}

/** VS Code for the Web encodes its body twice. */
function unwrap(body: unknown): unknown {
  const value = typeof body === 'string' ? parseJson(body) : body
  if (typeof value === 'object' && value !== null) return value
  throw new ApiError(400, 'bad_request', 'The body must be a heartbeat or a list of heartbeats, in JSON')
}

async function storeBatch(
  services: Services,
  request: FastifyRequest,
  items: unknown[],
): Promise<HeartbeatResponses> {
  if (items.length > MAX_BATCH_ITEMS) {
    throw new ApiError(
      413,
      'too_large',
      `A request takes up to ${MAX_BATCH_ITEMS} heartbeats; this has ${items.length}`,
    )
  }
  const sender = senderOf(request.headers)
  const nowMs = services.clock.now()
  const heartbeats: Heartbeat[] = []
  const rejected: Upload['rejected'] = []
  const adjusted: AdjustedItem[] = []
  const responses = items.map((item): HeartbeatResponses['responses'][number] => {
    const adjustments: Adjustment[] = []
    const result = readItem(item, sender, nowMs, adjustments)
    if ('errors' in result) {
      rejected.push({ item, ...result })
      return [result, 400]
    }
    heartbeats.push(result)
    const data = { id: identityKey(result) }
    if (adjustments.length === 0) return [{ data }, 201]
    adjusted.push({ item, adjustments })
    return [{ data, warnings: toWarnings(adjustments) }, 201]
  })
  const { userId } = request
  const storedCount = await ingest(services, userId, heartbeats)
  services.metrics?.countHeartbeats({
    stored: storedCount,
    repeated: heartbeats.length - storedCount,
    rejected: rejected.length,
  })
  await afterUpload(services, { userId, sender, heartbeats, storedCount, rejected, adjusted })
  return { responses }
}

function toWarnings(adjustments: Adjustment[]): StoredHeartbeat['warnings'] {
  return Object.fromEntries(
    adjustments.map(({ field, outcome, reason }) => [field, [`${reason}, so it was ${outcome}`]]),
  )
}
