import { STATUS_CODES } from 'node:http'
import swagger, { type SwaggerTransform } from '@fastify/swagger'
import type { FastifySchema } from 'fastify'
import { jsonSchemaTransform } from 'fastify-type-provider-zod'
import type { OpenAPIV3_1 } from 'openapi-types'
import { z } from 'zod'
import { version } from '../../../package.json'
import { Failure } from '../../../src/shared/api/envelope'
import { API_BASE } from '../../../src/shared/routes'
import { MINUTE_MS } from '../../../src/shared/time'
import type { Api } from './api'

const FAILURE_RESPONSE: OpenAPIV3_1.ResponseObject = {
  description: 'A failure. `code` names its cause.',
  content: { 'application/json': { schema: { $ref: '#/components/schemas/Failure' } } },
}

/** Call this before adding routes, because it collects their schemas. */
export async function serveOpenApi(api: Api): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: {
        title: 'Stint API',
        description: 'Durations are whole milliseconds and instants are ISO 8601. The guide is at /api-docs.',
        version,
        license: { name: 'MIT', identifier: 'MIT' },
      },
      servers: [{ url: '/', description: 'The server that serves this document.' }],
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT', description: 'From signing in.' },
          apiKey: {
            type: 'http',
            scheme: 'bearer',
            description: 'An API key. One with scopes can also take the place of a token on most routes.',
          },
        },
        schemas: { Failure: z.toJSONSchema(Failure) as OpenAPIV3_1.SchemaObject },
      },
    },
    transform: describeRoute,
    transformObject: input => {
      const document = (input as { openapiObject: object }).openapiObject
      for (const operation of operationsOf(document)) {
        markOptionalBody(operation)
        addCsvAnswer(operation)
      }
      return document
    },
  })
  api.get(`${API_BASE}/openapi.json`, { schema: { hide: true } }, () => api.swagger())
}

/** Adds a route's rate and body limits to its documentation, so that each is declared only once. */
const describeRoute: SwaggerTransform = input => {
  const { schema, url } = jsonSchemaTransform(input)
  if (schema.hide) return { schema, url }
  const { method, config, bodyLimit } = input.route
  const limit = config?.rateLimit
  const described: FastifySchema & Record<`x-${string}`, unknown> = {
    operationId: operationIdOf(String(method), url),
    ...schema,
    response: describeResponses(schema.response as Record<string, object>),
    'x-calls-per-minute': limit && limit.timeWindow === MINUTE_MS ? limit.max : undefined,
    'x-body-limit-bytes': bodyLimit,
  }
  return { schema: described, url }
}

function operationsOf({ paths = {} }: Partial<OpenAPIV3_1.Document>): OpenAPIV3_1.OperationObject[] {
  return Object.values(paths).flatMap(path => Object.values(path ?? {}) as OpenAPIV3_1.OperationObject[])
}

/** @fastify/swagger calls every body required. One whose schema allows null can be left out. */
function markOptionalBody(operation: OpenAPIV3_1.OperationObject): void {
  const body = operation.requestBody as OpenAPIV3_1.RequestBodyObject | undefined
  const media = body?.content['application/json']
  const declared = media?.schema
  const [schema, other] = declared && 'anyOf' in declared ? (declared.anyOf ?? []) : []
  if (body && media && other && 'type' in other && other.type === 'null') {
    body.required = false
    media.schema = schema
  }
}

/** An endpoint declares only its JSON answer, which types its callers. With `format=csv` it sends a file. */
function addCsvAnswer({ parameters = [], responses }: OpenAPIV3_1.OperationObject): void {
  const format = (parameters as OpenAPIV3_1.ParameterObject[]).find(({ name }) => name === 'format')
  const formats = (format?.schema as OpenAPIV3_1.SchemaObject | undefined)?.enum
  const content = (responses?.[200] as OpenAPIV3_1.ResponseObject | undefined)?.content
  if (content && formats?.includes('csv')) content['text/csv'] = { schema: { type: 'string' } }
}

/** `DELETE /user/api-keys/:id` becomes `deleteUserApiKeysById`. Generated clients depend on these names. */
function operationIdOf(method: string, url: string): string {
  const path = url.startsWith(API_BASE) ? url.slice(API_BASE.length) : `root${url}`
  const words = path.replaceAll(':', 'by/').match(/[a-z\d]+/gi) ?? []
  return method.toLowerCase() + words.map(word => word.charAt(0).toUpperCase() + word.slice(1)).join('')
}

function describeResponses(responses: Record<string, object> = {}): Record<string, object> {
  return Object.fromEntries(
    Object.entries(responses).map(([status, response]) => [
      status,
      status === 'default' ? FAILURE_RESPONSE : { description: STATUS_CODES[status], ...response },
    ]),
  )
}
