import type { Pool, PoolClient } from 'pg'
import type { Server } from 'socket.io'
import { SECOND_MS } from '../../../src/shared/time'
import { markAsOutage } from '../db/outage'
import { connect, openPool, statementLimitMs } from '../db/postgres'
import type { Logger } from '../logger'

/** Sends messages to the other servers on one PostgreSQL. Messages sent during an outage are lost. */
export interface Relay<Message> {
  send(message: Message): void
  close(): Promise<void>
}

interface Receiver<Message> {
  receive: (message: Message) => void
  /** Called after the listener reconnects, when messages may have been missed. */
  onReconnect: () => void
}

/** PostgreSQL commits one NOTIFY at a time, so a busy server sends its messages in bundles. */
const GATHER_MS = 5
/**
 * A NOTIFY payload must be under 8,000 bytes. A larger bundle goes through a table, and may arrive out of
 * order.
 */
const BUNDLE_BYTES = 7500
const PING_MS = 5 * SECOND_MS
const TRANSACTION_POOLING =
  'DATABASE_URL leads to a pooler in transaction mode, where uploads can fail and servers miss live updates. Use session mode'

/** Resolves once this server is listening. */
export async function openRelay<Message>(
  io: Server,
  url: string,
  log: Logger,
  { receive, onReconnect }: Receiver<Message>,
): Promise<Relay<Message>> {
  const { createAdapter } = await import('@socket.io/postgres-adapter')
  const onError = (err: Error): void =>
    log.warn({ err: markAsOutage(err) }, 'Could not reach the other servers')
  // A dedicated connection keeps bundles in order, and leaves the request pool alone.
  const sender = await openPool(url, 1, onError)
  const listenerPool = await openPool(url, 1, onError)
  if (await shareBackend(sender, listenerPool)) log.warn(TRANSACTION_POOLING)
  const listener = manageListener(listenerPool, url)
  // oxlint-disable-next-line typescript/no-unsafe-class-instance-assignment -- The adapter calls only these two.
  const pool = { connect: listener.connect, query: sender.query.bind(sender) } as Pool

  io.on('bundle', (messages: Message[]) => messages.forEach(receive))
  await new Promise<void>(resolve => {
    listener.onListening = resolve
    io.adapter(createAdapter(pool, { errorHandler: onError }))
  })
  listener.onListening = onReconnect

  let bundle: Message[] = []
  let bytes = 0
  let timer: NodeJS.Timeout | undefined
  function flush(): void {
    clearTimeout(timer)
    if (bundle.length > 0) io.serverSideEmit('bundle', bundle)
    bundle = []
    bytes = 0
  }

  return {
    send(message) {
      const size = Buffer.byteLength(JSON.stringify(message)) + 1
      if (bytes + size > BUNDLE_BYTES) flush()
      if (bundle.push(message) === 1) timer = setTimeout(flush, GATHER_MS)
      bytes += size
    },
    async close() {
      flush()
      await io.sockets.adapter.close()
      // Waits for queued sends, because ending the pool would drop them.
      await sender.query('select 1').catch(() => undefined)
      await Promise.all([sender.end(), listener.close()])
    },
  }
}

/** Two open connections are served by one process of PostgreSQL only if a pooler passes it between them. */
async function shareBackend(first: Pool, second: Pool): Promise<boolean> {
  const readPid = async (pool: Pool): Promise<number | undefined> =>
    (await pool.query<{ pid: number }>('select pg_backend_pid() as pid')).rows[0]?.pid
  return (await readPid(first)) === (await readPid(second))
}

interface Listener {
  connect: () => Promise<PoolClient>
  onListening?: () => void
  close: () => Promise<void>
}

/**
 * Manages the adapter's LISTEN connection. Given a plain pool, the adapter leaks lost connections, does not
 * detect hung ones, and keeps reconnecting after it is closed.
 */
function manageListener(pool: Pool, url: string): Listener {
  const pingMs = Math.min(statementLimitMs(url) / 2 || Infinity, PING_MS)
  let release: (() => void) | undefined

  function watch(client: PoolClient): PoolClient {
    // A keep-alive query, because the pool drops connections that stay silent.
    const ping = setTimeout(() => void client.query('select 1').catch(() => undefined), pingMs)
    const handBack = client.release.bind(client)
    release = client.release = () => {
      if (release !== client.release) return
      release = undefined
      clearTimeout(ping)
      handBack(true)
    }
    // The first query to finish is the adapter's LISTEN.
    client.once('drain', () => listener.onListening?.())
    client.on('drain', () => ping.refresh())
    return client.once('end', release)
  }

  const listener: Listener = {
    async connect() {
      const client = pool.ending ? null : await connect(pool)
      if (client && !pool.ending) return watch(client)
      client?.release(true)
      // Never settles, because a rejection would make the adapter retry.
      return new Promise(() => undefined)
    },
    close() {
      release?.()
      return pool.end()
    },
  }
  return listener
}
