import { subtle } from 'node:crypto'
import { jwtVerify } from 'jose'
import { expect, test } from 'vitest'
import { signIn } from '../../../server/core/accounts/start-sign-in'
import { readUser } from '../../../server/core/accounts/users'
import { DAY_MS, MINUTE_MS } from '../../../src/shared/time'
import { notifyOfMachine, outboxOf, runNotificationJobs } from '../../support/notifications'
import { startPushService } from '../../support/push-service'
import { PASSWORD, startStint, startWithUser } from '../../support/stint'

const PATH = '/notifications/push'
const env = { STINT_ALLOW_PRIVATE_ADDRESSES: 'on' }

async function startSubscribed() {
  const { stint, user } = await startWithUser({ language: 'fr' }, { env })
  const service = await startPushService()
  const browser = service.browser()
  expect((await user.put(PATH, browser.subscription)).status).toBe(200)
  async function push(machine, to = user) {
    await notifyOfMachine(stint, to, machine)
    await runNotificationJobs(stint)
  }
  return { stint, user, service, browser, push }
}

test('a push is encrypted for the browser and signed with the key that it subscribed with', async () => {
  const { stint, user, service, browser, push } = await startSubscribed()
  const { publicKey } = (await user.get(PATH)).body.data
  await push('开发机')
  expect(browser.received()).toEqual([
    {
      id: expect.any(String),
      language: 'fr',
      title: 'Nouvelle machine connectée',
      message: 'Premier signal reçu depuis 开发机',
      link: '/app/profile',
    },
  ])

  const [{ headers, body }] = service.requests
  expect(headers).toMatchObject({
    'content-encoding': 'aes128gcm',
    'content-length': `${body.length}`,
    ttl: '259200',
  })
  const [, token, sentKey] = /^vapid t=(\S+), k=(\S+)$/.exec(headers.authorization)
  expect(sentKey).toBe(publicKey)
  const key = await subtle.importKey(
    'raw',
    Buffer.from(publicKey, 'base64url'),
    { name: 'ECDSA', namedCurve: 'P-256' },
    false,
    ['verify'],
  )
  const { payload } = await jwtVerify(token, key, { currentDate: new Date(stint.clock.now()) })
  expect(payload).toMatchObject({ aud: service.url, sub: 'mailto:stint@example.com' })
})

test('a token serves many pushes, and is renewed long before it ends', async () => {
  const { stint, service, push } = await startSubscribed()
  for (const minutes of [0, 60, 60]) {
    stint.clock.advance(minutes * MINUTE_MS)
    await push(`laptop-${service.requests.length}`)
  }
  const [first, second, third] = service.requests.map(({ headers }) => headers.authorization)
  expect([second === first, third === first]).toEqual([true, false])
})

test("the log has the start of a push service's reason for a refusal", async () => {
  const { stint, service, push } = await startSubscribed()
  Object.assign(service, { status: 403, body: `{"reason":"BadJwtToken"}\n${'x'.repeat(100_000)}` })
  await push('laptop')
  const { message } = JSON.parse(stint.logs.find(line => line.includes('by push'))).err
  expect(message).toContain(`127.0.0.1:${service.port} answered 403 {"reason":"BadJwtToken"} xx`)
  expect(message.length).toBeLessThan(400)
})

test('two servers send each push once, and a flood stops at ten a day', async () => {
  const { stint, user, browser, push } = await startSubscribed()
  const second = await startStint({ env, storage: stint.storage })
  for (let index = 0; index < 12; index++) await notifyOfMachine(stint, user, `container-${index}`)
  await Promise.all([stint, second].map(runNotificationJobs))
  const ids = browser.received().map(({ id }) => id)
  expect([ids.length, new Set(ids).size]).toEqual([10, 10])
  expect((await user.get('/notifications')).body.unread).toBe(12)

  stint.clock.advance(DAY_MS)
  await push('next-day')
  expect(browser.received()).toHaveLength(11)
})

test('a failure is tried again after growing waits, eight times in all', async () => {
  const { stint, service, push } = await startSubscribed()
  service.status = 503
  await push('laptop')
  const triesAfter = async ms => {
    stint.clock.advance(ms)
    await runNotificationJobs(stint)
    return service.requests.length
  }
  expect([await triesAfter(MINUTE_MS - 1), await triesAfter(1), await triesAfter(MINUTE_MS)]).toEqual([
    1, 2, 2,
  ])
  for (let days = 0; days < 7; days++) await triesAfter(DAY_MS)
  expect([service.requests.length, await outboxOf(stint)]).toEqual([8, []])
  expect(stint.logs.join()).toContain('Gave up sending a notification by push')
})

test('the toggle holds, even for a push that was already waiting', async () => {
  const { stint, user, browser, push } = await startSubscribed()
  await notifyOfMachine(stint, user, 'waiting')
  await user.put('/user/settings', { notifications: { push: false } })
  await push('later')
  expect([browser.received(), await outboxOf(stint)]).toEqual([[], []])
})

test('an endpoint that is gone is dropped', async () => {
  const { user, service, browser, push } = await startSubscribed()
  for (const status of [404, 410]) {
    service.status = status
    await user.put(PATH, browser.subscription)
    await push(`first-${status}`)
    await push(`second-${status}`)
  }
  expect(browser.received().map(({ message }) => message.split(' ').at(-1))).toEqual([
    'first-404',
    'first-410',
  ])
})

test('signing out or stopping ends the pushes to that browser alone', async () => {
  const { stint, user, service, browser, push } = await startSubscribed()
  const { token } = (await stint.post('/user/signin', { identifier: user.username, password: PASSWORD })).body
  const [onPhone, phone] = [await stint.asUser(token), service.browser()]
  await onPhone.put(PATH, phone.subscription)

  await notifyOfMachine(stint, user, 'waiting')
  await user.post('/user/signout')
  await (await stint.signUp()).delete(PATH)
  await push('later')
  await onPhone.delete(PATH)
  await push('last')
  expect([browser.received().length, phone.received().length]).toEqual([0, 2])
})

test('a browser follows its newest user, but knowing its address is not enough to take it', async () => {
  const { stint, service, browser, push } = await startSubscribed()
  const other = await stint.signUp()
  await other.put(PATH, { ...browser.subscription, keys: service.browser().subscription.keys })
  await push('kept')
  await other.put(PATH, browser.subscription)
  await push('ended')
  await push('new', other)
  expect(browser.received().map(({ message }) => message.split(' ').at(-1))).toEqual(['kept', 'new'])
})

test('an account has up to 20 browsers, and each can still renew', async () => {
  const { stint, user, service, browser } = await startSubscribed()
  const statuses = []
  while (statuses.length < 20) {
    const { token } = await signIn(stint.services, await readUser(stint.db, user.id))
    const answer = await stint.put(PATH, service.browser().subscription, { authorization: `Bearer ${token}` })
    statuses.push(answer.status)
  }
  expect(statuses).toEqual([...Array(19).fill(200), 409])
  expect((await user.put(PATH, browser.subscription)).status).toBe(200)
})

test('by default a private endpoint is refused, when offered and when sending', async () => {
  const { stint, user, service, browser } = await startSubscribed()
  const strict = await startStint({ storage: stint.storage })
  const caller = await strict.asUser(user.token)
  const refusal = async change =>
    (await caller.put(PATH, { ...browser.subscription, ...change })).body.message
  expect(await refusal({})).toBe('Endpoint must not lead to a private address')
  expect(await refusal({ endpoint: service.url.replace('https', 'http') })).toBe(
    'Endpoint must be an https address',
  )
  const keys = { ...browser.subscription.keys, p256dh: 'B'.repeat(87) }
  expect((await user.put(PATH, { ...browser.subscription, keys })).body.field).toBe('keys.p256dh')

  await notifyOfMachine(strict, user, 'laptop')
  await runNotificationJobs(strict)
  expect([service.connections, await outboxOf(strict)]).toEqual([0, []])
  expect(strict.logs.join()).toContain('Dropped a push subscription')
})
