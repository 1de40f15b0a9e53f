import type { Server as HttpServer } from 'node:http'
import { Server } from 'socket.io'
import type { ServerEvents } from '../../src/shared/api/live'
import type { SignIn } from '../accounts/tokens'
import type { Logger } from '../logger'

export interface Sockets {
  emit<Name extends keyof ServerEvents>(
    userId: number,
    name: Name,
    ...data: Parameters<ServerEvents[Name]>
  ): void
  /** Closes the sockets that one token opened. */
  disconnect(signInId: string): void
  /** Drops every connection as a fault would, so that browsers keep trying to come back. */
  close(): void
}

type Verify = (token: string) => Promise<SignIn | null>
type NoEvents = Record<string, never>

/** Clients send nothing but their token. */
const MAX_MESSAGE_BYTES = 8 * 1024

export function openSockets(httpServer: HttpServer, verify: Verify, log: Logger): Sockets {
  const io = new Server<
    NoEvents,
    Record<string, (data: unknown) => void>,
    NoEvents,
    SignIn & { token: string }
  >(httpServer, {
    serveClient: false,
    maxHttpBufferSize: MAX_MESSAGE_BYTES,
  })

  io.use((socket, next) => {
    const token: unknown = socket.handshake.auth.token
    if (typeof token !== 'string') return next(new Error('unauthorized'))
    verify(token).then(
      signIn => {
        if (signIn) socket.data = { ...signIn, token }
        next(signIn ? undefined : new Error('unauthorized'))
      },
      (err: unknown) => {
        log.error({ err }, 'Could not check the token of a socket')
        next(new Error('unavailable'))
      },
    )
  })

  io.on('connection', socket => {
    const { id, userId, token } = socket.data
    void socket.join([`user:${userId}`, `sign-in:${id}`])
    // A sign-out between the check and the join would have missed this socket.
    verify(token).then(
      signIn => signIn ?? socket.disconnect(true),
      () => socket.conn.close(),
    )
  })

  return {
    emit: (userId, name, ...[data]) => void io.to(`user:${userId}`).emit<string>(name, data),
    disconnect: signInId => io.in(`sign-in:${signInId}`).disconnectSockets(true),
    close: () => void io.engine.close(),
  }
}
