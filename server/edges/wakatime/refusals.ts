import type { FastifyError, FastifyReply, FastifyRequest, RouteOptions } from 'fastify'
import { z } from 'zod'
import { Failure } from '../../../src/shared/api/envelope'
import { invalidInput, sendError } from '../../platform/http/errors'

/** WakaTime's, Wakapi's and Hackatime's addresses, also those that are not served. */
const BORROWED_PATH =
  /^\/api\/(compat|hackatime|badge|activity|summary|(v1\/)?(users|heartbeats?|plugins|leaders|stats|editors|program_languages|meta))([/.?]|$)/

const Refusal = Failure.extend({
  error: z.string().describe("`message` again, where WakaTime's clients look."),
})

/** The parameters that narrow an answer on some route of WakaTime or Wakapi. */
const NARROWING = new Set([
  ...['project', 'language', 'editor', 'operating_system', 'os', 'machine', 'label', 'category'],
  ...['branch', 'branches', 'entity', 'author', 'q'],
  ...['range', 'interval', 'start', 'end', 'from', 'to', 'date', 'weekday'],
  ...['timezone', 'timeout', 'writes_only'],
  ...['is_hireable', 'country_code', 'board_type', 'page_size'],
])
/** These narrow nothing while they are off. */
const SWITCHES = new Set(['writes_only', 'is_hireable'])

/** Sends any failure. On a borrowed address it adds `error`, without which some clients take it for data. */
export function sendFailure(error: FastifyError, request: FastifyRequest, reply: FastifyReply): void {
  if (BORROWED_PATH.test(request.originalUrl)) {
    reply
      .type('application/json; charset=utf-8')
      .serializer((failure: Failure) => JSON.stringify({ ...failure, error: failure.message }))
  }
  sendError(error, request, reply)
}

/**
 * An `onRoute` hook. It makes a read refuse each narrowing parameter that its schema lacks, because the schema
 * would drop it and the whole would pass for the part.
 */
export function addRefusals(route: RouteOptions): void {
  route.schema = { ...route.schema, response: { ...(route.schema?.response as object), default: Refusal } }
  if (route.method !== 'GET' && route.method !== 'HEAD') return
  const { shape: applied = {} } = (route.schema.querystring ?? {}) as Partial<z.ZodObject>

  route.preValidation = ({ query }, _reply, done) => {
    const [name] =
      Object.entries(query as Record<string, string | string[]>).find(
        ([each, value]) => NARROWING.has(each) && !(each in applied) && !isUnused(each, String(value)),
      ) ?? []
    done(
      name ? invalidInput(name, `This route cannot narrow its answer by ${name}. Leave it out`) : undefined,
    )
  }
}

function isUnused(name: string, value: string): boolean {
  return value === '' || (SWITCHES.has(name) && /^(false|0)$/i.test(value))
}
