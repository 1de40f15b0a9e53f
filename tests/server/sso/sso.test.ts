import { TOTP } from 'otpauth'
import { expect, onTestFinished, test } from 'vitest'
import { command, succeeds } from '../../support/command'
import { startProvider } from '../../support/oidc'
import { PASSWORD, startStint } from '../../support/stint'

const ORIGIN = 'https://stint.example.com'
const PEOPLE = {
  ada: { email: 'ada@example.com', email_verified: true, preferred_username: 'Ádá', groups: ['ops'] },
  bob: { email: 'bob@example.com', email_verified: true, preferred_username: 'ada' },
  eve: { email: 'eve@example.com', email_verified: false },
  unproven: { email: 'unproven@example.com' },
  guest: { email: 'guest@example.org', email_verified: true },
  nameless: {},
}

async function start(env = {}) {
  const people = structuredClone(PEOPLE)
  const provider = await startProvider(people)
  onTestFinished(provider.stop)
  provider.serve(ORIGIN)
  const stint = await startStint({
    env: { ...provider.env, STINT_PUBLIC_URL: ORIGIN, STINT_SIGNUP: 'open', ...env },
  })
  async function trip(name, started = stint.post('/sso/start')) {
    const { url, flow } = (await started).body.data
    return { flow, query: await provider.visit(url, name) }
  }
  async function signIn(name, fields = {}) {
    const { body } = await stint.post('/sso/verify', await trip(name))
    return body.success ? (await stint.post('/sso/signin', { ...body.data, ...fields })).body : body
  }
  return { stint, provider, people, trip, signIn }
}

test('an identity is its subject, whatever becomes of its email, and outlasts a new key', async () => {
  const { stint, provider, people, signIn } = await start()
  const first = await signIn('ada', { timezone: 'Asia/Tokyo' })
  expect(first.user).toMatchObject({ username: 'Ada', email: 'ada@example.com' })
  expect((await signIn('bob')).user.username).toBe('ada2')
  expect((await signIn('nameless')).code).toBe('sso_no_email')

  people.ada.email = 'bob@example.com'
  provider.serve(ORIGIN)
  const again = await stint.asUser((await signIn('ada')).token)
  expect(String(again.id)).toBe(first.user.id)
  expect((await again.get('/user/settings')).body.data.timezone).toBe('Asia/Tokyo')
  expect((await again.post('/user/identity/unlink', {})).body.code).toBe('sso_only_way')
})

test('an account is never joined by its email, but its owner can link an identity', async () => {
  const { stint, trip, signIn } = await start()
  const [ada, other] = [await stint.signUp({ username: 'ada' }), await stint.signUp()]
  expect((await signIn('ada')).code).toBe('sso_unlinked')

  const linking = user => trip('ada', user.post('/user/identity/start', { password: PASSWORD }))
  expect((await ada.post('/user/identity/start', {})).body.code).toBe('password_needed')
  for (const foreign of [await trip('ada'), await linking(other)])
    expect((await ada.post('/user/identity', foreign)).body.code).toBe('sso_expired')
  expect((await ada.post('/user/identity', await linking(ada))).status).toBe(200)
  expect((await other.post('/user/identity', await linking(other))).body.code).toBe('sso_taken')
  expect((await signIn('ada')).user.username).toBe('ada')

  expect((await ada.post('/user/identity/unlink', { password: PASSWORD })).status).toBe(200)
  expect((await signIn('ada')).code).toBe('sso_unlinked')
})

test('with passwords off, the operator links an account to the id that its refusal shows', async () => {
  const { stint, provider, signIn } = await start({ STINT_PASSWORDS: 'off' })
  // The tokens' issuer has no final slash.
  const env = { ...stint.storage, ...provider.env, STINT_PUBLIC_URL: ORIGIN }
  env.STINT_OIDC_ISSUER += '/'
  const link = (...args) => command(env, ['user', 'link-sso', ...args])
  await succeeds(env, ['user', 'create', 'lovelace', 'ada@example.com', '--generate-password'])
  await signIn('bob')
  const { code, message } = await signIn('ada')
  expect(code).toBe('sso_unlinked')
  expect((await link('lovelace', 'bob')).err).toContain('belongs to another account')
  expect((await link('lovelace', ' ')).err).toContain('Subject')

  await link('lovelace', 'guest')
  const mistaken = await stint.asUser((await signIn('guest')).token)
  expect((await link('lovelace', '--', message.split(': ').at(-1))).status).toBe(0)
  expect((await mistaken.get('/user/profile')).status).toBe(401)
  const { user, token } = await signIn('ada')
  expect([user.username, (await signIn('guest')).user.username]).toEqual(['lovelace', 'guest'])
  const ada = await stint.asUser(token)
  expect((await ada.get('/user/audit?action=identity_linked')).body.data).toMatchObject([
    { source: 'command' },
    { source: 'command' },
  ])
})

test('a refusal, a forged token, a foreign state and an old flow sign nobody in', async () => {
  const { stint, provider, trip, signIn } = await start()
  expect((await signIn('stranger')).code).toBe('sso_refused')
  for (provider.forged of [{ aud: 'other' }, { nonce: 'other' }, { iss: ORIGIN }])
    expect((await signIn('ada')).code).toBe('sso_invalid')
  provider.forged = undefined

  const [one, two] = [await trip('ada'), await trip('ada')]
  expect((await stint.post('/sso/verify', { ...one, query: two.query })).body.code).toBe('sso_invalid')
  stint.clock.advance(11 * 60_000)
  expect((await stint.post('/sso/verify', two)).body.code).toBe('sso_expired')
  expect(await stint.db.selectFrom('users').select('id').execute()).toEqual([])
  expect(stint.logs.join()).toContain('aud')

  provider.stop()
  expect(await stint.post('/sso/start')).toMatchObject({ status: 502, body: { code: 'sso_unavailable' } })
})

test('the second factor is still asked for, and a ticket works once', async () => {
  const { stint, trip, signIn } = await start()
  const ada = await stint.asUser((await signIn('ada')).token)
  const { secret } = (await ada.post('/user/totp', {})).body.data
  const code = () => (
    stint.clock.advance(30_000),
    new TOTP({ secret }).generate({ timestamp: stint.clock.now() })
  )
  await ada.post('/user/totp/confirm', { code: code() })

  const { ticket } = (await stint.post('/sso/verify', await trip('ada'))).body.data
  expect((await stint.post('/sso/signin', { ticket })).body.code).toBe('second_factor_needed')
  expect((await stint.post('/sso/signin', { ticket, code: code() })).status).toBe(200)
  expect((await stint.post('/sso/signin', { ticket, code: code() })).body.code).toBe('sso_expired')
})

test('allowed domains stand in for an invitation, and the group decides who administers', async () => {
  const closed = await start({ STINT_SIGNUP: 'closed', STINT_PASSWORDS: 'off' })
  await closed.signIn('ada')
  expect((await closed.signIn('bob')).code).toBe('invitation_needed')
  // Only the verified owner of an address hears that it has an account.
  closed.people.bob.email = closed.people.eve.email = 'ada@example.com'
  expect((await closed.signIn('eve')).code).toBe('invitation_needed')
  expect(await closed.signIn('bob')).toMatchObject({
    code: 'sso_unlinked',
    message: expect.stringMatching(/this id: bob$/),
  })

  const { people, signIn } = await start({
    STINT_SIGNUP: 'closed',
    STINT_OIDC_ALLOWED_DOMAINS: 'Example.com',
    STINT_OIDC_ADMIN_GROUP: 'ops',
  })
  const roleOf = async name => (await signIn(name)).user.role
  for (const name of ['eve', 'unproven', 'guest']) expect((await signIn(name)).code).toBe('sso_domain')
  expect([await roleOf('bob'), await roleOf('ada'), await roleOf('bob')]).toEqual(['admin', 'admin', 'user'])
  people.ada.groups = []
  expect(await roleOf('ada')).toBe('admin')
})

test('a spent ticket brings back neither a role nor an account', async () => {
  const { stint, trip } = await start({ STINT_OIDC_ADMIN_GROUP: 'ops' })
  const first = await stint.signUp()
  const { ticket } = (await stint.post('/sso/verify', await trip('ada'))).body.data
  expect((await stint.post('/sso/signin', { ticket })).body.user.role).toBe('admin')
  expect((await first.delete('/admin/users/Ada')).status).toBe(200)
  expect((await stint.post('/sso/signin', { ticket })).body.code).toBe('sso_expired')
  expect((await first.get('/admin/users')).body.total).toBe(1)
})
