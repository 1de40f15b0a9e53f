import type { Server } from 'node:http'
import { SECOND_MS } from '../../../src/shared/time'

const LINGER_MS = 5 * SECOND_MS

/**
 * Closes a connection in stages when its request was refused before the body had arrived (RFC 9112, section 9.6).
 * Node would close it at once. That resets a caller that is still sending, so nginx answers 502 in place of the
 * refusal.
 */
export function lingerAfterEarlyAnswers(server: Server): void {
  server.on('request', (request, response) => {
    const { socket } = request
    // Node's own listener calls `destroySoon` if the connection is not to be kept.
    response.prependListener('finish', () => {
      if (request.complete) return
      socket.destroySoon = () => {
        socket.end(() => setTimeout(() => socket.destroy(), LINGER_MS).unref())
      }
    })
  })
}
