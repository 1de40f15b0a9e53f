import { once } from 'node:events'
import { mkdirSync, readdirSync, rmSync, statSync, writeFileSync } from 'node:fs'
import { connect } from 'node:net'
import { join } from 'node:path'
import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { io } from 'socket.io-client'
import { describe, expect, inject, onTestFinished, test } from 'vitest'
import { hashPassword } from '../../../server/core/accounts/passwords'
import { verifyToken } from '../../../server/core/accounts/tokens'
import { scheduleNewUsers } from '../../../server/features/reports/schedule'
import { migrate, MIGRATIONS } from '../../../server/platform/db/migrate'
import { beat, beats, MINUTE } from '../../support/heartbeats'
import { mailsTo, startMailpit } from '../../support/mailpit'
import { spawnStint } from '../../support/process'
import { startProxy } from '../../support/proxy'
import { isSwitchedOn } from '../../support/services'
import { openSocket, PASSWORD, startStint, startWithUser } from '../../support/stint'
import { emptyStorage } from '../../support/storage'
import { until } from '../../support/until'

const isPostgres = Boolean(inject('postgresUrl'))
const BULK = '/users/current/heartbeats.bulk'
const QUEUE = beats('10:00', 500, 30)
const UNAVAILABLE = { status: 503, body: { code: 'unavailable' }, headers: { 'retry-after': '10' } }

const complaints = ({ logs }) =>
  logs
    .map(line => JSON.parse(line))
    .flatMap(({ level, msg }) => (['warn', 'error'].includes(level) ? msg : []))

/** What must hold for any fault that stops writes. */
async function expectOutage(stint, user, mend) {
  const uploads = await Promise.all([1, 2, 3].map(() => user.plugin.post(BULK, QUEUE)))
  expect(uploads).toMatchObject([UNAVAILABLE, UNAVAILABLE, UNAVAILABLE])
  const post = { title: 'Long', content: 'word '.repeat(9000) }
  expect(await Promise.all([user.post('/blogs', post), stint.get('/health')])).toMatchObject([
    UNAVAILABLE,
    UNAVAILABLE,
  ])
  await mend()
  await until('the server is healthy', async () => (await stint.get('/health')).status === 200)
  await until('the queue is taken', async () => (await user.plugin.post(BULK, QUEUE)).status === 202)
  expect((await user.stats()).summary.totalDuration).toBe(499 * 30_000)
  expect(complaints(stint).slice(1)).toEqual(['The database is unavailable', 'The database works again'])
}

describe.runIf(!isPostgres)('SQLite', () => {
  test('rides out a full disk', async () => {
    const { stint, user } = await startWithUser()
    await sql`vacuum`.execute(stint.db)
    await sql`pragma max_page_count = 1`.execute(stint.db)
    await expectOutage(stint, user, async () => {
      expect((await user.stats()).summary.totalDuration).toBe(0)
      await sql`pragma max_page_count = 1000000`.execute(stint.db)
    })
  })

  test('rides out a lock that another program holds', async () => {
    const { stint, user } = await startWithUser()
    await sql`pragma busy_timeout = 1`.execute(stint.db)
    const other = new Sqlite(join(stint.storage.STINT_DATA_DIR, 'stint.db')).exec('begin immediate')
    await expectOutage(stint, user, () => other.close())
  })

  test('is backed up before each upgrade, and not upgraded if that fails', async () => {
    const { stint, user } = await startWithUser()
    const folder = join(stint.storage.STINT_DATA_DIR, 'backups')
    expect(() => readdirSync(folder)).toThrow('ENOENT')
    const migrations = { ...MIGRATIONS }
    const upgrade = name => {
      migrations[name] = { up: db => sql`update users set username = ${name}`.execute(db) }
      return migrate(stint.db, migrations)
    }

    writeFileSync(folder, 'in the way')
    await expect(upgrade('9001-a')).rejects.toThrow(/The backup to .* failed, so nothing was changed/)
    expect((await user.get('/user/profile')).body.data.user.username).toBe(user.username)
    rmSync(folder)
    mkdirSync(folder)
    writeFileSync(join(folder, 'a-copy-of-my-own.db'), '')

    for (const name of ['9001-a', '9002-b', '9003-c', '9004-d']) await upgrade(name)
    const kept = ['a-copy-of-my-own.db', 'before-9002-b.db', 'before-9003-c.db', 'before-9004-d.db']
    expect(readdirSync(folder)).toEqual(kept)
    const copy = new Sqlite(join(folder, kept[3]))
    onTestFinished(() => void copy.close())
    expect(copy.prepare('select username from users').pluck().all()).toEqual(['9003-c'])
    expect(statSync(copy.name).mode & 0o777).toBe(0o600)
  })
})

describe.runIf(isPostgres)('PostgreSQL', () => {
  async function startBehindProxy(settings = '') {
    const storage = await emptyStorage()
    const proxy = await startProxy(storage.DATABASE_URL)
    const env = { DATABASE_URL: proxy.url + settings, STINT_RATE_LIMITS: 'on' }
    return { proxy, storage, ...(await startWithUser({}, { storage, env })) }
  }

  test('rides out being cut off, with its limits and its sign-ins intact', async () => {
    const { proxy, stint, user } = await startBehindProxy()
    proxy.cut()
    await expectOutage(stint, user, async () => {
      const statuses = []
      while (statuses.length < 21) {
        statuses.push((await stint.post('/user/signin', { identifier: 'a', password: PASSWORD })).status)
      }
      expect(statuses).toEqual([...Array(20).fill(503), 429])
      await expect(user.connect()).rejects.toThrow('unavailable')
      proxy.mend()
    })
  })

  test('rides out connections that hang, and hears the other servers again', async () => {
    const { proxy, storage, stint, user } = await startBehindProxy('?statement_timeout=1000')
    const other = await startStint({ storage })
    const before = await user.connect()
    async function expectToHear({ received }) {
      other.services.sockets.emit(user.id, 'statsChanged', { revision: 99 })
      await until('the event arrives', () => received('statsChanged').some(({ revision }) => revision === 99))
    }
    await expectToHear(before)
    await user.stats()
    proxy.silence()
    // More than the pool holds, so that some wait for a connection.
    const reads = await Promise.all(Array.from({ length: 15 }, () => user.get('/user/profile')))
    expect(reads).toMatchObject(Array(15).fill(UNAVAILABLE))
    await expectOutage(stint, user, proxy.mend)

    await until('a socket that may have missed events is dropped', () => before.socket.disconnected)
    await expectToHear(await user.connect())
  })

  test('frees the locks of a server that vanished in a transaction', async () => {
    const { proxy, storage, stint, user } = await startBehindProxy(
      '?idle_in_transaction_session_timeout=1000',
    )
    const other = await (await startStint({ storage })).asUser(user.token)
    const abandoned = stint.db.transaction().execute(async tx => {
      await tx.selectFrom('timelines').selectAll().forUpdate().execute()
      proxy.silence()
      await other.send(QUEUE)
      proxy.cut()
    })
    await expect(abandoned).rejects.toThrow(/connection/i)
    expect(await other.storedCount()).toBe(QUEUE.length)
  })

  test('relays a burst in order, and an event too large for NOTIFY', async () => {
    const { stint, user } = await startWithUser()
    const { sockets } = (await startStint({ storage: stint.storage })).services
    const { received } = await user.connect()
    const events = Array.from({ length: 1000 }, (_, revision) => ({ revision }))
    for (const event of events) sockets.emit(user.id, 'statsChanged', event)
    sockets.emit(user.id, 'codingUpdate', { fileName: 'ü'.repeat(9000) })
    await until('all arrive', () => received('codingUpdate').length + received('statsChanged').length > 1000)
    expect(received('statsChanged')).toEqual(events)
    expect(received('codingUpdate')).toEqual([{ fileName: 'ü'.repeat(9000) }])
  })
})

async function spawn(env) {
  const server = await spawnStint(env)
  onTestFinished(() => server.stop('SIGKILL'))
  return server
}

test.runIf(isPostgres)('two processes that start at once on an empty database act as one', async () => {
  const storage = await emptyStorage()
  const [a, b] = await Promise.all([spawn(storage), spawn(storage)])
  const { username, token, apiKey, password } = await a.signUp('shared')
  const signIn = async server =>
    (await server.call('POST', '/user/signin', null, { identifier: username, password })).token
  const [leaving, elsewhere] = [await signIn(a), await signIn(b)]
  const [own, left, other] = await Promise.all([token, leaving, elsewhere].map(one => openSocket(b.url, one)))

  await a.send(apiKey, [{ ...beat('10:00'), time: Date.now() / 1000 }])
  await until('the heartbeat reaches the other server', () => own.received('codingUpdate').length > 0)
  await a.call('POST', '/user/signout', leaving)
  await until('signing out closes its socket', () => left.socket.disconnected)
  expect(other.socket.connected).toBe(true)
  await a.call('PUT', '/user/password', token, { currentPassword: password, newPassword: 'another horse' })
  await until('a new password closes the others', () => other.socket.disconnected)
  expect([own.socket.connected, own.received('codingUpdate').length]).toEqual([true, 1])

  const askForCode = async ({ url }) =>
    (await fetch(`${url}/api/v1/user/send-reset-otp`, { method: 'POST' })).status
  const statuses = await Promise.all(Array.from({ length: 14 }, (_, call) => askForCode(call % 2 ? a : b)))
  expect(statuses.sort()).toEqual([...Array(10).fill(400), ...Array(4).fill(429)])

  // Each batch interleaves with its neighbours. An editor whose server dies sends that batch to the other.
  const all = beats('2025-01-01T00:00Z', 1500, 30)
  const batches = Array.from({ length: 60 }, (_, batch) =>
    all.filter((_, index) => Math.floor(index / 100) * 4 + (index % 4) === batch),
  )
  let [acknowledged, resent] = [0, 0]
  async function upload(server) {
    for (let batch = batches.shift(); batch; batch = batches.shift()) {
      await server.send(apiKey, batch).catch(() => (resent++, b.send(apiKey, batch)))
      if (++acknowledged === 30) await a.stop('SIGKILL')
    }
  }
  await Promise.all([a, b, a, b].map(upload))
  expect(resent).toBeGreaterThan(0)
  const { data } = await b.call('GET', '/coding-stats/stats?period=all', token)
  expect(data.summary.totalDuration).toBe(1499 * 30_000)
  const { db } = await startStint({ storage })
  expect(await db.selectFrom('heartbeats').select('time_ms').execute()).toHaveLength(1501)
  expect(await b.stop()).toBe(0)
  expect(a.output() + b.output()).not.toMatch(/"level":"(warn|error)"/)
})

test.runIf(isPostgres && isSwitchedOn('mailpit'))('two processes mail each report once', async () => {
  const mailpit = await startMailpit()
  onTestFinished(() => mailpit.stop())
  const daysAgo = days => new Date(Date.now() - days * 24 * 60 * MINUTE).toISOString()
  const stint = await startStint({ now: daysAgo(30) })
  const users = await Promise.all([1, 2, 3, 4].map(() => stint.signUp()))
  stint.clock.set(daysAgo(1))
  for (const user of users) {
    await user.put('/user/settings', { notifications: { weekly: true, monthly: false } })
    await user.send([2, 6, 10, 14].flatMap(days => beats(daysAgo(days), 2, 60)))
  }
  await scheduleNewUsers(stint.services)

  const env = { ...stint.storage, SMTP_URL: mailpit.smtpUrl }
  const servers = await Promise.all([spawn(env), spawn(env)])
  const countReports = async ({ email }) =>
    (await mailsTo(mailpit, email)).filter(mail => mail.Text.includes('/app/reports')).length
  await until('everyone has a report', async () =>
    (await Promise.all(users.map(countReports))).every(Boolean),
  )
  await Promise.all(servers.map(server => server.stop()))
  expect(await Promise.all(users.map(countReports))).toEqual([1, 1, 1, 1])
  expect(await stint.db.selectFrom('outbox').selectAll().where('tries', '>', 0).execute()).toEqual([])
})

test('SIGTERM lets a request finish, and waits for no idle connection', async () => {
  const server = await spawn(await emptyStorage())
  const { token, apiKey } = await server.signUp('drained')
  const { socket } = await openSocket(server.url, token)
  const [unused, upload] = [1, 2].map(() => connect(Number(new URL(server.url).port), '127.0.0.1'))
  unused.on('error', () => undefined).resume()
  let answer = ''
  upload.on('data', chunk => (answer += chunk))
  const body = JSON.stringify(QUEUE)
  const headers = `Host: stint\r\nAuthorization: Bearer ${apiKey}\r\nContent-Type: application/json\r\nContent-Length: ${body.length}`
  upload.write(`POST /api/v1${BULK} HTTP/1.1\r\n${headers}\r\nExpect: 100-continue\r\n\r\n`)
  await until('the request is under way', () => answer.includes('100 Continue'))

  const stopped = server.stop()
  await until('the socket is dropped', () => socket.disconnected)
  await expect(
    fetch(`${server.url}/health`).then(
      ({ ok }) => ok,
      () => false,
    ),
  ).resolves.toBe(false)
  upload.write(body)
  await once(upload, 'close')
  expect(answer).toContain('202 Accepted')
  expect(await stopped).toBe(0)
  expect(server.output()).not.toMatch(/"level":"(warn|error)"/)
})

test('closes a socket whose token was revoked without a word, as a command does', async () => {
  const { stint, user } = await startWithUser()
  const [revoked, kept] = [await user.connect(), await (await stint.signUp()).connect()]
  await stint.db.deleteFrom('sign_ins').where('user_id', '=', user.id).execute()
  stint.startJobs()
  await until('the socket closes', () => revoked.socket.disconnected)
  expect(kept.socket.connected).toBe(true)
})

test('refuses too large a body by its header, and a large or nested message on the socket', async () => {
  const { stint, user } = await startWithUser()
  const url = await stint.listen()
  const upload = connect({ port: Number(new URL(url).port), host: '127.0.0.1', allowHalfOpen: true })
  onTestFinished(() => void upload.destroy())
  upload.write(
    `POST /api/v1${BULK}?api_key=${user.key} HTTP/1.1\r\nHost: stint\r\nContent-Type: application/json\r\nContent-Length: 999999999\r\n\r\n`,
  )
  expect(String(await once(upload, 'data'))).toContain('413')
  // A proxy is still sending by then, and would answer 502 if the connection were reset.
  await once(upload.end(Buffer.alloc(20e6)), 'finish')
  expect(
    (await user.plugin.post(BULK, '['.repeat(1e6), { 'content-type': 'application/json' })).body.message,
  ).toContain('nested')

  const { socket } = await user.connect()
  socket.emit('anything', 'x'.repeat(9000))
  await until('the socket closes', () => socket.disconnected)
  const token = JSON.parse('['.repeat(1000) + ']'.repeat(1000))
  const nested = io(url, { auth: { token }, reconnection: false, forceNew: true })
  onTestFinished(() => void nested.close())
  expect(await new Promise(resolve => nested.on('connect_error', resolve))).toMatchObject({
    message: 'unauthorized',
  })
})

describe('passwords', () => {
  test("strangers' guesses are limited together, and shut the owner out neither at home nor for long", async () => {
    const env = { STINT_RATE_LIMITS: 'on', STINT_TRUST_PROXY: 'true' }
    const { stint, user } = await startWithUser({}, { env })
    const signIn = (identifier, password, address) =>
      stint.post('/user/signin', { identifier, password }, address && { 'x-forwarded-for': address })
    const guessAtOnce = async identifiers => {
      const guesses = Array.from({ length: 12 }, (_, n) =>
        signIn(identifiers[n % 2], 'wrong', `192.0.2.${n}`),
      )
      return (await Promise.all(guesses)).map(({ status }) => status).sort()
    }
    const limited = [...Array(10).fill(401), 429, 429]
    expect((await signIn(user.username, PASSWORD, '198.51.100.1')).status).toBe(200)
    expect(await guessAtOnce([user.username, user.email])).toEqual(limited)
    expect(await guessAtOnce(['nobody', 'NOBODY'])).toEqual(limited)
    expect((await signIn(user.username, PASSWORD, '198.51.100.2')).body).toMatchObject({
      code: 'sign_in_paused',
      retryAfterSeconds: 600,
    })
    // Where the owner signed up, and where they signed in.
    for (const home of [undefined, '198.51.100.1']) {
      expect((await signIn(user.username, PASSWORD, home)).status).toBe(200)
    }
    // The audit log and the list of sign-ins hold addresses on purpose.
    expect(JSON.stringify(JSON.parse(await stint.dump()).counters)).not.toContain('198.51.100')

    stint.clock.advance(10 * MINUTE)
    expect((await signIn(user.username, PASSWORD, '198.51.100.2')).status).toBe(200)
    await guessAtOnce([user.username, user.email])
    await stint.post('/user/send-reset-otp', { email: user.email })
    const reset = { email: user.email, otp: stint.loggedCode(user.email), newPassword: 'another horse' }
    expect((await stint.post('/user/reset-password', reset)).status).toBe(200)
    expect((await signIn(user.username, 'another horse', '198.51.100.3')).status).toBe(200)

    stint.clock.advance(90 * 24 * 60 * MINUTE)
    await stint.runJobs()
    expect(await stint.db.selectFrom('counters').selectAll().execute()).toEqual([])
  })

  test.runIf(!isPostgres)(
    'a burst of hashing leaves threads to check tokens, and its queue has an end',
    async () => {
      const { stint, user } = await startWithUser()
      let hashed = 0
      const burst = Promise.allSettled(
        Array.from({ length: 205 }, () => hashPassword('x').then(() => hashed++)),
      )
      expect(await verifyToken(stint.services, user.token)).toMatchObject({ userId: user.id })
      expect(hashed).toBeLessThan(100)
      expect((await burst).flatMap(({ reason }) => reason?.code ?? [])).toEqual(Array(3).fill('rate_limited'))
    },
  )
})

test('metrics need their token, and count by route and not by what a caller wrote', async () => {
  const STINT_METRICS_TOKEN = 'a-token-for-prometheus'
  const { stint, user } = await startWithUser({ username: 'somebody' }, { env: { STINT_METRICS_TOKEN } })
  const scrape = (token, { app } = stint) =>
    app.inject({ url: '/metrics', headers: { authorization: `Bearer ${token}` } })
  expect((await scrape(user.token)).statusCode).toBe(401)
  expect((await scrape(STINT_METRICS_TOKEN, await startStint())).statusCode).toBe(404)

  await user.connect()
  await user.plugin.post(BULK, [beat('10:00'), beat('10:01'), beat('10:01'), {}])
  await user.get('/imports/somebody')
  await stint.get('/somebody')
  await sql`alter table mailed_codes rename to out_of_order`.execute(stint.db)
  stint.startJobs()
  await until('a job fails', () => complaints(stint).includes('Could not forget old codes'))

  const { body } = await scrape(STINT_METRICS_TOKEN)
  expect(body.split('\n')).toEqual(
    expect.arrayContaining([
      'stint_heartbeats_total{outcome="stored"} 2',
      'stint_heartbeats_total{outcome="repeated"} 1',
      'stint_heartbeats_total{outcome="rejected"} 1',
      `stint_http_requests_total{method="POST",route="/api/v1${BULK}",status="202"} 1`,
      'stint_http_request_duration_seconds_count{method="GET",route="/api/v1/imports/:id"} 1',
      'stint_job_failures_total{task="forget old codes"} 1',
      'stint_sockets 1',
      'stint_database_up 1',
      expect.stringMatching(/^process_resident_memory_bytes \d+/),
    ]),
  )
  expect(body).not.toContain('somebody')
})
