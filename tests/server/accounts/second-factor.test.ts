import { gunzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { clearSecondFactor, readSignInMethods } from '../../../server/core/accounts/factors/methods'
import { createResetLink } from '../../../server/core/accounts/password-reset'
import { signIn as issueToken } from '../../../server/core/accounts/start-sign-in'
import { readUser } from '../../../server/core/accounts/users'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../../src/shared/time'
import { beat } from '../../support/heartbeats'
import { addTotp, passkeyDevice, STEP_MS, totpCode } from '../../support/second-factor'
import { openSocket, PASSWORD, startStint, startWithUser } from '../../support/stint'

const password = PASSWORD
const SITE = 'https://stint.example.com'
const outcome = ({ status, body }) => `${status} ${body.code ?? 'ok'}`
const bearer = token => ({ authorization: `Bearer ${token}` })

async function start(env = {}) {
  const { stint, user } = await startWithUser({}, { env: { STINT_SIGNUP: 'open', ...env } })
  const signIn = async proof =>
    outcome(await stint.post('/user/signin', { identifier: user.username, password, ...proof }))
  const security = async () => (await user.get('/user/security')).body.data
  return { stint, user, signIn, security }
}

async function startWithApp(env) {
  const started = await start(env)
  return { ...started, ...(await addTotp(started.stint, started.user, { password })) }
}

describe('an authenticator app', () => {
  test('counts once a code confirms it, which signs out the other devices', async () => {
    const { stint, user, signIn, security } = await start()
    const other = (await stint.post('/user/signin', { identifier: user.email, password })).body.token
    const confirm = code => user.post('/user/totp/confirm', { code })
    expect(outcome(await confirm('123456'))).toBe('409 totp_not_started')
    expect(outcome(await user.post('/user/totp', {}))).toBe('400 password_needed')
    expect(outcome(await user.post('/user/totp', { password: 'wrong' }))).toBe('400 wrong_password')

    const abandoned = (await user.post('/user/totp', { password })).body.data.secret
    stint.clock.advance(HOUR_MS)
    expect(outcome(await confirm(totpCode(abandoned, stint.clock.now())))).toBe('409 totp_not_started')

    const { secret, uri } = (await user.post('/user/totp', { password })).body.data
    expect(uri).toMatch(new RegExp(`^otpauth://totp/Stint:user1\\?.*secret=${secret}`))
    expect(outcome(await confirm(totpCode(abandoned, stint.clock.now())))).toBe('400 second_factor_wrong')
    expect(await signIn()).toBe('200 ok')

    const code = totpCode(secret, stint.clock.now())
    expect(new Set((await confirm(code)).body.data.recoveryCodes).size).toBe(10)
    expect(await security()).toMatchObject({ hasTotp: true, recoveryCodesLeft: 10 })
    expect([await signIn(), await signIn({ code })]).toEqual([
      '401 second_factor_needed',
      '401 second_factor_wrong',
    ])
    expect((await stint.get('/user/profile', undefined, bearer(other))).status).toBe(401)
    await user.send([beat('17:00')])
  })

  test('allows one step of drift, and takes no code twice, also at the same moment', async () => {
    const { stint, signIn, secret } = await startWithApp()
    stint.clock.advance(HOUR_MS)
    const at = steps => ({ code: totpCode(secret, stint.clock.now() + steps * STEP_MS) })
    const isTaken = async steps => (await signIn(at(steps))) === '200 ok'
    expect([await isTaken(-2), await isTaken(2), await isTaken(1), await isTaken(-1)]).toEqual([
      false,
      false,
      true,
      true,
    ])
    expect((await Promise.all([0, 0, 0].map(isTaken))).filter(Boolean)).toHaveLength(1)
    stint.clock.advance(STEP_MS)
    expect([await isTaken(-1), await isTaken(0), await isTaken(1)]).toEqual([false, false, true])
    stint.clock.advance(-STEP_MS)
    expect(await isTaken(-1)).toBe(false)
  })

  test('a wrong password reveals no factor and spends no code', async () => {
    const { signIn, nextCode } = await startWithApp()
    const code = nextCode()
    expect(await signIn({ password: 'wrong' })).toBe('401 wrong_credentials')
    expect(await signIn({ password: 'wrong', code })).toBe('401 wrong_credentials')
    expect(await signIn({ code: `${code.slice(0, 3)} ${code.slice(3)}` })).toBe('200 ok')
  })

  test('takes 10 guesses in 10 minutes and 30 a day, and a recovery code still works once', async () => {
    const { stint, user, signIn, security, secret, nextCode, recoveryCodes } = await startWithApp()
    const guess = async () => outcome(await user.delete('/user/account', { code: totpCode(secret, 0) }))
    for (let round = 0; round < 3; round++) {
      const answers = await Promise.all(Array.from({ length: 12 }, guess))
      expect(answers.filter(answer => answer === '400 second_factor_wrong')).toHaveLength(10)
      expect(await signIn({ code: nextCode() })).toBe('429 second_factor_paused')
      stint.clock.advance(10 * MINUTE_MS)
    }
    const newPassword = { currentPassword: password, newPassword: password, code: recoveryCodes[1] }
    expect(outcome(await user.put('/user/password', newPassword))).toBe('200 ok')
    expect(await signIn({ code: nextCode() })).toBe('429 second_factor_paused')

    expect(await signIn({ code: recoveryCodes[0].toUpperCase().replaceAll('-', ' ') })).toBe('200 ok')
    expect(await signIn({ code: recoveryCodes[0] })).toBe('401 second_factor_wrong')
    expect((await security()).recoveryCodesLeft).toBe(8)
    stint.clock.advance(DAY_MS)
    expect(await signIn({ code: nextCode() })).toBe('200 ok')
  })

  test('is replaced and switched off, and old codes end with it', async () => {
    const { stint, user, signIn, security, ...old } = await startWithApp()
    const app = await addTotp(stint, user, { password, code: old.nextCode() })
    for (const code of [old.nextCode(), old.recoveryCodes[0]])
      expect(await signIn({ code })).toBe('401 second_factor_wrong')
    const renewed = (await user.post('/user/recovery-codes', { password, code: app.nextCode() })).body.data
    expect(await signIn({ code: app.recoveryCodes[0] })).toBe('401 second_factor_wrong')

    expect(outcome(await user.delete('/user/totp', { password, code: renewed.recoveryCodes[0] }))).toBe(
      '200 ok',
    )
    expect(await security()).toMatchObject({ hasTotp: false, recoveryCodesLeft: 0 })
    expect(await signIn()).toBe('200 ok')
    expect(outcome(await user.post('/user/recovery-codes', { password }))).toBe('409 conflict')
  })

  test('no table, log or export holds its secret or a recovery code', async () => {
    const { stint, user } = await start()
    const keyed = { post: (path, body) => user.post(path, body, { 'idempotency-key': path }) }
    const { secret, recoveryCodes } = await addTotp(stint, keyed, { password })
    const exported = await stint.app.inject({ url: '/api/v1/user/export', headers: bearer(user.token) })
    const dump = await stint.dump()
    expect(JSON.parse(dump).keyed_requests).toEqual([])
    const kept = [dump, ...stint.logs, gunzipSync(exported.rawPayload)].join()
    const secrets = [secret, password, ...recoveryCodes.flatMap(code => [code, code.replaceAll('-', '')])]
    expect(secrets.filter(each => kept.includes(each))).toEqual([])
  })
})

test('every change of credentials, and deleting the account, asks for the factor again', async () => {
  const { stint, user, nextCode } = await startWithApp()
  const stranger = await addTotp(stint, await stint.signUp(), { password })
  await stint.db.updateTable('users').set({ role: 'user' }).execute()
  for (const [method, path, body] of [
    ['post', '/user/totp', { password }],
    ['post', '/user/recovery-codes', { password }],
    ['post', '/user/passkeys/options', { password }],
    ['post', '/user/email', { password, email: 'new@example.com' }],
    ['put', '/user/password', { currentPassword: password, newPassword: password }],
    ['delete', '/user/account', undefined],
  ]) {
    const send = async proof => outcome(await user[method](path, proof ? { ...body, ...proof } : body))
    expect(await send(), path).toBe('403 second_factor_needed')
    expect(await send({ code: stranger.recoveryCodes[0] }), path).toBe('400 second_factor_wrong')
    expect(await send({ code: nextCode() }), path).toBe('200 ok')
  }
})

test('no reset, and no single sign-on, skips the factor', async () => {
  const { stint, user, signIn, nextCode } = await startWithApp()
  const row = () => readUser(stint.db, user.id)
  await expect(issueToken(stint.services, await row(), { method: 'sso' })).rejects.toMatchObject({
    code: 'second_factor_needed',
  })

  const proofIn = url => ({ proof: new URLSearchParams(new URL(url).hash.slice(1)).get('proof') })
  const mail = async () => {
    stint.clock.advance(MINUTE_MS)
    await stint.post('/user/send-reset-otp', { email: user.email })
  }
  for (const getEvidence of [
    () => mail().then(() => ({ otp: stint.loggedCode(user.email) })),
    () => mail().then(() => proofIn(stint.loggedLink())),
    async () => proofIn((await createResetLink(stint.services, await row(), SITE)).url),
  ]) {
    const before = await row()
    const body = { email: user.email, newPassword: 'brand new', ...(await getEvidence()) }
    const reset = async code => outcome(await stint.post('/user/reset-password', { ...body, code }))
    expect([await reset(), await reset('not a code')]).toEqual([
      '401 second_factor_needed',
      '401 second_factor_wrong',
    ])
    expect(await row()).toEqual(before)
    expect(await reset(nextCode())).toBe('200 ok')
    expect(await reset(nextCode())).toMatch(/^400 code_/)
  }
  expect(await signIn({ password: 'brand new' })).toBe('401 second_factor_needed')
})

test('a server that requires a factor lets a token do nothing but add one', async () => {
  const { stint: before, user } = await start()
  await before.app.close()
  const stint = await startStint({ storage: before.storage, env: { STINT_REQUIRE_SECOND_FACTOR: 'on' } })
  const { token, needsSecondFactor } = (
    await stint.post('/user/signin', { identifier: user.email, password })
  ).body
  expect(needsSecondFactor).toBe(true)

  const { paths } = (await stint.get('/openapi.json')).body
  const open = []
  for (const [path, operations] of Object.entries(paths)) {
    for (const [method, { security }] of Object.entries(operations)) {
      if (!security[0]?.token || path.endsWith('/signout')) continue
      const answer = await stint.app.inject({
        method,
        url: path.replace(/\{\w+\}/g, 'x'),
        headers: bearer(user.token),
      })
      if (!answer.body.includes('"second_factor_required"'))
        open.push(`${method} ${path.slice('/api/v1'.length)}`)
    }
  }
  expect(open.sort()).toEqual([
    'get /user/profile',
    'get /user/security',
    'post /user/passkeys',
    'post /user/passkeys/options',
    'post /user/totp',
    'post /user/totp/confirm',
  ])
  await expect(openSocket(await stint.listen(), token)).rejects.toThrow()
  const upload = await stint.post('/users/current/heartbeats.bulk', [beat('17:00')], bearer(user.key))
  expect(upload.status).toBe(202)

  const { nextCode } = await addTotp(
    stint,
    { post: (path, body) => stint.post(path, body, bearer(token)) },
    { password },
  )
  const readSettings = async each => outcome(await stint.get('/user/settings', undefined, bearer(each)))
  expect([await readSettings(token), await readSettings(user.token)]).toEqual(['200 ok', '401 unauthorized'])
  const off = await stint.delete('/user/totp', { password, code: nextCode() }, bearer(token))
  expect([outcome(off), await readSettings(token)]).toEqual(['409 last_second_factor', '200 ok'])
  await clearSecondFactor(stint.db, user.id)
  expect(await readSettings(token)).toBe('403 second_factor_required')
})

describe('a passkey', () => {
  async function addPasskey(stint, user) {
    const device = passkeyDevice(SITE)
    const credential = device.create((await user.post('/user/passkeys/options', { password })).body.data)
    const added = await user.post('/user/passkeys', { name: 'Laptop', credential })
    expect(outcome(added)).toBe('201 ok')
    const answer = async quirks =>
      device.get((await stint.post('/user/passkeys/challenge')).body.data, quirks)
    return { ...added.body.data, device, credential, answer }
  }

  test('signs in alone or as the second factor, and is removed with itself', async () => {
    const { stint, user, signIn, security } = await start({ STINT_PUBLIC_URL: SITE })
    const { id, recoveryCodes, answer } = await addPasskey(stint, user)
    expect(await readSignInMethods(stint.db, [user.id, 99])).toEqual(
      new Map([[user.id, { hasPassword: true, hasTotp: false, hasPasskey: true }]]),
    )
    expect([await signIn(), await signIn({ code: '123456' })]).toEqual([
      '401 second_factor_needed',
      '401 second_factor_wrong',
    ])
    expect([await signIn({ passkey: await answer() }), await signIn({ code: recoveryCodes[0] })]).toEqual([
      '200 ok',
      '200 ok',
    ])
    const alone = async () => stint.post('/user/signin/passkey', { passkey: await answer() })
    expect((await alone()).body.user.username).toBe(user.username)
    expect((await security()).passkeys).toMatchObject([
      { id, name: 'Laptop', lastUsedAt: expect.any(String) },
    ])

    const remove = async (caller, proof) =>
      outcome(await caller.delete(`/user/passkeys/${id}`, { password, ...proof }))
    expect([await remove(await stint.signUp()), await remove(user)]).toEqual([
      '404 not_found',
      '403 second_factor_needed',
    ])
    expect(await remove(user, { passkey: await answer() })).toBe('200 ok')
    expect([outcome(await alone()), await signIn()]).toEqual(['401 passkey_refused', '200 ok'])
  })

  test('is refused when replayed, late, forged, unverified, from another site or of another account', async () => {
    const { stint, user, signIn } = await start({ STINT_PUBLIC_URL: SITE })
    const { answer, device, credential } = await addPasskey(stint, user)
    const stranger = await stint.signUp()
    const strangers = await addPasskey(stint, stranger)
    const [late] = [await answer(), stint.clock.advance(5 * MINUTE_MS)]
    const used = await answer()
    expect(await signIn({ passkey: used })).toBe('200 ok')

    const refused = {
      used,
      late,
      forged: { ...(await strangers.answer()), id: credential.id, rawId: credential.id },
      unverified: await answer({ isVerified: false }),
      phished: await answer({ origin: 'https://stint.example.net' }),
      ownChallenge: device.get({ challenge: 'bWluZQ' }),
      empty: { ...used, response: { clientDataJSON: '', authenticatorData: '', signature: '' } },
    }
    for (const [name, passkey] of Object.entries(refused))
      expect(outcome(await stint.post('/user/signin/passkey', { passkey })), name).toBe('401 passkey_refused')
    expect(await signIn({ passkey: await strangers.answer() })).toBe('401 passkey_refused')

    // Adding one takes the options that the password and the factor earned, in the same sign-in.
    const earn = async () =>
      (await stranger.post('/user/passkeys/options', { password, passkey: await strangers.answer() })).body
        .data
    const add = async (caller, made) =>
      outcome(await caller.post('/user/passkeys', { name: 'New', credential: made }))
    for (const options of [(await stint.post('/user/passkeys/challenge')).body.data, await earn()])
      expect(await add(user, passkeyDevice(SITE).create(options))).toBe('400 passkey_refused')
    expect(await add(stranger, device.create(await earn()))).toBe('400 passkey_refused')
    expect(await add(stranger, passkeyDevice(SITE).create(await earn()))).toBe('201 ok')
  })

  test('says why it cannot work at an IP address', async () => {
    const stint = await startStint()
    const answer = await stint.post('/user/passkeys/challenge', undefined, { host: '127.0.0.1:4321' })
    expect(outcome(answer)).toBe('400 passkeys_unavailable')
  })
})
