import { copyFileSync } from 'node:fs'
import { join } from 'node:path'
import { gunzipSync } from 'node:zlib'
import Sqlite from 'better-sqlite3'
import { expect, test } from 'vitest'
import { applyRetention } from '../../../server/features/retention/strip'
import { createTask } from '../../../server/platform/tasks/task'
import { rebuildTimeline } from '../../../server/time/timeline/rebuild'
import { readTimeline } from '../../../server/time/timeline/timeline'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { command } from '../../support/command'
import { failQueries } from '../../support/faults'
import { at, beats, minutes } from '../../support/heartbeats'
import { startStint } from '../../support/stint'
import { emptyStorage } from '../../support/storage'

const between = (start, end) => ({ start: `2026-03-10T${start}:00Z`, end: `2026-03-10T${end}:00Z` })

/** Several pages of heartbeats, with corrections that make erasing `secret` need both kinds of repair. */
async function fill(user) {
  for (const [from, project] of [
    ['2026-03-09T22:00:00', 'secret'],
    ['2026-03-10T08:00:00', 'shop'],
    ['2026-03-10T12:00:00', 'secret'],
  ])
    await user.send(beats(from, 900, 10, project, { branch: `${project}-branch` }))
  for (const correction of [
    { kind: 'remove', ...between('12:00', '13:00'), project: 'shop' },
    { kind: 'move', ...between('12:10', '12:40'), from: 'secret', project: 'shop' },
    { kind: 'move', ...between('09:00', '09:30'), from: 'shop', project: 'secret' },
    { kind: 'move', ...between('09:10', '09:20'), from: 'secret', project: 'blog' },
  ])
    expect((await user.post('/corrections', correction)).status).toBe(201)
  await user.post('/goals', { kind: 'atLeast', period: 'day', target: 3_600_000, project: 'secret' })
  return user
}

/** All that an account holds, without what differs between two that were given the same. */
async function contentsOf({ app }, user) {
  const headers = { authorization: `Bearer ${user.token}` }
  const file = gunzipSync((await app.inject({ url: '/api/v1/user/export', headers })).rawPayload).toString()
  const lines = file.trim().split('\n').map(JSON.parse)
  const kept = lines.filter(({ kind }) => !['settings', 'apiKey', 'undoneCorrection'].includes(kind))
  const stats = await user.stats()
  return {
    lines: kept.map(({ id, ...line }) => line),
    daily: stats.daily,
    projects: minutes(stats.projectStats),
  }
}

const tasksOf = ({ db }) => db.selectFrom('tasks').selectAll().execute()

/** Lets `pages` pages commit. The next does all its work, and then fails before its commit. */
function crashAfter(stint, pages) {
  return failQueries(stint, sql => sql.startsWith('update "tasks" set "state"') && pages-- <= 0)
}

/** Runs `start` on a server that dies before the first page, then gives each page a server of its own. */
async function interruptAfterEveryPage(first, start, check) {
  let heal = crashAfter(first, 0)
  await start().catch(() => undefined)
  let [stint, pages] = [first, 0]
  for (; (await tasksOf(stint)).length > 0; pages++) {
    heal()
    await stint.app.close()
    stint = await startStint({ storage: first.storage })
    heal = crashAfter(stint, 1)
    await stint.services.tasks.resume().catch(error => expect(error.message).toBe('The disk is full'))
    await check(stint)
  }
  heal()
  return { stint, pages }
}

const eraseSecret = async user => {
  const { id } = (await user.get('/projects')).body.data.find(({ name }) => name === 'secret')
  return user.delete(`/projects/${id}`)
}

test.each([
  ['erasing a project', 10, eraseSecret],
  ['erasing a stretch', 5, user => user.post('/timeline/erase', between('00:10', '14:00'))],
  [
    'a large move',
    2,
    user =>
      user.post('/corrections', {
        kind: 'move',
        start: '2026-03-09T00:00:00Z',
        end: '2026-03-11T00:00:00Z',
        project: 'all',
      }),
  ],
  ['a new zone', 5, user => user.put('/user/settings', { timezone: 'Asia/Tokyo', idleTimeoutMinutes: 5 })],
  ['a repair', 8, (user, { services }) => rebuildTimeline(services, user.id)],
])('%s that is interrupted after every page ends as if it never was', async (_name, fewestPages, act) => {
  const first = await startStint()
  const [user, twin] = [await fill(await first.signUp()), await fill(await first.signUp())]
  await act(twin, first)
  const expected = await contentsOf(first, twin)

  const { stint, pages } = await interruptAfterEveryPage(
    first,
    () => act(user, first),
    async ({ services }) => expect(await verifyTimeline(services, user.id)).toEqual([]),
  )
  expect(pages).toBeGreaterThanOrEqual(fewestPages)
  const resumed = await stint.asUser(user.token)
  expect(await contentsOf(stint, resumed)).toEqual(expected)
  const generations = await stint.db
    .selectFrom('day_totals')
    .select(['user_id', 'generation'])
    .distinct()
    .execute()
  expect(generations).toHaveLength(2)
  if (act === eraseSecret) {
    expect(expected.projects).toEqual({ shop: 150 - 1 / 6, blog: 10 })
    expect(await stint.dump()).not.toContain('"secret"')
  }
})

test('the retention period that is interrupted after every page takes only the old files, and no time', async () => {
  // The period ends within the heartbeats of `shop`.
  const first = await startStint({ env: { STINT_RETENTION_DAYS: '2' }, now: '2026-03-12T09:00:00Z' })
  const user = await fill(await first.signUp())
  const before = await contentsOf(first, user)
  const { stint, pages } = await interruptAfterEveryPage(
    first,
    () => applyRetention(first.services),
    async ({ services }) => expect(await verifyTimeline(services, user.id)).toEqual([]),
  )
  expect(pages).toBeGreaterThanOrEqual(6)
  const { lines, ...totals } = await contentsOf(stint, await stint.asUser(user.token))
  expect(totals).toEqual({ daily: before.daily, projects: before.projects })
  const heartbeatsIn = lines => lines.filter(({ kind }) => kind === 'heartbeat')
  const named = heartbeatsIn(lines).filter(({ entity }) => entity.endsWith('a.ts'))
  expect(heartbeatsIn(lines)).toHaveLength(2700)
  expect(named).toEqual(heartbeatsIn(before.lines).filter(({ time }) => time >= at('2026-03-10T09:00:00Z')))
})

test('deleting an account that is interrupted after every page leaves nothing', async () => {
  const first = await startStint()
  const user = await fill(await first.signUp({ username: 'leaving' }))
  const { stint, pages } = await interruptAfterEveryPage(
    first,
    () => user.delete('/user/account'),
    async stint => {
      const headers = { authorization: `Bearer ${user.token}` }
      expect((await stint.get('/user/profile', undefined, headers)).status).toBe(401)
    },
  )
  expect(pages).toBeGreaterThanOrEqual(8)
  expect(await stint.dump()).not.toMatch(/user_id|leaving/)
})

test('two servers that resume one task do each page once', async () => {
  const first = await startStint()
  const user = await fill(await first.signUp())
  const heal = crashAfter(first, 1)
  await user.put('/user/settings', { timezone: 'Asia/Tokyo' })
  heal()
  // Two apps in one process cannot share a SQLite file: the driver would block while the other holds the lock.
  const second = first.storage.DATABASE_URL ? await startStint({ storage: first.storage }) : first
  await Promise.all([first, second, first].map(({ services }) => services.tasks.resume()))
  expect(await tasksOf(first)).toEqual([])
  expect((await user.get('/user/settings')).body.data.timezone).toBe('Asia/Tokyo')
  expect(await verifyTimeline(first.services, user.id)).toEqual([])
})

test("a task that another machine has claimed waits for its lease, and that machine's next page is refused", async () => {
  const stint = await startStint()
  const user = await stint.signUp()
  const steps = []
  const takeOver = { claim: 'theirs', host: 'elsewhere', pid: 1, lease_until_ms: stint.clock.now() + 30_000 }
  const kind = {
    name: 'count',
    async step({ services: { db }, state, save }) {
      if (steps.push(state) === 2) await db.updateTable('tasks').set(takeOver).execute()
      await save(db, state < 3 ? state + 1 : null)
    },
  }
  stint.services.features = [{ tasks: [kind] }]
  await createTask(stint.db, kind, user.id, 1)

  await stint.services.tasks.resume()
  await stint.services.tasks.resume()
  expect([steps, await tasksOf(stint)]).toMatchObject([[1, 2], [{ state: '2', claim: 'theirs' }]])
  stint.clock.advance(30_000)
  await stint.services.tasks.resume()
  expect([steps, await tasksOf(stint)]).toEqual([[1, 2, 2, 3], []])
})

test('an upgrade finishes the deletion and the rebuild that the first release left half done', async () => {
  const storage = await emptyStorage()
  const copy = join(storage.STINT_DATA_DIR, storage.DATABASE_URL ? 'release.db' : 'stint.db')
  copyFileSync('tests/fixtures/releases/0.1.0.db', copy)
  const rebuild = {
    number: 9,
    timezone: 'Asia/Tokyo',
    idleTimeoutMinutes: 15,
    countAiActivity: true,
    builtUntilMs: -1,
  }
  new Sqlite(copy)
    .exec(
      `update timelines set rebuild = '${JSON.stringify(rebuild)}' where user_id = 1;
      delete from timelines where user_id = 2;
      insert into closed_accounts values (2)`,
    )
    .close()
  if (storage.DATABASE_URL) await command(storage, ['restore', copy])
  const stint = await startStint({ storage })
  await stint.services.tasks.resume()
  expect((await readTimeline(stint.db, 1)).active).toMatchObject({ number: 9, timezone: 'Asia/Tokyo' })
  expect(await verifyTimeline(stint.services, 1)).toEqual([])
  expect(await stint.dump()).not.toContain('"user_id":2,')
})
