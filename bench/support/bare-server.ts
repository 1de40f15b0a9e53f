// The yardstick of ingest: it parses a batch and inserts its rows in one durable transaction, and nothing more.
import { createServer, type IncomingMessage } from 'node:http'
import type { AddressInfo } from 'node:net'
import { join } from 'node:path'
import { json } from 'node:stream/consumers'
import Sqlite from 'better-sqlite3'
import pg from 'pg'

type Store = (rows: unknown[][]) => unknown

const COLUMNS = ['entity', 'type', 'category', 'project', 'branch', 'language', 'user_agent']
const CREATE = `create table bare_heartbeats (owner text, time double precision, ${COLUMNS.join(' text, ')} text)`
const WIDTH = COLUMNS.length + 2

function openSqlite(): Store {
  const file = new Sqlite(join(process.env.STINT_DATA_DIR ?? '', 'bare.db'))
  file.pragma('journal_mode = WAL')
  file.pragma('synchronous = FULL')
  file.exec(CREATE)
  const insert = file.prepare(`insert into bare_heartbeats values (${Array(WIDTH).fill('?').join()})`)
  return file.transaction((rows: unknown[][]) => rows.forEach(row => insert.run(row)))
}

async function openPostgres(): Promise<Store> {
  const pool = new pg.Pool({ connectionString: process.env.DATABASE_URL })
  await pool.query(CREATE)
  return rows => {
    const tuples = rows.map(
      (row, index) => `(${row.map((_, column) => `$${index * WIDTH + column + 1}`).join()})`,
    )
    return pool.query(`insert into bare_heartbeats values ${tuples.join()}`, rows.flat())
  }
}

const store = process.env.DATABASE_URL ? await openPostgres() : openSqlite()

async function receive(request: IncomingMessage): Promise<string> {
  const items = (await json(request)) as Record<string, unknown>[]
  await store(
    items.map(item => [request.headers.authorization, item.time, ...COLUMNS.map(name => item[name])]),
  )
  return JSON.stringify({ responses: items.map(() => [{}, 201]) })
}

const server = createServer((request, response) => {
  void receive(request).then(body =>
    response.writeHead(202, { 'content-type': 'application/json' }).end(body),
  )
})
// Its connections wait idle while the other server has its turn.
server.keepAliveTimeout = 0
server.listen(0, '127.0.0.1', () => {
  console.log(`running at http://127.0.0.1:${(server.address() as AddressInfo).port}`)
})
