import { expect, test } from 'vitest'
import { createResetLink } from '../../../server/core/accounts/password-reset'
import { NO_PASSWORD } from '../../../server/core/accounts/passwords'
import { signIn as issueToken } from '../../../server/core/accounts/start-sign-in'
import { createUser, readUser } from '../../../server/core/accounts/users'
import { initServerSetting } from '../../../server/platform/db/server-settings'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../src/shared/time'
import { addTotp } from '../../support/second-factor'
import { PASSWORD, startStint, startWithUser } from '../../support/stint'
import { until } from '../../support/until'

const password = PASSWORD
const outcome = ({ status, body }) => `${status} ${body.code ?? 'ok'}`
const signIn = (stint, identifier, headers) => stint.post('/user/signin', { identifier, password }, headers)
const listOf = async (user, path) => (await user.get(path)).body.data

async function resetLinkOf(stint, user) {
  const { url } = await createResetLink(
    stint.services,
    await readUser(stint.db, user.id),
    'https://stint.example.com',
  )
  return Object.fromEntries(new URLSearchParams(new URL(url).hash.slice(1)))
}
const reset = (stint, body) => stint.post('/user/reset-password', { newPassword: password, ...body })

async function addSsoUser(stint, username, passwordHash = NO_PASSWORD) {
  const account = {
    username,
    email: `${username}@example.com`,
    passwordHash,
    timezone: 'UTC',
    language: 'en',
  }
  const row = await createUser(stint.db, account, 'FREE', stint.clock.now())
  return stint.asUser((await issueToken(stint.services, row, { method: 'sso' })).token)
}

test('lists the sign-ins, and ends one or all others with their sockets', async () => {
  const { stint, user } = await startWithUser()
  const stranger = await stint.signUp()
  stint.clock.advance(HOUR_MS)
  const laptop = await stint.asUser(
    (await signIn(stint, user.email, { 'user-agent': 'x'.repeat(999) })).body.token,
  )
  const phone = await stint.asUser((await signIn(stint, user.email)).body.token)
  stint.clock.advance(HOUR_MS)
  const { socket } = await laptop.connect()

  const [own, other, last] = await listOf(user, '/user/sign-ins')
  expect([own.isCurrent, last.lastUsedAt]).toEqual([true, '2026-03-12T19:00:00.000Z'])
  expect(other).toEqual({
    id: expect.any(String),
    isCurrent: false,
    method: 'password',
    address: '127.0.0.1',
    userAgent: 'x'.repeat(256),
    createdAt: '2026-03-12T19:00:00.000Z',
    lastUsedAt: '2026-03-12T20:00:00.000Z',
    expiresAt: '2026-04-11T19:00:00.000Z',
  })

  const statuses = () =>
    Promise.all([user, laptop, phone, stranger].map(async each => (await each.get('/user/profile')).status))
  expect(outcome(await stranger.delete(`/user/sign-ins/${other.id}`))).toBe('404 not_found')
  await user.delete(`/user/sign-ins/${other.id}`)
  await until('the socket closes', () => socket.disconnected)
  expect(await statuses()).toEqual([200, 401, 200, 200])
  await user.delete('/user/sign-ins')
  expect(await statuses()).toEqual([200, 401, 401, 200])
})

test("a visitor of the demo sees and ends no other's sign-in, and adds no factor", async () => {
  const { stint, user } = await startWithUser({ username: 'demo' })
  await signIn(stint, 'demo')
  const [, other] = await listOf(user, '/user/sign-ins')
  await initServerSetting(stint.db, 'demo_account', JSON.stringify({ identifier: 'demo', password }))
  expect(await listOf(user, '/user/sign-ins')).toMatchObject([{ isCurrent: true }])
  for (const answer of [
    await user.delete(`/user/sign-ins/${other.id}`),
    await user.delete('/user/sign-ins'),
    await user.post('/user/totp', { password }),
    await user.post('/user/passkeys/options', { password }),
    await user.post('/user/email', { password, email: 'mine@example.com' }),
  ])
    expect(outcome(answer)).toBe('403 demo_account')
})

test('a reset ends open invitations, and API keys if asked', async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  for (const each of [user, other]) await each.post('/user/invitations')
  const keyStatus = async each => (await each.plugin.get('/users/current/statusbar/today')).status

  const again = await stint.asUser((await reset(stint, await resetLinkOf(stint, user))).body.token)
  expect([await listOf(again, '/user/invitations'), await keyStatus(user)]).toEqual([[], 200])
  await reset(stint, { ...(await resetLinkOf(stint, user)), revokeApiKeys: true })
  expect([await keyStatus(user), await keyStatus(again), await keyStatus(other)]).toEqual([401, 401, 200])
  expect(await listOf(other, '/user/invitations')).toHaveLength(1)
})

test('a reset link opens only its account, and ends after a day, a newer link or a new password', async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  for (const end of [
    () => stint.clock.advance(DAY_MS),
    () => resetLinkOf(stint, user),
    () => user.put('/user/password', { currentPassword: password, newPassword: password }),
    link => (link.email = other.email),
  ]) {
    const link = await resetLinkOf(stint, user)
    expect(await stint.dump()).not.toContain(link.proof)
    await end(link)
    expect(outcome(await reset(stint, link))).toBe('400 code_link_expired')
  }
})

test('a suspended account gets no token by any path, and the log has each sign-in and failure', async () => {
  const { stint, user } = await startWithUser()
  const link = await resetLinkOf(stint, user)
  const before = await readUser(stint.db, user.id)
  await signIn(stint, 'a-password-typed-as-the-name')
  await stint.post('/user/signin', { identifier: user.email, password: 'wrong' })
  await stint.db.updateTable('users').set({ suspended_ms: 1 }).execute()

  expect(outcome(await signIn(stint, user.email))).toBe('403 account_suspended')
  expect(outcome(await reset(stint, link))).toBe('403 account_suspended')
  await expect(issueToken(stint.services, before, { method: 'sso' })).rejects.toMatchObject({
    code: 'account_suspended',
  })
  expect((await readUser(stint.db, user.id)).password_hash).toBe(before.password_hash)

  const log = await stint.db
    .selectFrom('audit_log')
    .selectAll()
    .where('action', 'like', 'sign_in%')
    .orderBy('id')
    .execute()
  expect(
    log.map(row => [row.action, row.subject_id, ...Object.values(JSON.parse(row.details))].join(' ')),
  ).toEqual([
    'sign_in 1 password',
    'sign_in_failed  password unknown_account',
    'sign_in_failed 1 password wrong_password',
    'sign_in_failed 1 password suspended',
    'sign_in_failed 1 email suspended',
    'sign_in_failed 1 sso suspended',
  ])
})

test('an account with no password takes none, gets no mailed reset, and needs a recent sign-in to set one', async () => {
  const stint = await startStint()
  const [user, late] = [await addSsoUser(stint, 'early'), await addSsoUser(stint, 'late')]
  expect(outcome(await signIn(stint, 'early'))).toBe('401 wrong_credentials')
  expect(outcome(await stint.post('/user/send-reset-otp', { email: user.email }))).toBe('200 ok')
  expect(stint.loggedCode(user.email)).toBeUndefined()

  expect(outcome(await user.put('/user/password', { newPassword: password }))).toBe('200 ok')
  expect(outcome(await user.put('/user/password', { newPassword: 'brand new' }))).toBe('400 password_needed')
  expect(outcome(await signIn(stint, 'early'))).toBe('200 ok')
  stint.clock.advance(10 * MINUTE_MS)
  expect(outcome(await late.put('/user/password', { newPassword: password }))).toBe('403 sign_in_too_old')
  expect(outcome(await late.post('/user/totp', {}))).toBe('403 sign_in_too_old')
  expect(outcome(await reset(stint, await resetLinkOf(stint, late)))).toBe('200 ok')
})

test('with passwords off, only single sign-on lets anyone in', async () => {
  const oidc = {
    STINT_OIDC_ISSUER: 'https://id.example.com',
    STINT_OIDC_CLIENT_ID: 'stint',
    STINT_OIDC_CLIENT_SECRET: 'secret',
  }
  const stint = await startStint({ env: { ...oidc, STINT_PASSWORDS: 'off' } })
  const user = await addSsoUser(stint, 'staff', 'a hash from before')
  const response = { clientDataJSON: '', authenticatorData: '', signature: '' }
  const passkey = { id: 'a', rawId: 'a', type: 'public-key', response }
  const body = {
    username: 'new',
    identifier: 'staff',
    email: user.email,
    password,
    newPassword: password,
    otp: '123456',
    passkey,
  }
  for (const path of [
    'signin',
    'signin/passkey',
    'signup',
    'send-signup-otp',
    'verify-signup-otp',
    'send-reset-otp',
    'reset-password',
  ])
    expect(outcome(await stint.post(`/user/${path}`, body)), path).toBe('403 passwords_off')
  expect(outcome(await user.put('/user/password', body))).toBe('403 passwords_off')
  await expect(resetLinkOf(stint, user)).rejects.toMatchObject({ code: 'passwords_off' })
  expect((await addTotp(stint, user, {})).recoveryCodes).toHaveLength(10)
})

test('with no mail, an email changes at once, and no code of either address opens the account', async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  const email = 'New@example.com'
  const change = async body => outcome(await user.post('/user/email', { email, password, ...body }))
  expect((await user.put('/user/settings', { email })).body).toMatchObject({
    code: 'invalid_input',
    field: 'email',
  })
  expect(outcome(await user.put('/user/settings', await listOf(user, '/user/settings')))).toBe('200 ok')
  expect(await change({ password: 'wrong' })).toBe('400 wrong_password')
  expect(await change({ email: other.email.toUpperCase() })).toBe('409 email_taken')
  expect(await change({ email: user.email })).toBe('400 invalid_input')

  for (const address of [user.email, email]) await stint.post('/user/send-reset-otp', { email: address })
  const link = await resetLinkOf(stint, user)
  expect(await change()).toBe('200 ok')
  expect((await listOf(user, '/user/settings')).email).toBe(email)
  expect([(await signIn(stint, 'new@example.com')).status, (await signIn(stint, user.email)).status]).toEqual(
    [200, 401],
  )
  expect(await stint.db.selectFrom('mailed_codes').selectAll().execute()).toEqual([])
  expect(outcome(await reset(stint, { ...link, email }))).toBe('400 code_link_expired')
})
