import { describe, expect, inject, test } from 'vitest'
import { initServerSetting } from '../../../server/platform/db/server-settings'
import { INVITEES_MAX, OPEN_INVITATIONS_MAX } from '../../../src/shared/admin-limits'
import { DAY_MS } from '../../../src/shared/time'
import { command, succeeds } from '../../support/command'
import { failQueries } from '../../support/faults'
import { beats } from '../../support/heartbeats'
import { spawnStint } from '../../support/process'
import { freePort } from '../../support/services'
import { NOW, PASSWORD, startStint, startWithUser } from '../../support/stint'
import { emptyStorage } from '../../support/storage'
import { addTotp, data, refusalOf, startWithAdmin } from './support'

const START = new Date(NOW).toISOString()
const namesOf = async call => (await data(call)).map(user => user.username)

/** Every call under /admin, from the OpenAPI document, so that a future one is tried too. */
async function adminCalls(stint) {
  const { paths } = (await stint.get('/openapi.json')).body
  const calls = Object.entries(paths)
    .filter(([path]) => path.startsWith('/api/v1/admin/'))
    .flatMap(([path, methods]) =>
      Object.keys(methods).map(method => [method, path.slice(7).replace(/\{\w+\}/, 'ada')]),
    )
  expect(calls.length).toBeGreaterThan(12)
  return calls
}

describe('roles', () => {
  test('every call answers 403 to an ordinary user, and takes no API key', async () => {
    const { stint, root, ada } = await startWithAdmin()
    for (const [method, path] of await adminCalls(stint)) {
      expect(await refusalOf(ada[method](path)), path).toBe('403 admin_only')
      expect((await stint[method](path)).status, path).toBe(401)
      const { status } = await stint[method](path, undefined, { authorization: `Bearer ${root.key}` })
      expect([401, 403], path).toContain(status)
    }

    await data(root.put('/admin/users/ada/role', { role: 'admin' }))
    await data(ada.put('/admin/users/root/role', { role: 'user' }))
    expect(await refusalOf(root.get('/admin/users'))).toBe('403 admin_only')
  })

  test('the last administrator who can sign in stays, unless theirs is the only account', async () => {
    const { stint, root, ada } = await startWithAdmin()
    await data(root.put('/admin/users/ada/role', { role: 'admin' }))
    expect(await refusalOf(root.post('/admin/users/root/suspend'))).toBe('409 conflict')
    await data(root.post('/admin/users/ada/suspend'))

    for (const attempt of [
      () => root.put('/admin/users/root/role', { role: 'user' }),
      () => root.post('/admin/users/root/suspend'),
      () => root.delete('/admin/users/root'),
      () => root.delete('/user/account'),
    ])
      expect(await refusalOf(attempt()), String(attempt)).toBe('409 last_admin')
    for (const args of [
      ['set-role', 'root', 'user'],
      ['suspend', 'root'],
      ['delete', 'root', '--yes'],
    ]) {
      expect(await command(stint.storage, ['user', ...args])).toMatchObject({
        status: 1,
        err: expect.stringContaining('last administrator'),
      })
    }

    await data(root.delete(`/admin/users/${ada.email}`))
    await data(root.delete('/user/account'))
    expect((await stint.signUp()).role).toBe('admin')
  })

  test('two administrators cannot remove each other at once', async () => {
    const { root, ada, stint } = await startWithAdmin()
    await data(root.put('/admin/users/ada/role', { role: 'admin' }))
    const answers = await Promise.all([
      root.put('/admin/users/ada/role', { role: 'user' }),
      ada.post('/admin/users/root/suspend'),
    ])
    expect(answers.filter(({ status }) => status === 200)).toHaveLength(1)
    const users = await stint.db.selectFrom('users').select(['role', 'suspended_ms']).execute()
    expect(users).toContainEqual({ role: 'admin', suspended_ms: null })
  })

  test('a start says how to name an administrator while there is none', async () => {
    const { stint } = await startWithUser({ username: 'ada' })
    // As after an upgrade.
    await stint.db.updateTable('users').set({ role: 'user' }).execute()
    async function greeting() {
      const server = await spawnStint(stint.storage)
      await server.stop()
      return server.output()
    }
    expect((await stint.signUp()).role).toBe('user')
    expect(await greeting()).toContain('stint user set-role NAME admin')
    expect(await succeeds(stint.storage, ['user', 'set-role', 'ADA', 'admin'])).toBe(
      'ada is an administrator.\n',
    )
    expect(await greeting()).not.toContain('administ')
  })
})

describe('accounts', () => {
  test('are listed with their activity and ways to sign in, and none of their work', async () => {
    const { stint, root, ada } = await startWithAdmin()
    await stint.signUp({ username: 'Bo_b', email: 'robert@corp.example' })
    await addTotp(stint, ada)
    stint.clock.set('2026-03-13T09:00:00Z')
    await ada.send(beats('10:00', 3, 60, 'hush'))
    await data(root.put('/admin/users/ada/plan', { plan: 'ENTERPRISE' }))

    const [first, second] = await data(root.get('/admin/users'))
    expect(first).toEqual({
      id: String(ada.id),
      username: 'ada',
      email: ada.email,
      role: 'user',
      status: 'active',
      plan: 'ENTERPRISE',
      signInMethods: ['password', 'totp'],
      createdAt: START,
      lastActiveAt: '2026-03-13T09:00:00.000Z',
      suspendedAt: null,
      waitingTeams: [],
    })
    expect(second).toMatchObject({ username: 'Bo_b', plan: 'FREE', lastActiveAt: START })

    await data(root.post('/admin/users/bo_b/suspend'))
    for (const [query, names] of [
      ['search=CORP.ex', ['Bo_b']],
      ['search=_', ['Bo_b']],
      ['search=%25', []],
      ['role=admin', ['root']],
      ['status=active', ['ada', 'root']],
      ['limit=2&page=2', ['root']],
    ])
      expect(await namesOf(root.get(`/admin/users?${query}`)), query).toEqual(names)
    expect((await root.get('/admin/users?status=suspended')).body).toMatchObject({
      total: 1,
      data: [{ lastActiveAt: START }],
    })
    expect(await refusalOf(root.post('/admin/users/nobody/suspend'))).toBe('404 not_found')
    expect(await refusalOf(root.put('/admin/users/ada/plan', { plan: 'GOLD' }))).toBe('400 invalid_input')
  })

  test('a reset link works once with no mail, and its user is told', async () => {
    const { stint, root, ada, signIn } = await startWithAdmin()
    const { url } = await data(root.post('/admin/users/ada/reset-link'))
    expect(await data(ada.get('/notifications'))).toMatchObject([
      { message: expect.stringContaining('An administrator made a link') },
    ])
    expect((await data(ada.get('/user/audit')))[0]).toMatchObject({
      action: 'reset_link_created',
      actor: { username: 'root' },
      ip: null,
    })

    const link = Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1)))
    expect((await stint.dump()) + stint.logs.join()).not.toContain(link.proof)
    const reset = () => stint.post('/user/reset-password', { ...link, newPassword: 'brand new' })
    expect([(await reset()).status, (await reset()).status]).toEqual([200, 400])
    expect((await signIn('ada', 'brand new')).status).toBe(200)
    expect(await refusalOf(root.post('/admin/users/root/reset-link'))).toBe('409 conflict')
  })

  test("a lost second factor is cleared, and what could take an account over asks for the administrator's", async () => {
    const { stint, root, ada, signIn } = await startWithAdmin()
    expect(await refusalOf(root.delete('/admin/users/ada/second-factor'))).toBe('409 conflict')
    await addTotp(stint, ada)
    const nextCode = await addTotp(stint, root)
    for (const answer of [
      await root.delete('/admin/users/ada/second-factor'),
      await root.post('/admin/users/ada/reset-link'),
      await root.put('/admin/users/ada/role', { role: 'admin' }),
      await root.put('/admin/users/ada/teams/any/owner', { username: 'root' }),
      await root.delete('/admin/users/ada'),
    ])
      expect(answer.body.code).toBe('second_factor_needed')
    expect(await refusalOf(root.delete('/admin/users/root/second-factor', { code: nextCode() }))).toBe(
      '409 conflict',
    )

    const cleared = await data(root.delete('/admin/users/ada/second-factor', { code: nextCode() }))
    expect(cleared.signInMethods).toEqual(['password'])
    expect((await ada.get('/user/profile')).status).toBe(401)
    const again = await stint.asUser((await signIn('ada')).body.token)
    expect(await data(again.get('/notifications'))).toMatchObject([
      { message: expect.stringContaining('removed your authenticator') },
    ])

    await succeeds(stint.storage, ['user', 'clear-second-factor', 'root'])
    expect((await signIn('root')).status).toBe(200)
  })
})

describe('invitations', () => {
  const join = (stint, username, invite) =>
    stint.post('/user/signup', { username, email: `${username}@example.com`, password: PASSWORD, invite })

  test('on a closed server only administrators invite, many at once', async () => {
    const { stint, root, ada } = await startWithAdmin({ env: { STINT_SIGNUP: 'closed' } })
    expect(await refusalOf(ada.post('/user/invitations'))).toBe('403 admin_only')
    expect((await join(stint, 'guest')).body.message).toContain('Ask an administrator')

    const emails = ['bob@example.com', 'BOB@example.com', ada.email, 'cyd@example.com', 'dee@example.com']
    const [bob, known, cyd, dee] = await data(root.post('/admin/invitations', { emails }))
    expect([bob.status, known]).toEqual(['created', { email: ada.email, status: 'has_account' }])
    expect(new URL(bob.url).searchParams.get('invite')).toBe(bob.token)
    expect((await join(stint, 'bob', bob.token)).status).toBe(201)
    const [cydAgain] = await data(root.post('/admin/invitations', { emails: [cyd.email] }))
    await data(root.delete(`/admin/invitations/${dee.id}`))
    expect(await data(root.get('/admin/invitations'))).toMatchObject([
      { id: cydAgain.id, email: cyd.email, invitedBy: 'root' },
    ])
    for (const { token } of [bob, cyd, dee])
      expect(await refusalOf(join(stint, 'guest', token))).toBe('403 invitation_invalid')

    await data(root.put('/admin/users/ada/role', { role: 'admin' }))
    await data(ada.put('/admin/users/root/role', { role: 'user' }))
    expect(await refusalOf(join(stint, 'guest', cydAgain.token))).toBe('403 invitation_invalid')
  })

  test('a bad address or a full list makes no link, and a mail server that is down loses none', async () => {
    const { stint, user: root } = await startWithUser()
    const invite = emails => root.post('/admin/invitations', { emails })
    expect((await invite(['bob@example.com', 'bob'])).body.field).toBe('emails.1')
    expect((await invite(Array(INVITEES_MAX + 1).fill('bob@example.com'))).status).toBe(400)
    const row = n => ({
      id: `${n}`,
      token_hash: `${n}`,
      user_id: root.id,
      created_ms: 0,
      expires_ms: stint.clock.now() + DAY_MS,
    })
    await stint.db
      .insertInto('invitations')
      .values(Array.from({ length: OPEN_INVITATIONS_MAX - 1 }, (_, n) => row(n)))
      .execute()
    expect(await refusalOf(invite(['bob@example.com', 'cyd@example.com']))).toBe('409 limit_reached')
    expect(await stint.dump()).not.toContain('bob@example.com')

    const mailing = await startStint({
      storage: stint.storage,
      env: { SMTP_URL: `smtp://127.0.0.1:${await freePort()}` },
    })
    const same = await mailing.asUser(root.token)
    expect(await data(same.post('/admin/invitations', { emails: ['bob@example.com'] }))).toMatchObject([
      { status: 'mail_failed', url: expect.stringContaining('invite=') },
    ])
  })
})

test("the server's state has its size, last backup and tasks, and no project's name", async () => {
  const { stint, root, ada } = await startWithAdmin()
  expect(await data(root.get('/admin/server'))).toMatchObject({
    version: (await data(stint.get('/server'))).version,
    database: {
      kind: inject('postgresUrl') ? 'postgres' : 'sqlite',
      sizeBytes: expect.toSatisfy(bytes => bytes > 100_000),
    },
    lastBackupAt: null,
    mail: { isConfigured: false },
    users: { total: 2, admins: 1, suspended: 0 },
    tasks: [],
  })

  const beforeMs = Date.now()
  await succeeds(stint.storage, ['backup', `${(await emptyStorage()).STINT_DATA_DIR}/backup.db`])
  await ada.send(beats('10:00', 3, 60, 'hush'))
  const [project] = await data(ada.get('/projects'))
  const heal = failQueries(stint, sql => sql.startsWith('delete from "tasks"'))
  expect((await ada.delete(`/projects/${project.id}`)).status).toBe(500)
  heal()
  const state = await data(root.get('/admin/server'))
  expect(state.tasks).toEqual([{ kind: 'erase time', username: 'ada', isRunning: false }])
  expect(Date.parse(state.lastBackupAt)).toBeGreaterThanOrEqual(beforeMs)
})

test("the demo account changes nothing, and sees no visitor's address or private account", async () => {
  const { stint, root, ada, signIn } = await startWithAdmin({
    env: { STINT_SIGNUP: 'closed', STINT_TRUST_PROXY: 'true' },
  })
  const [{ token }] = await data(root.post('/admin/invitations', { emails: ['shy@example.com'] }))
  const shy = await stint.signUp({ username: 'shy', invite: token })
  await data(shy.put('/user/settings', { privacy: { profileVisibility: 'private' } }))
  await initServerSetting(
    stint.db,
    'demo_account',
    JSON.stringify({ identifier: 'root', password: PASSWORD }),
  )
  for (const name of ['root', 'ada']) await signIn(name, PASSWORD, { 'x-forwarded-for': '203.0.113.7' })

  const shown = []
  const others = [
    ['post', '/user/invitations'],
    ['get', '/user/audit'],
    ['get', '/admin/audit?format=csv'],
  ]
  for (const [method, path] of [...(await adminCalls(stint)), ...others]) {
    // The retention preview needs a period, which the other calls ignore.
    const answer = await root[method](path.includes('?') ? path : `${path}?days=30`)
    if (method === 'get') shown.push(answer.body)
    expect(method === 'get' ? answer.status : answer.body.code, path).toBe(
      method === 'get' ? 200 : 'demo_account',
    )
  }
  expect(JSON.stringify(shown)).toContain('"ada"')
  expect(JSON.stringify(shown)).not.toMatch(/203\.0\.113|@example|shy/)
  for (const path of [`/admin/users?search=${ada.email}`, '/admin/audit?ip=203.0.113.7'])
    expect(await data(root.get(path))).toEqual([])
})
