import fc from 'fast-check'
import { expect, test } from 'vitest'
import { at, beat, beats, MINUTE, minutes } from '../../support/heartbeats'
import { startStint, startWithUser } from '../../support/stint'

const list = async user => (await user.get('/projects')).body.data
const named = async (user, name) => (await list(user)).find(project => project.name === name)
const sum = numbers => numbers.reduce((total, number) => total + number, 0)

test('lists projects by last activity, with totals of all time and the last 30 days', async () => {
  const { user } = await startWithUser()
  await user.send([
    beat('2025-06-01T09:00:00Z', 'Shop', { line_additions: 7 }),
    beat('2025-06-01T09:10:00Z'),
    beat('2026-02-10T23:58:00Z'),
    beat('2026-02-11T00:03:00Z'),
    beat('10:00'),
    beat('10:01', 'blog', { line_deletions: 2 }),
    beat('10:10'),
    beat('10:11'),
    beat('12:00', 'notes'),
    // The live session is not counted yet.
    beat('17:55', 'blog'),
    beat('17:59', 'blog'),
  ])
  const { data, ...paging } = (await user.get('/projects')).body
  expect(paging).toMatchObject({ total: 3, page: 1, range: { start: '2026-02-11', end: '2026-03-12' } })
  expect(data.map(({ name, stats }) => [name, stats.totalDuration / MINUTE, stats.sessions])).toEqual([
    ['blog', 13, 1],
    ['notes', 0, 0],
    ['Shop', 17, 3],
  ])
  expect(data[2]).toEqual({
    id: expect.stringMatching(/^[\da-f-]{36}$/),
    name: 'Shop',
    customer: null,
    labels: [],
    isPublic: false,
    color: '#7d67f8',
    isColorChosen: false,
    version: 1,
    createdAt: '2025-06-01T09:00:00.000Z',
    stats: {
      agentDuration: 0,
      totalDuration: 17 * MINUTE,
      sessions: 3,
      totalLinesChanged: 7,
      lastActivity: '2026-03-12T10:11:00.000Z',
    },
    recentDays: [3 * MINUTE, ...Array(28).fill(0), 2 * MINUTE],
  })
})

test('agrees with the stats call for any uploads, zone and timeout', async () => {
  const stint = await startStint()
  const heartbeat = fc
    .tuple(
      fc.constantFrom('2025-12-31T23:30:00Z', '2026-02-10T18:00:00Z', '17:00'),
      fc.integer({ min: 0, max: 59 }),
      fc.constantFrom('shop', 'SHOP', 'blog', '__proto__', '<<LAST_PROJECT>>', null),
      fc.nat(3),
    )
    .map(([from, minute, project, lines]) => ({
      ...beat(from, project, { entity: `src/${lines}.ts`, line_additions: lines }),
      time: at(from) + minute * 60,
    }))
  const uploads = fc.array(fc.array(heartbeat, { minLength: 4, maxLength: 15 }), {
    minLength: 1,
    maxLength: 3,
  })
  const rules = fc.record({
    timezone: fc.constantFrom('UTC', 'Asia/Kolkata'),
    idleTimeoutMinutes: fc.constantFrom(5, 15),
  })

  const agrees = fc.asyncProperty(uploads, rules, async (batches, settings) => {
    const user = await stint.signUp()
    for (const batch of batches) await user.send(batch)
    await user.put('/user/settings', settings)
    const projects = await list(user)
    expect(sum(projects.map(({ stats }) => stats.totalDuration))).toBe(
      (await user.stats()).summary.totalDuration,
    )
    for (const project of projects) {
      const { summary } = await user.stats({ period: 'all', project: project.name })
      const { totalDuration, totalLinesChanged, totalSessions: sessions } = summary
      expect(project.stats).toMatchObject({ totalDuration, totalLinesChanged, sessions })
      expect((await user.get(`/projects/${project.id}`)).body.data).toEqual(project)

      const { files, ...recent } = (await user.get(`/projects/${project.id}/stats`)).body.data
      const codingStats = recent.codingStats.map(({ ticket, ...session }) => session)
      expect({ ...recent, codingStats }).toEqual(await user.stats({ project: project.name }))
      expect(project.recentDays).toEqual(recent.daily.map(day => day.duration))
      expect(sum(files.map(file => file.duration))).toBe(recent.summary.totalDuration)
    }
  })
  await fc.assert(agrees, { seed: 21, numRuns: 6 })
})

test('follows placeholders that a late upload moves to another project', async () => {
  const { user } = await startWithUser()
  await user.send([beat('10:10', '<<LAST_PROJECT>>')])
  const [unknown] = await list(user)
  expect(unknown.name).toBe('Unknown')

  await user.send([beat('10:00', 'shop')])
  await user.send([beat('10:05', 'blog')])
  expect((await list(user)).map(({ name, stats }) => [name, stats.lastActivity])).toEqual([
    ['blog', '2026-03-12T10:10:00.000Z'],
    ['shop', '2026-03-12T10:00:00.000Z'],
  ])
  expect((await user.get(`/projects/${unknown.id}`)).status).toBe(404)
})

test('pages the list, and names what is wrong with a page', async () => {
  const { user } = await startWithUser()
  await user.send(['a', 'b', 'c'].map((name, minute) => beat(`10:0${minute}`, name)))
  expect((await user.get('/projects?limit=2&page=2')).body).toMatchObject({
    data: [{ name: 'a', stats: { totalDuration: MINUTE } }],
    page: 2,
    limit: 2,
    total: 3,
  })
  expect((await user.get('/projects?page=9')).body.data).toEqual([])
  expect((await user.get('/projects?limit=501')).body.message).toBe('Limit must be at most 500')
  expect((await user.get('/projects?page=x')).body.message).toBe('Page must be a number')
})

test('lists a file once over its branches and machines, under its main language', async () => {
  const { user } = await startWithUser()
  await user.send([
    beat('10:00', 'shop', { branch: 'main', language: 'C', line_additions: 1 }),
    beat('10:03', 'shop', { branch: 'fix', entity: 'C:\\w\\shop\\src\\a.ts', line_additions: 2 }),
    beat('10:05', 'shop', { branch: 'main' }),
    beat('10:07', 'shop', { entity: 'example.com', type: 'domain', language: null }),
    beat('10:08', 'blog'),
    beat('10:12', 'blog'),
  ])
  const path = `/projects/${(await named(user, 'shop')).id}/stats`
  expect((await user.get(`${path}?project=blog`)).body.data.files).toEqual([
    { path: 'src/a.ts', language: 'TypeScript', duration: 7 * MINUTE, linesChanged: 3 },
    { path: 'example.com', language: 'Other', duration: MINUTE, linesChanged: 0 },
  ])
  expect((await user.get(`${path}?start=2026-03-01&end=2026-03-11`)).body.data.files).toEqual([])
})

test('changes only the fields that are sent, and keeps them through later uploads', async () => {
  const { user } = await startWithUser()
  await user.send([beat('10:00')])
  const path = `/projects/${(await named(user, 'shop')).id}`
  expect((await user.put(path, { description: ' Sells 本\n' })).body.data.description).toBe('Sells 本')
  await user.put(path, { isPublic: true })
  await user.send([beat('09:00', 'Shop')])

  expect((await user.put(path, { description: 'x'.repeat(501), isPublic: false })).body.message).toBe(
    'Description must be at most 500 characters',
  )
  for (const body of [{ description: 'a\0' }, { isPublic: 'no' }, undefined])
    expect((await user.put(path, body)).status).toBe(400)
  expect((await user.put(path, {})).body.data).toMatchObject({
    name: 'Shop',
    description: 'Sells 本',
    isPublic: true,
  })
  expect((await user.put(path, { description: ' ' })).body.data).not.toHaveProperty('description')
})

test('deleting a project erases its names and leaves the others as they were', async () => {
  const { stint, user } = await startWithUser()
  await user.send([beat('10:00'), ...beats('10:01', 2, 480, 'secret-client'), beat('10:10'), beat('10:11')])
  const { id } = await named(user, 'secret-client')
  await user.put(`/projects/${id}`, { description: 'confidential' })

  expect((await user.delete(`/projects/${id}`)).body).toEqual({ success: true })
  expect(await list(user)).toMatchObject([{ name: 'shop', stats: { totalDuration: 2 * MINUTE } }])
  expect(minutes((await user.stats()).projectStats)).toEqual({ shop: 2 })
  expect(await stint.dump()).not.toMatch(/secret-client|confidential/)
  expect((await user.delete(`/projects/${id}`)).body).toMatchObject({ message: 'Project not found' })
})

test('one user can neither read nor change the project of another', async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  await user.send(beats('10:00', 2, 60))
  await other.send(beats('11:00', 2, 300))
  const before = await list(user)
  const path = `/projects/${before[0].id}`

  const answers = [
    await other.get(path),
    await other.get(`${path}/stats`),
    await other.put(path, { description: 'mine', isPublic: true }),
    await other.delete(path),
  ]
  expect(answers.map(answer => answer.status)).toEqual([404, 404, 404, 404])
  expect(await list(other)).toMatchObject([{ isPublic: false, stats: { totalDuration: 5 * MINUTE } }])
  await other.delete(`/projects/${(await named(other, 'shop')).id}`)
  expect(await list(user)).toEqual(before)
})
