import type { FastifyBaseLogger, FastifyRequest } from 'fastify'
import { type DestinationStream, pino, stdTimeFunctions } from 'pino'

export type Logger = FastifyBaseLogger

export function createLogger(level: string, destination?: DestinationStream): Logger {
  return pino(
    {
      level,
      base: null,
      timestamp: stdTimeFunctions.isoTime,
      formatters: { level: label => ({ level: label }) },
      serializers: {
        // Plugins put their key in the query, and invitation links their token.
        req: ({ method, url }: FastifyRequest) => ({ method, path: url.split('?', 1)[0] }),
        // A driver's error also carries the values of the failed row.
        err: ({ name, message, code, stack }: NodeJS.ErrnoException) => ({ name, message, code, stack }),
      },
    },
    destination,
  )
}
