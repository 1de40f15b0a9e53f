import { expect, test } from 'vitest'
import { beat, beats, MINUTE } from '../../support/heartbeats'
import { markPublic, projectPath, tenMinutesOn } from '../../support/profiles'
import { startStint, startWithUser } from '../../support/stint'

const profileOf = async (stint, { username }) => (await stint.get(`/profiles/${username}`)).body.data

test('shows totals, languages and public projects, and no other name', async () => {
  const { stint, user } = await startWithUser({ username: 'Ada' })
  const hidden = { entity: '/w/shop/hidden-folder/hidden-file.ts', branch: 'hidden-branch' }
  await user.send(
    [
      beat('10:00', 'shop', hidden),
      beat('10:10', 'shop', { language: 'css' }),
      beat('10:12', 'hidden-client', { language: 'Go' }),
      beat('10:17', 'hidden-client', { language: null }),
      beat('10:18', 'hidden-client'),
    ],
    { 'x-machine-name': 'hidden-machine' },
  )
  await markPublic(user, 'shop', 'A web shop')

  const { status, body, headers } = await stint.get('/profiles/aDA')
  expect([status, headers['cache-control']]).toEqual([200, 'no-cache, no-store'])
  expect(body.data).toMatchObject({ username: 'Ada', streak: 1, stats: { totalDuration: 18 * MINUTE } })
  expect(body.data.stats.languages).toEqual([
    { name: 'TypeScript', duration: 10 * MINUTE },
    { name: 'Go', duration: 5 * MINUTE },
    { name: 'CSS', duration: 2 * MINUTE },
    { name: 'Other', duration: MINUTE },
  ])
  expect(body.data.projects).toEqual([
    { name: 'shop', description: 'A web shop', duration: 12 * MINUTE, languages: ['TypeScript', 'CSS'] },
  ])
  expect(body.data.stats.daily).toEqual((await user.stats({ period: 'yearly' })).daily)
  expect(JSON.stringify(body)).not.toMatch(/hidden|example\.com|progress/)
})

test('answers alike for a private profile, an unknown name, an email and nonsense', async () => {
  const { stint, user } = await startWithUser()
  const visitor = await stint.signUp()
  await user.put('/user/settings', { privacy: { profileVisibility: 'private' } })
  for (const name of [user.username, 'nobody', visitor.email, 'a%00b']) {
    for (const caller of [stint, visitor]) {
      expect(await caller.get(`/profiles/${name}`), name).toMatchObject({
        status: 404,
        headers: { 'cache-control': 'no-cache, no-store' },
        body: { success: false, code: 'not_found', message: 'Profile not found' },
      })
    }
  }
})

test('each switch holds on the next request, on every server', async () => {
  const { stint, user } = await startWithUser()
  const other = await startStint({ storage: stint.storage })
  await user.send([beat('10:00', 'zoo'), beat('10:10', 'app'), beat('10:11', 'app')])
  for (const name of ['zoo', 'app']) await markPublic(user, name)
  expect((await profileOf(other, user)).projects.map(project => project.name)).toEqual(['zoo', 'app'])

  await user.put('/user/settings', { privacy: { showEmail: true, showStats: false } })
  expect(await profileOf(other, user)).toEqual({
    username: user.username,
    profilePicture: '',
    createdAt: user.createdAt,
    email: user.email,
    projects: [
      { name: 'app', description: '' },
      { name: 'zoo', description: '' },
    ],
  })

  await user.put('/user/settings', { privacy: { showEmail: false, showStats: true } })
  for (const name of ['zoo', 'app']) await user.put(await projectPath(user, name), { isPublic: false })
  await user.send([beat('10:15', 'app')])
  const shown = await profileOf(other, user)
  expect(shown).toMatchObject({ projects: [], stats: { totalDuration: 15 * MINUTE } })
  expect(shown).not.toHaveProperty('email')
})

test('the owner reads their own profile while it is private', async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  await user.send(tenMinutesOn('2026-03-12'))
  const privacy = { profileVisibility: 'private', showEmail: false, showStats: false }
  await user.put('/user/settings', { privacy })
  const { data } = (await user.get('/user/profile/overview')).body
  expect(data).toMatchObject({ privacy, streak: 1, stats: { totalDuration: 10 * MINUTE } })
  expect(data.progress).toContainEqual({ id: 'firstHour', value: 10 * MINUTE, target: 60 * MINUTE })
  expect((await other.get('/user/profile/overview')).body.data.stats.totalDuration).toBe(0)
})

test('a streak ends today or yesterday, and needs time on each day', async () => {
  const { stint, user } = await startWithUser()
  const days = ['01', '02', '03', '04', '09', '10', '11'].map(day => `2026-03-${day}`)
  await user.send([...days.flatMap(tenMinutesOn), beat('2026-03-08T10:00Z', 'shop', { line_additions: 3 })])
  expect(await profileOf(stint, user)).toMatchObject({
    streak: 3,
    stats: { longestStreak: 4, activeDays: 7 },
  })
  await user.send(tenMinutesOn('2026-03-12'))
  expect((await profileOf(stint, user)).streak).toBe(4)
  stint.clock.set('2026-03-13T23:59:59Z')
  expect((await profileOf(stint, user)).streak).toBe(4)
  stint.clock.set('2026-03-14T00:00:00Z')
  expect((await profileOf(stint, user)).streak).toBe(0)
})

test("a streak follows the owner's zone", async () => {
  const { stint, user } = await startWithUser()
  await user.send([...beats('2026-03-11T02:00Z', 2, 600), ...beats('2026-03-11T20:00Z', 2, 600)])
  expect((await profileOf(stint, user)).streak).toBe(1)
  await user.put('/user/settings', { timezone: 'America/New_York' })
  expect((await profileOf(stint, user)).streak).toBe(2)
})

test('a history of many languages sums to the total', async () => {
  const { stint, user } = await startWithUser()
  const items = beats('2026-02-01T00:00Z', 4500, 600).map((item, index) => ({
    ...item,
    entity: `/w/shop/${index % 150}.txt`,
    language: `Dialect ${index % 75}`,
  }))
  while (items.length > 0) await user.send(items.splice(0, 1000))
  const { stats } = await profileOf(stint, user)
  const sum = list => list.reduce((total, { duration }) => total + duration, 0)
  expect([stats.totalDuration, sum(stats.languages), sum(stats.daily)]).toEqual(
    Array(3).fill(44_990 * MINUTE),
  )
  expect(stats.languages).toHaveLength(51)
  expect(stats.longestStreak).toBe(32)
})

test('limits how often one address reads profiles', async () => {
  const stint = await startStint({ env: { STINT_RATE_LIMITS: 'on' } })
  const statuses = []
  for (let calls = 0; calls <= 300; calls++) statuses.push((await stint.get('/profiles/-')).status)
  expect(statuses.indexOf(429)).toBe(300)
})

test.each(['/@ada', '/user/ada', '/profile/ada'])('%s leads to the profile', async url => {
  const { app } = await startStint()
  const { statusCode, headers } = await app.inject(`${url}?as=visitor`)
  expect([statusCode, headers.location]).toEqual([302, '/app/profile/ada?as=visitor'])
})
