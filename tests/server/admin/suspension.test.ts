import { expect, inject, test } from 'vitest'
import { succeeds } from '../../support/command'
import { beat, beats, MINUTE } from '../../support/heartbeats'
import { notifyOfMachine, outboxOf } from '../../support/notifications'
import { PASSWORD, startStint } from '../../support/stint'
import { until } from '../../support/until'
import { data, refusalOf, startWithAdmin } from './support'

const upload = user => user.plugin.post('/users/current/heartbeats.bulk', [beat('17:58'), beat('17:59')])
const PUBLIC_PATHS = [
  '/profiles/ada',
  '/badges/ada/time.svg',
  '/badges/ada/shields.json',
  '/users/ada/stats/all_time',
]

test('a suspension ends every way in and keeps the hours, and resuming lets the queue in', async () => {
  const { stint, root, ada, signIn } = await startWithAdmin({ env: { STINT_SIGNUP: 'invite' } })
  await ada.send(beats('10:00', 3, 300))
  const team = `/teams/${(await data(ada.post('/teams', { name: 'Crew' }))).id}`
  const { token: teamToken } = await data(ada.post(`${team}/links`))
  await data(root.post('/teams/join', { token: teamToken }))
  const bob = await stint.signUp({
    username: 'bob',
    invite: (await data(root.post('/user/invitations'))).token,
  })
  await data(ada.post(`${team}/invitations`, { username: 'bob' }))
  const { token: invite } = await data(ada.post('/user/invitations'))
  const exportLink = new URL((await data(ada.post('/user/export/link'))).url)
  const resetLink = new URL((await data(root.post('/admin/users/ada/reset-link'))).url)
  const teamStats = () => data(root.get(`${team}/stats?period=7days`))
  const before = await teamStats()
  expect(JSON.stringify(before)).toContain(`:${10 * MINUTE}`)
  const publicStatuses = () => Promise.all(PUBLIC_PATHS.map(async path => (await stint.get(path)).status))
  const ranked = async () => (await data(stint.get('/leaderboard?range=global'))).length
  expect([await publicStatuses(), await ranked()]).toEqual([[200, 200, 200, 200], 1])
  // Only on PostgreSQL can two servers share their data.
  const other = inject('postgresUrl') ? await startStint({ storage: stint.storage }) : stint
  const elsewhere = await other.asUser((await signIn('ada')).body.token)
  const sockets = [await ada.connect(), await elsewhere.connect()]

  expect(await data(root.post('/admin/users/ada/suspend'))).toMatchObject({ status: 'suspended' })
  await until('the sockets close', () => sockets.every(({ socket }) => socket.disconnected))
  for (const user of [ada, elsewhere]) {
    expect((await user.get('/user/profile')).status).toBe(401)
    expect(await refusalOf(upload(user))).toBe('403 account_suspended')
    expect(await refusalOf(user.plugin.get('/users/current/statusbar/today'))).toBe('403 account_suspended')
  }
  expect(await refusalOf(signIn('ada'))).toBe('403 account_suspended')
  expect(await refusalOf(signIn('ada', 'a wrong one'))).toBe('401 wrong_credentials')
  expect([await publicStatuses(), await ranked()]).toEqual([[404, 404, 404, 404], 0])
  expect(await teamStats()).toEqual(before)

  await data(root.post('/admin/users/ada/resume'))
  expect((await upload(ada)).status).toBe(202)
  expect([await publicStatuses(), await ranked()]).toEqual([[200, 200, 200, 200], 1])
  expect((await signIn('ada')).status).toBe(200)
  // What ended stays ended.
  expect((await ada.get('/user/profile')).status).toBe(401)
  expect(await refusalOf(stint.get(`/user/export/download${exportLink.search}`))).toBe('400 link_invalid')
  const reset = {
    ...Object.fromEntries(new URLSearchParams(resetLink.hash.slice(1))),
    newPassword: 'brand new',
  }
  expect((await stint.post('/user/reset-password', reset)).status).toBe(400)
  const guest = { username: 'guest', email: 'guest@example.com', password: PASSWORD, invite }
  expect(await refusalOf(stint.post('/user/signup', guest))).toBe('403 invitation_invalid')
  expect(await refusalOf(bob.post('/teams/join', { token: teamToken }))).toBe('404 not_found')
  expect((await data(bob.get('/teams'))).invitations).toEqual([])
})

test("an administrator hands a suspended owner's team to an active member", async () => {
  const { stint, root, ada, audit } = await startWithAdmin({ env: { STINT_PLANS: 'off' } })
  const { id } = await data(ada.post('/teams', { name: 'Crew' }))
  const team = `/teams/${id}`
  const { token } = await data(ada.post(`${team}/links`))
  const users = []
  for (const username of ['bob', 'cyd', 'dan']) {
    users.push(await stint.signUp({ username }))
    await data(users.at(-1).post('/teams/join', { token }))
  }
  const [bob, cyd, dan] = users
  const handTo = username => root.put(`/admin/users/ada${team}/owner`, { username })
  const marksFor = async user => (await data(user.get(team))).members.map(member => member.isSuspended)

  expect((await data(root.post('/admin/users/bob/suspend'))).waitingTeams).toEqual([])
  expect(await refusalOf(ada.put(`${team}/owner`, { member: String(bob.id) }))).toBe('409 conflict')
  expect(await refusalOf(handTo('dan'))).toBe('409 conflict')
  expect(await succeeds(stint.storage, ['user', 'suspend', 'ada'])).toContain('ada owns the team "Crew"')
  expect((await data(root.get('/admin/users')))[0].waitingTeams).toEqual([
    { id, name: 'Crew', members: ['cyd', 'dan'] },
  ])
  expect(await marksFor(dan)).toEqual([true, null, null, null])
  expect(await refusalOf(dan.get(`${team}/invoices`))).toBe('403 not_owner')
  expect(await refusalOf(handTo('bob'))).toBe('409 conflict')
  for (const outsider of ['root', 'nobody']) expect(await refusalOf(handTo(outsider))).toBe('404 not_found')

  expect((await data(handTo('dan'))).waitingTeams).toEqual([])
  expect(await refusalOf(handTo('cyd'))).toBe('404 not_found')
  expect(await marksFor(dan)).toEqual([true, true, false, false])
  expect((await dan.get(`${team}/invoices`)).status).toBe(200)
  expect(await data(dan.get('/notifications'))).toMatchObject([{ kind: 'teamHandedOver' }])
  expect(await audit('category=accounts&limit=2')).toMatchObject([
    { action: 'team_received', actor: { username: 'root' }, user: { username: 'dan' }, details: { id } },
    { action: 'team_handed_over', actor: { username: 'root' }, user: { username: 'ada' }, details: { id } },
  ])

  // A deletion passes over the older members, who are suspended.
  await data(root.delete('/admin/users/dan'))
  expect((await data(cyd.get(team))).owner).toBe('cyd')
})

test('the command line suspends and resumes beside a running server, which mails the user nothing meanwhile', async () => {
  const { stint, root, ada, audit } = await startWithAdmin()
  const run = (...args) => succeeds(stint.storage, ['user', ...args])
  const { socket } = await ada.connect()
  stint.startJobs()
  expect([await run('suspend', 'ada'), await run('suspend', 'ada')]).toEqual([
    expect.stringContaining('Suspended ada'),
    'ada was already suspended.\n',
  ])
  await until('the socket closes', () => socket.disconnected)
  expect(await refusalOf(upload(ada))).toBe('403 account_suspended')
  expect(await run('list')).toMatch(/ada .* user +suspended$/m)

  const mailing = { services: { ...stint.services, mailer: {} } }
  await notifyOfMachine(mailing, ada, 'laptop')
  expect(await outboxOf(stint)).toEqual([])
  expect(await refusalOf(root.post('/admin/users/ada/reset-link'))).toBe('409 conflict')

  await run('resume', 'ada')
  expect((await upload(ada)).status).toBe(202)
  expect(await audit('user=ada&category=accounts&limit=2')).toMatchObject([
    { action: 'account_resumed', source: 'command', actor: null, user: { username: 'ada' } },
    { action: 'account_suspended', source: 'command' },
  ])
})
