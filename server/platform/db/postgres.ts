import { Socket } from 'node:net'
import { type Dialect, PostgresDialect } from 'kysely'
import type { ClientBase, ClientConfig, Pool, PoolClient } from 'pg'
import { SECOND_MS } from '../../../src/shared/time'
import { markAsOutage } from './outage'
import { isTlsMismatch, TLS_SETTINGS, tlsToTry } from './postgres-tls'
import { batchingWrites } from './postgres-writes'

const POOL_SIZE = 10
const CONNECT_LIMIT_MS = 10 * SECOND_MS
const STATEMENT_LIMIT_MS = 20 * SECOND_MS
/** Extra time, so that PostgreSQL's own timeout fires first and the connection stays usable. */
const ANSWER_GRACE_MS = SECOND_MS
/** The driver would send these as startup parameters, which PgBouncer refuses. */
const SESSION_SETTINGS = ['statement_timeout', 'lock_timeout', 'idle_in_transaction_session_timeout']
const UNTRUSTED_CERTIFICATE = /CERT|UNABLE_TO_VERIFY/
const MALFORMED_ADDRESS =
  'DATABASE_URL is not a valid address. In a password, write # as %23, / as %2F and ? as %3F'

export function postgresDialect(url: string, onIdleError: (error: Error) => void): Dialect {
  return new PostgresDialect({
    async pool() {
      const pool = await openPool(url, POOL_SIZE, onIdleError)
      return { connect: async () => batchingWrites(await connect(pool)), end: () => pool.end() }
    },
  })
}

/**
 * Adds a server's default timeouts to a URL that does not set them. Migrations and commands run without them.
 * The idle timeout frees the locks of a server that lost its connection during a transaction.
 */
export function withTimeLimits(url: string): string {
  const [address] = url.split('?', 1)
  const settings = settingsOf(url)
  for (const name of ['statement_timeout', 'idle_in_transaction_session_timeout']) {
    if (!settings.has(name)) settings.set(name, String(STATEMENT_LIMIT_MS))
  }
  return `${address}?${settings.toString()}`
}

/** Zero for no limit. */
export function statementLimitMs(url: string): number {
  return Number(settingsOf(url).get('statement_timeout')) || 0
}

/** Avoids `URL`, which rejects a connection string that has a user but no host. */
function settingsOf(url: string): URLSearchParams {
  return new URLSearchParams(/\?.*/.exec(url)?.[0])
}

function without(url: string, names: string[]): string {
  const [address] = url.split('?', 1)
  const settings = settingsOf(url)
  for (const name of names) settings.delete(name)
  return `${address}?${settings.toString()}`
}

export async function openPool(url: string, max: number, onIdleError: (error: Error) => void): Promise<Pool> {
  const { default: pg } = await import('pg')
  // Instants and sums stay far below 2^53, so they can be numbers as they are in SQLite.
  const types = new pg.TypeOverrides()
  types.setTypeParser(pg.types.builtins.INT8, Number)
  types.setTypeParser(pg.types.builtins.NUMERIC, Number)

  const limitMs = statementLimitMs(url)
  const connectionTimeoutMillis = Math.min(limitMs || Infinity, CONNECT_LIMIT_MS)
  const pool = new pg.Pool({
    ...(await negotiateTls(without(url, SESSION_SETTINGS), connectionTimeoutMillis)),
    types,
    max,
    connectionTimeoutMillis,
    // oxlint-disable-next-line typescript/no-misused-promises -- the pool awaits it, whatever its type says
    onConnect: client => configureSession(client, settingsOf(url), connectionTimeoutMillis),
  })
  // Without listeners, a connection that the server drops would end the process.
  pool.on('error', error => onIdleError(markAsOutage(error)))
  pool.on('connect', client => client.on('error', markAsOutage))
  if (limitMs > 0) dropSilentConnections(pool, limitMs + ANSWER_GRACE_MS)
  return pool
}

/** Where `sslmode` allows both TLS and plain text, one trial connection decides for the whole pool. */
async function negotiateTls(url: string, connectionTimeoutMillis: number): Promise<ClientConfig> {
  const settings = settingsOf(url)
  const connectionString = without(url, TLS_SETTINGS)
  const host = (await readHost(connectionString)) || process.env.PGHOST
  const choices = tlsToTry(settings, host?.startsWith('/') ?? false)
  if (!choices) return { connectionString: url }

  const [ssl, fallback] = choices
  const sslnegotiation = (settings.get('sslnegotiation') ?? undefined) as ClientConfig['sslnegotiation']
  const preferred = { connectionString, sslnegotiation, ssl }
  if (fallback === undefined) return preferred

  const { default: pg } = await import('pg')
  const trial = new pg.Client({ ...preferred, connectionTimeoutMillis }).on('error', () => undefined)
  try {
    await trial.connect()
    return preferred
  } catch (cause) {
    if (!isTlsMismatch(cause)) throw noConnection(cause)
    return { ...preferred, ssl: fallback }
  } finally {
    void trial.end()
  }
}

async function readHost(url: string): Promise<string | null> {
  const { parse } = await import('pg-connection-string')
  try {
    return parse(url).host
  } catch (cause) {
    throw new Error(MALFORMED_ADDRESS, { cause })
  }
}

async function configureSession(
  client: ClientBase,
  settings: URLSearchParams,
  limitMs: number,
): Promise<void> {
  const names = SESSION_SETTINGS.filter(name => settings.get(name))
  if (names.length === 0) return
  const query = {
    text: 'select set_config(name, value, false) from unnest($1::text[], $2::text[]) as given (name, value)',
    values: [names, names.map(name => settings.get(name))],
    // The pool's own limit has ended by now, and a pooler with no free connection lets the first query wait.
    query_timeout: limitMs,
  }
  await client.query(query)
}

/** Uses socket timeouts, because the driver's `query_timeout` returns the hung connection to the pool. */
function dropSilentConnections(pool: Pool, limitMs: number): void {
  function allowSilence({ connection: { stream } }: PoolClient, ms: number): void {
    if (stream instanceof Socket) stream.setTimeout(ms)
  }
  pool.on('connect', ({ connection: { stream } }) => {
    stream.on('timeout', () => stream.destroy(new Error(`PostgreSQL was silent for ${limitMs} ms`)))
  })
  pool.on('acquire', client => allowSilence(client, limitMs))
  pool.on('release', (_error, client) => allowSilence(client, 0))
}

export async function connect(pool: Pool): Promise<PoolClient> {
  try {
    return await pool.connect()
  } catch (cause) {
    throw noConnection(cause)
  }
}

function noConnection(cause: unknown): Error {
  // A host name with several addresses fails with a code and no message.
  const { message, code = '' } = cause as NodeJS.ErrnoException
  const remedy = UNTRUSTED_CERTIFICATE.test(code)
    ? '. Check the host and the sslrootcert of DATABASE_URL, or use sslmode=require alone to encrypt with no check'
    : ''
  return markAsOutage(new Error(`No connection to PostgreSQL: ${message || code}${remedy}`, { cause }))
}
