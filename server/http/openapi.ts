import swagger from '@fastify/swagger'
import { jsonSchemaTransform } from 'fastify-type-provider-zod'
import { version } from '../../package.json'
import { API_BASE } from '../../src/shared/routes'
import type { Api } from './api'

/** Must come before the routes, whose schemas it collects. */
export async function serveOpenApi(api: Api): Promise<void> {
  await api.register(swagger, {
    openapi: {
      openapi: '3.1.0',
      info: { title: 'Stint API', version, license: { name: 'MIT', identifier: 'MIT' } },
      components: {
        securitySchemes: {
          token: { type: 'http', scheme: 'bearer', bearerFormat: 'JWT', description: 'From signing in.' },
          apiKey: { type: 'http', scheme: 'bearer', description: 'An API key. WakaTime-style routes only.' },
        },
      },
    },
    transform: jsonSchemaTransform,
  })
  api.get(`${API_BASE}/openapi.json`, { schema: { hide: true } }, () => api.swagger())
}
