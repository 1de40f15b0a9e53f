import { load } from 'cheerio'
import { expect, inject, test } from 'vitest'
import { signIn } from '../../server/core/accounts/start-sign-in'
import { createUser } from '../../server/core/accounts/users'
import { readConfig } from '../../server/platform/config'
import { mailOrigin } from '../../server/platform/mail/origin'
import { MINUTE_MS } from '../../src/shared/time'
import { beat, beats } from '../support/heartbeats'
import { mailsTo, nextMail } from '../support/mailpit'
import { notifyOfMachine, outboxOf, runNotificationJobs } from '../support/notifications'
import { freePort } from '../support/services'
import { PASSWORD, startStint } from '../support/stint'

const mailpit = inject('mailpit')
const ORIGIN = 'https://stint.example.com'
const env = { SMTP_URL: mailpit.smtpUrl, STINT_PUBLIC_URL: ORIGIN }
const MARKUP = '<img src=x onerror=alert(1)> & "co"'

/** Without the code that a server with mail asks of a sign-up. */
async function addUser(stint, username, details = {}) {
  const account = {
    username,
    email: `${username}@example.com`,
    // An empty hash means no password, and such an account gets no reset code.
    passwordHash: 'unused',
    timezone: 'UTC',
    language: 'en',
  }
  const row = await createUser(stint.db, { ...account, ...details }, 'FREE', stint.clock.now())
  return stint.asUser((await signIn(stint.services, row)).token)
}

async function startWithReader(username, details = {}, environment = env) {
  const stint = await startStint({ env: environment })
  const user = await addUser(stint, username, details)
  const mails = async (server = stint) => {
    await runNotificationJobs(server)
    return mailsTo(mailpit, user.email)
  }
  return { stint, user, mails }
}

const togglesOf = async user => (await user.get('/user/settings')).body.data.notifications
const linksOf = mail =>
  load(mail.HTML)('a')
    .toArray()
    .map(link => link.attribs.href)
const textOf = mail => mail.Text.replaceAll('\r', '').replace(/[\u00a0\u2009\u202f]/g, ' ')

test("a machine's name stays text, and links ignore the request's host", async () => {
  const { user, mails } = await startWithReader('new-machine')
  await user.send([beat('10:00')], { 'x-machine-name': MARKUP, host: 'other.example' })
  const [mail, ...more] = await mails()
  expect([mail.Subject, more]).toEqual(['New machine connected', []])
  const page = load(mail.HTML)
  expect([page('img').length, page('body').text()]).toEqual([0, expect.stringContaining(MARKUP)])
  expect(linksOf(mail).map(link => link.split('?')[0])).toEqual(
    ['profile', 'unsubscribe', 'settings'].map(screen => `${ORIGIN}/app/${screen}`),
  )
})

test.each([
  [{}, 'http://127.0.0.1:4321'],
  [{ HOST: '::1', PORT: '80' }, 'http://[::1]:80'],
  [{ HOST: '0.0.0.0' }, 'http://localhost:4321'],
])('with no public address and %o, links lead to %s', (environment, origin) => {
  expect(mailOrigin(readConfig(environment))).toBe(origin)
})

test("a weekly report has the week's figures in its reader's zone and language, once", async () => {
  const { stint, user, mails } = await startWithReader('weekly', {
    timezone: 'Europe/Berlin',
    language: 'de',
  })
  await user.put('/user/settings', { notifications: { weekly: true } })
  stint.clock.set('2026-03-16T07:00:00Z')
  await user.send([
    ...beats('2026-03-03T10:00:00Z', 6, 600),
    ...beats('2026-03-10T10:00:00Z', 8, 600, MARKUP),
    // Berlin's week ends five minutes into these ten.
    ...beats('2026-03-15T22:55:00Z', 2, 600, '2048', { language: 'Go' }),
  ])
  await mails()
  const restarted = await startStint({ env, storage: stint.storage, now: '2026-03-16T09:00:00Z' })
  const [mail, ...more] = (await mails(restarted)).filter(({ Subject }) => Subject.includes('Wochenbericht'))
  expect(more).toEqual([])
  expect(mail.Subject).toMatch(/^Dein Wochenbericht: 9\.\s?–\s?15\. März 2026$/)
  for (const part of [
    'Du hast 1 h 15 min programmiert. Das sind 50 % mehr als in den 7 Tagen davor.',
    'Aktive Tage: 2 / 7\nPro aktivem Tag: 37 min\nSitzungen: 2',
    `Projekte\n- ${MARKUP}: 1 h 10 min\n- 2048: 5 min`,
    'Sprachen\n- TypeScript: 1 h 10 min\n- Go: 5 min',
  ])
    expect(textOf(mail)).toContain(part)
  expect(load(mail.HTML)('img').length).toBe(0)
  expect(linksOf(mail)[0]).toBe(`${ORIGIN}/app/reports?start=2026-03-09&end=2026-03-15`)
})

test('a monthly report sums its smaller projects, and one click stops the next', async () => {
  const { stint, user, mails } = await startWithReader('monthly')
  const bystander = await addUser(stint, 'bystander')
  for (let day = 1; day <= 7; day++)
    await user.send(beats(`2026-03-0${day}T10:00:00Z`, day + 1, 60, `p${day}`))
  stint.clock.set('2026-04-01T08:00:00Z')
  const mail = (await mails()).find(({ Subject }) => Subject === 'Your monthly report: March 2026')
  expect(textOf(mail)).toContain('- p3: 3m\n- p2: 2m\n- 1 other: 1m')
  expect(mail.Headers['List-Unsubscribe-Post']).toEqual(['List-Unsubscribe=One-Click'])
  const oneClick = new URL(/^<(\S+)>$/.exec(mail.Headers['List-Unsubscribe'][0])[1])
  const [path, { search }] = [oneClick.pathname.replace('/api/v1', ''), oneClick]

  expect(ORIGIN + (await stint.get(path + search)).headers.location).toBe(linksOf(mail)[1])
  expect((await stint.get(`${path}/status${search}`)).body.data).toEqual({
    topic: 'monthly',
    isSubscribed: true,
  })
  for (const altered of [
    search.replace('monthly', 'email'),
    search.replace(/=\d+/, `=${bystander.id}`),
    '?token=é',
  ]) {
    expect((await stint.post(path + altered)).body.code).toBe('link_invalid')
  }
  expect((await togglesOf(user)).monthly).toBe(true)

  for (const type of ['application/x-www-form-urlencoded', 'multipart/form-data; boundary=x']) {
    expect(
      (await stint.post(path + search, 'List-Unsubscribe=One-Click', { 'content-type': type })).status,
    ).toBe(200)
  }
  expect(await togglesOf(user)).toEqual({ email: true, push: true, weekly: false, monthly: false })
  expect((await togglesOf(bystander)).monthly).toBe(true)
})

test('with email off, a report is in the bell only, and waiting mail stays unsent', async () => {
  const { stint, user, mails } = await startWithReader('no-mail')
  await user.send(beats('10:00', 2, 60))
  await user.put('/user/settings', { notifications: { email: false } })
  stint.clock.set('2026-04-01T08:00:00Z')
  expect([await mails(), await outboxOf(stint)]).toEqual([[], []])
  expect((await user.get('/notifications')).body.data[0].kind).toBe('report')
})

test('mail outlasts a dead mail server and a restart, and two servers send it once', async () => {
  const dead = { ...env, SMTP_URL: `smtp://127.0.0.1:${await freePort()}` }
  const { stint, user, mails } = await startWithReader('retried', {}, dead)
  await notifyOfMachine(stint, user, 'laptop')
  expect(await mails()).toEqual([])
  const [{ id }] = await outboxOf(stint)

  const options = { env, storage: stint.storage, now: new Date(stint.clock.now() + MINUTE_MS).toISOString() }
  const servers = [await startStint(options), await startStint(options)]
  await Promise.all(servers.map(runNotificationJobs))
  expect((await mails()).map(mail => mail.MessageID)).toEqual([`${id}@stint.example.com`])
})

test('codes come in the language of the sign-up, then of the account', async () => {
  const { stint, user } = await startWithReader(
    'code-es',
    { language: 'es' },
    { ...env, STINT_SIGNUP: 'open' },
  )
  await stint.post('/user/send-reset-otp', { email: user.email })
  const form = { username: 'code-fr', email: 'code-fr@example.com', password: PASSWORD, language: 'fr' }
  await stint.post('/user/send-signup-otp', form)
  expect((await nextMail(mailpit, user.email)).Subject).toBe('Restablece tu contraseña de Stint')
  expect((await nextMail(mailpit, form.email)).Text).toContain('pour créer le compte code-fr')
})
