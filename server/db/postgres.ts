import { type Dialect, PostgresDialect } from 'kysely'
import pg from 'pg'

export function postgresDialect(url: string, onIdleError: (error: Error) => void): Dialect {
  // Instants and sums stay far below 2^53, so they can be numbers as they are in SQLite.
  const types = new pg.TypeOverrides()
  types.setTypeParser(pg.types.builtins.INT8, Number)
  types.setTypeParser(pg.types.builtins.NUMERIC, Number)

  const pool = new pg.Pool({ connectionString: url, types, connectionTimeoutMillis: 10_000 })
  // Without listeners, a connection that the server drops would end the process.
  pool.on('error', onIdleError)
  pool.on('connect', client => client.on('error', () => undefined))
  return new PostgresDialect({ pool })
}
