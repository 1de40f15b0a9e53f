import rateLimit, { type RateLimitOptions } from '@fastify/rate-limit'
import { MINUTE_MS, SECOND_MS } from '../../src/shared/time'
import type { Config } from '../config'
import type { Api } from './api'
import { ApiError } from './errors'

/** A route's `config`: so many calls a minute from one address. */
export function perMinute(max: number): { rateLimit: RateLimitOptions } {
  return { rateLimit: { max, timeWindow: MINUTE_MS } }
}

export async function limitRates(api: Api, config: Config): Promise<void> {
  if (!config.rateLimits) return
  await api.register(rateLimit, {
    global: false,
    errorResponseBuilder: (_request, { ttl }) => {
      const retryAfterSeconds = Math.ceil(ttl / SECOND_MS)
      const message = `Too many requests. Try again in ${retryAfterSeconds} s`
      return new ApiError(429, 'rate_limited', message, { retryAfterSeconds })
    },
  })
}
