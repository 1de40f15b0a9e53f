import { sql } from 'kysely'
import { expect, onTestFinished, test } from 'vitest'
import { ERASE_TIME } from '../../../server/features/erasure/erase-time'
import { forwardDue } from '../../../server/features/relay/forward'
import { trimQueues } from '../../../server/features/relay/queue'
import { STRIP_FILES } from '../../../server/features/retention/strip'
import { initServerSetting } from '../../../server/platform/db/server-settings'
import { createTask } from '../../../server/platform/tasks/task'
import { RELAY_QUEUE_MAX } from '../../../src/shared/relay-limits'
import { at, beat, beats, MINUTE } from '../../support/heartbeats'
import { spawnStint } from '../../support/process'
import { accept, startRelayTarget } from '../../support/relay-target'
import { PASSWORD, startStint, startWithUser } from '../../support/stint'
import { migratedStorage } from '../../support/storage'
import { until } from '../../support/until'

const env = { STINT_ALLOW_PRIVATE_ADDRESSES: 'on' }
const KEY = 'their-secret-key'
const VIM = 'wakatime/v1.112.0 (linux-6.6.0-x86_64) go1.23.5 neovim/1004 vim-wakatime/11.2.0'

async function startTarget() {
  const target = await startRelayTarget()
  onTestFinished(target.close)
  return target
}

async function startRelay() {
  const [{ stint, user }, target] = await Promise.all([startWithUser({}, { env }), startTarget()])
  const save = (body = {}) => user.put('/user/relay', { address: target.address, key: KEY, ...body })
  expect((await save()).status).toBe(200)
  return {
    stint,
    user,
    target,
    save,
    forward: () => forwardDue(stint.services),
    state: async () => (await user.get('/user/relay')).body.data,
  }
}

const timesOf = items => items.map(({ time }) => time)

test('forwards each new upload once with its sender, and neither repeats nor imports', async () => {
  const { stint, user, target, forward, state } = await startRelay()
  const full = beat('10:00:00.250', 'shop', {
    branch: '<<LAST_BRANCH>>',
    is_write: true,
    lines: 9,
    dependencies: ['zod'],
    ai_session: 's1',
    ai_input_tokens: 70,
    user_agent: VIM,
  })
  await user.send([full], { 'x-machine-name': 'Zo%C3%AB+box' })
  await user.send(beats('11:00', 30, 60, 'shop', { editor: 'Godot' }), { 'user-agent': 'curl/8' })
  expect(target.requests).toEqual([])
  expect(await state()).toMatchObject({ state: 'sending', queued: 31 })

  await forward()
  const [first, ...others] = target.requests
  expect(first).toMatchObject({
    url: '/api/v1/users/current/heartbeats.bulk',
    headers: { authorization: `Basic ${btoa(KEY)}`, 'user-agent': VIM, 'x-machine-name': 'Zo%C3%AB+box' },
  })
  expect(first.items).toEqual([{ ...full, category: 'coding' }])
  expect(others.map(({ headers, items }) => [headers['user-agent'], items.length])).toEqual([
    ['curl/8', 25],
    ['curl/8', 5],
  ])
  expect(target.take().at(-1)).toMatchObject({ user_agent: 'curl/8', editor: 'Godot' })

  await user.send([full, beat('11:00', 'shop', { branch: 'fuller' }), beat('11:00:30')])
  const source = await stint.signUp()
  await source.send(beats('08:00', 3, 60))
  const imported = await user.post('/imports/server', { address: await stint.listen(), key: source.key })
  await until(
    'the import ends',
    async () => (await user.get(`/imports/${imported.body.data.id}`)).body.data.stored === 3,
  )
  await forward()
  expect(timesOf(target.take())).toEqual([at('11:00:30')])
  expect(await state()).toMatchObject({
    state: 'idle',
    queued: 0,
    forwarded: 32,
    lastForwardedAt: expect.any(String),
  })

  const seen = JSON.stringify([await state(), (await user.get('/user/export')).body, stint.logs])
  for (const form of [KEY, btoa(KEY)]) expect(seen + (await stint.dump())).not.toContain(form)
})

test('backs off from a failing server, shows why, and loses nothing', async () => {
  const { stint, user, target, save, forward, state } = await startRelay()
  const elsewhere = await startTarget()
  const notices = async () =>
    (await user.get('/notifications')).body.data.filter(({ kind }) => kind === 'relay')
  const waitSeconds = async () => (Date.parse((await state()).nextTryAt) - stint.clock.now()) / 1000
  await user.send(beats('10:00', 2, 60))

  target.answer = () => [503, `Down, ${KEY}`]
  for (const seconds of [15, 30, 60]) {
    await forward()
    expect(await waitSeconds()).toBe(seconds)
    stint.clock.advance(seconds * 1000 - 1)
    await forward()
    expect(target.take()).toHaveLength(2)
    stint.clock.advance(1)
  }
  target.answer = () => [429, '', { 'retry-after': '900' }]
  await forward()
  expect(await waitSeconds()).toBe(900)
  expect(await notices()).toEqual([])

  for (const [problem, ...answer] of [
    ['key_refused', 401, ''],
    ['not_found', 404, ''],
    ['redirected', 307, '', { location: elsewhere.address }],
    ['bad_answer', 200, '<html>Sign in</html>'],
  ]) {
    target.answer = () => answer
    await user.post('/user/relay/retry')
    await forward()
    expect(await state()).toMatchObject({ state: 'retrying', problem, problemStatus: answer[0], queued: 2 })
  }
  expect(elsewhere.requests).toEqual([])
  expect(await notices()).toMatchObject([{ message: expect.stringContaining('refuses the key') }])

  // The operator takes back the leave to call private addresses.
  target.take()
  await user.post('/user/relay/retry')
  await forwardDue({ ...stint.services, config: { ...stint.services.config, allowPrivateAddresses: false } })
  expect([(await state()).problem, target.take()]).toEqual(['address_refused', []])

  target.close()
  await user.post('/user/relay/retry')
  await forward()
  expect(await state()).toMatchObject({ problem: 'unreachable', problemStatus: null })
  expect((await stint.dump()) + stint.logs.join()).not.toContain(KEY)

  expect((await save({ version: 7 })).body.code).toBe('version_conflict')
  await save({ address: elsewhere.address, key: 'new-key', version: 1 })
  await forward()
  expect(elsewhere.requests).toMatchObject([{ headers: { authorization: `Basic ${btoa('new-key')}` } }])
  expect(await state()).toMatchObject({ state: 'idle', problem: null, forwarded: 2, version: 2 })
})

test("a host that hangs holds up no other user's relay", async () => {
  const { stint, user, target, state } = await startRelay()
  const [other, healthy] = [await stint.signUp(), await startTarget()]
  await other.put('/user/relay', { address: healthy.address, key: KEY })
  target.answer = () => new Promise(() => undefined)
  await user.send([beat('10:00')])
  stint.startJobs()
  await until('the request hangs', () => target.requests.length > 0)

  await other.send([beat('10:00')])
  await until('the other relay sends', () => healthy.requests.length > 0)
  expect([target.requests.length, await state()]).toMatchObject([1, { state: 'sending', problem: null }])
  target.close()
})

test('settles each heartbeat by its own answer, so that none blocks the queue', async () => {
  const { stint, user, target, forward, state } = await startRelay()
  target.answer = () => [
    201,
    {
      responses: [
        [{}, 201],
        [{ error: 'too old' }, 400],
        [{}, 500],
      ],
    },
  ]
  await user.send(beats('10:00', 4, 60))
  await forward()
  expect(await state()).toMatchObject({ forwarded: 1, rejected: 1, queued: 2, problem: null })

  // A refusal of the whole batch does not say which heartbeat caused it.
  target.take()
  target.answer = request =>
    request.items.some(({ project }) => project === 'bad') ? [400, 'No'] : accept(request)
  await user.send([beat('11:00'), beat('11:01', 'bad'), beat('11:02')])
  await forward()
  expect(target.requests.map(({ items }) => items.length)).toEqual([3, 1, 1, 1])
  expect(await state()).toMatchObject({ forwarded: 3, rejected: 2, queued: 2 })

  target.answer = request =>
    request.items[0].time === at('10:02') ? [202, { responses: [[{}, 500]] }] : accept(request)
  for (let hours = 0; hours < 31; hours++) {
    stint.clock.advance(60 * MINUTE)
    await forward()
  }
  expect(await state()).toMatchObject({ forwarded: 4, rejected: 3, queued: 0 })
})

test('forwards nothing that was erased while it waited, and nothing of a suspended or deleted account', async () => {
  const { stint, user, target, forward, state } = await startRelay()
  const { db, services } = stint
  await user.send([
    beat('2025-01-01T10:00:00Z'),
    ...beats('10:00', 2, 60, 'secret'),
    ...beats('12:00', 2, 60),
    ...beats('14:00', 2, 60, 'later'),
    beat('16:00'),
  ])
  const projects = (await user.get('/projects')).body.data
  await user.delete(`/projects/${projects.find(({ name }) => name === 'secret').id}`)
  await user.post('/timeline/erase', { start: '2026-03-12T11:30:00Z', end: '2026-03-12T12:30:00Z' })
  expect((await state()).queued).toBe(4)
  const strip = { stage: 'heartbeats', fromMs: 0, untilMs: Date.parse('2026-01-01') }
  await services.tasks.finish(await createTask(db, STRIP_FILES, user.id, strip))

  const later = await db.selectFrom('projects').select('id').where('key', '=', 'later').executeTakeFirst()
  const erasing = await createTask(db, ERASE_TIME, user.id, { stage: 'find', projectId: later.id })
  await forward()
  await services.tasks.finish(erasing)
  await db.updateTable('users').set({ suspended_ms: 1 }).execute()
  await forward()
  expect(target.take()).toEqual([])

  await db.updateTable('users').set({ suspended_ms: null }).execute()
  await forward()
  expect(timesOf(target.take())).toEqual([at('16:00')])

  await user.send([beat('17:00')])
  expect((await user.delete('/user/account', { password: PASSWORD })).status).toBe(200)
  await forward()
  expect(target.take()).toEqual([])
  expect(JSON.parse(await stint.dump())).toMatchObject({ relays: [], relay_queue: [] })
})

test('in a ring of relays, each account gets a heartbeat and passes it on once', async () => {
  const stint = await startStint({ env })
  const address = await stint.listen()
  const ring = [await stint.signUp(), await stint.signUp(), await stint.signUp()]
  for (const [index, user] of ring.entries())
    await user.put('/user/relay', { address, key: ring[(index + 1) % 3].key })
  await ring[0].send(beats('10:00:00.123', 3, 60), { 'user-agent': VIM, 'x-machine-name': 'a%2Bb' })
  for (let round = 0; round < 5; round++) await forwardDue(stint.services)

  const { body: editors } = await ring[0].get('/user/editors')
  for (const user of ring) {
    expect((await user.get('/user/relay')).body.data).toMatchObject({ forwarded: 3, queued: 0 })
    expect((await user.get('/user/editors')).body).toEqual(editors)
    expect(await user.storedCount()).toBe(3)
  }
})

test('a server that relays each request back, as Wakapi does, gets a heartbeat once', async () => {
  const { user, target, forward, state } = await startRelay()
  target.answer = async request => {
    await user.send(request.items, { 'x-machine-name': 'laptop', 'x-origin-instance': 'theirs' })
    return accept(request)
  }
  await user.send([{ ...beat('10:00'), time: at('10:00') + 0.1234567 }], { 'x-machine-name': 'laptop' })
  await forward()
  await forward()
  expect([target.take().length, await user.storedCount(), (await state()).queued]).toEqual([1, 1, 0])
})

test('two servers on one database send each heartbeat once, and a full queue drops its oldest', async () => {
  const { stint, user, target, forward, state } = await startRelay()
  const other = await startStint({ env, storage: stint.storage })
  await user.send(beats('10:00', 60, 10))
  await Promise.all([forward(), forwardDue(other.services), forward()])
  expect(timesOf(target.take())).toEqual(timesOf(beats('10:00', 60, 10)))

  await user.send([beat('17:00')])
  await sql`
    with recursive n (i) as (select 1 union all select i + 1 from n where i < ${sql.lit(RELAY_QUEUE_MAX + 4)})
    insert into relay_queue select ${sql.lit(user.id)}, i, 0, 0, 0, 0, 0 from n`.execute(stint.db)
  await trimQueues(stint.services)
  expect(await state()).toMatchObject({ queued: RELAY_QUEUE_MAX, dropped: 5 })
  const oldest = await stint.db
    .selectFrom('relay_queue')
    .select('time_ms')
    .orderBy('time_ms')
    .limit(1)
    .execute()
  expect(oldest).toEqual([{ time_ms: 6 }])
})

test('what was acknowledged is forwarded after the server is killed in mid-request', async () => {
  const [target, storage] = await Promise.all([startTarget(), migratedStorage()])
  target.answer = () => new Promise(() => undefined)
  const first = await spawnStint({ ...storage, ...env })
  onTestFinished(() => first.stop('SIGKILL'))
  const { token, apiKey } = await first.signUp('ana')
  await first.call('PUT', '/user/relay', token, { address: target.address, key: KEY })
  await first.send(apiKey, beats('2025-01-01T10:00:00Z', 2, 60))
  await until('the relay sends', () => target.take().length > 0)
  await first.stop('SIGKILL')

  target.answer = accept
  const second = await startStint({ env, storage, now: new Date().toISOString() })
  await forwardDue(second.services)
  expect(target.take()).toHaveLength(2)
})

test('only a signed-in owner sets one up, within the rules of the server, and the audit log has it', async () => {
  const { stint, user } = await startWithUser()
  const { config } = stint.services
  const save = (address, key = KEY) => user.put('/user/relay', { address, key })
  expect((await user.get('/user/relay')).body).toEqual({ success: true, data: null, isAllowed: true })

  // Saving calls nothing, and this test runs no job.
  for (const [pasted, address] of [
    ['wakatime.com', 'https://api.wakatime.com/api/v1'],
    ['w.example/tracker/', 'https://w.example/tracker/api/v1'],
    ['w.example/tracker/summary?interval=today', 'https://w.example/tracker/api/v1'],
    ['api_url = https://w.example/api', 'https://w.example/api'],
    [
      `https://w.example/api/hackatime/v1/users/current/heartbeats.bulk?api_key=${KEY}`,
      'https://w.example/api/hackatime/v1',
    ],
  ])
    expect((await save(pasted)).body.data.address).toBe(address)
  for (const address of [
    'http://w.example',
    'https://127.0.0.1',
    'https://me:pw@w.example',
    'not an address',
  ])
    expect((await save(address)).body).toMatchObject({ code: 'invalid_input', field: 'address' })
  expect((await save('w.example', 'clé')).body).toMatchObject({ code: 'invalid_input', field: 'key' })

  const { key } = (await user.post('/user/api-keys', { name: 'Script', scopes: ['manage'] })).body.data
  const byKey = await stint.put(
    '/user/relay',
    { address: 'w.example', key: KEY },
    { authorization: `Bearer ${key}` },
  )
  expect(byKey.body.code).toBe('sign_in_needed')

  await user.send([beat('10:00')])
  expect((await user.delete('/user/relay')).status).toBe(200)
  expect((await user.delete('/user/relay')).status).toBe(404)
  await user.send([beat('10:01')])
  expect(JSON.parse(await stint.dump())).toMatchObject({ relays: [], relay_queue: [] })

  const target = await startTarget()
  config.allowPrivateAddresses = true
  await save(target.address)
  await user.send([beat('10:02')])
  config.allowsRelays = false
  await forwardDue(stint.services)
  expect(target.requests).toEqual([])
  expect((await user.get('/user/relay')).body).toMatchObject({ isAllowed: false, data: { state: 'off' } })
  expect((await save('w.example')).body.code).toBe('relay_off')
  config.allowsRelays = true

  const email = 'user1@example.com'
  await stint.post('/user/send-reset-otp', { email })
  const otp = await until('the code is logged', () => stint.loggedCode(email))
  const reset = await stint.post('/user/reset-password', {
    email,
    otp,
    newPassword: PASSWORD,
    revokeApiKeys: true,
  })
  const owner = await stint.asUser(reset.body.token)
  expect((await owner.get('/user/relay')).body.data).toBeNull()
  const log = await stint.db
    .selectFrom('audit_log')
    .select('action')
    .where('action', 'like', 'relay%')
    .orderBy('id')
    .execute()
  expect(log.slice(-4).map(({ action }) => action)).toEqual([
    'relay_set',
    'relay_removed',
    'relay_set',
    'relay_removed',
  ])

  const demo = JSON.stringify({ identifier: 'user1', password: PASSWORD })
  await initServerSetting(stint.db, 'demo_account', demo)
  expect((await owner.put('/user/relay', { address: 'w.example', key: KEY })).body.code).toBe('demo_account')
})
