import { expect, test } from 'vitest'
import { grantPlan } from '../../../server/core/allowance/allowance'
import { sum } from '../../../src/shared/sum'
import { at, beat, beats, MINUTE } from '../../support/heartbeats'
import { PASSWORD, startWithUser } from '../../support/stint'

/** The minutes of each project in each bar that has any, as project → bar → minutes. */
function minutesOf({ bars, projects }) {
  const filled = durations =>
    Object.fromEntries(
      durations.flatMap((ms, bar) => (ms ? [[bars[bar].hour ?? bars[bar].date, ms / MINUTE]] : [])),
    )
  return Object.fromEntries(projects.map(({ name, durations }) => [name, filled(durations)]))
}

test('today is set against the same weekday, and follows a correction and the start of the day', async () => {
  // A Thursday.
  const { user } = await startWithUser({}, { now: '2026-03-12T14:30:00Z' })
  const today = async () => (await user.get('/dashboard/today')).body.data
  expect(await today()).toMatchObject({ duration: 0, usual: null, lastHeartbeatAt: null, hasGoals: false })

  await user.send([
    ...beats('2026-03-05T09:00:00Z', 7, 600),
    ...beats('2026-03-06T09:00:00Z', 7, 600),
    ...beats('2026-03-10T09:00:00Z', 4, 600, 'blog'),
    ...beats('09:00', 3, 600),
    ...beats('14:05', 3, 600, 'blog', { branch: 'fix/BLOG-7-feed' }),
  ])
  expect((await today()).usual).toBeNull()
  // The second is nine weeks ago.
  await user.send([...beats('2026-02-19T14:00:00Z', 13, 600), ...beats('2026-01-08T09:00:00Z', 30, 600)])
  await user.post('/goals', { kind: 'atLeast', period: 'day', target: 60 * MINUTE })

  const shown = await today()
  expect(shown).toMatchObject({
    duration: 40 * MINUTE,
    usual: { days: 2, duration: 90 * MINUTE, byNow: 45 * MINUTE },
    blocks: [
      { start: '2026-03-12T09:00:00.000Z', projects: [{ name: 'shop', duration: 20 * MINUTE }] },
      { end: '2026-03-12T14:25:00.000Z', projects: [{ name: 'blog', duration: 20 * MINUTE }] },
    ],
    week: { previousDuration: 60 * MINUTE },
    liveSession: { project: 'blog', branch: 'fix/BLOG-7-feed', ticket: 'BLOG-7' },
    hasGoals: true,
    hasCustomers: false,
  })
  expect(minutesOf(shown.week)).toEqual({
    blog: { '2026-03-10': 30, '2026-03-12': 20 },
    shop: { '2026-03-12': 20 },
  })

  await user.post('/corrections', { kind: 'merge', from: 'blog', into: 'shop' })
  expect(minutesOf((await today()).day)).toEqual({ shop: { '2026-03-12': 40 } })
  await user.send(beats('2026-03-06T01:00:00Z', 4, 600))
  await user.put('/user/settings', { dayStartsAtHour: 4 })
  expect(await today()).toMatchObject({
    start: '2026-03-12T04:00:00.000Z',
    usual: { duration: 105 * MINUTE, byNow: 45 * MINUTE },
    // The night's 30 minutes now end last Thursday, whose time has not come yet.
    week: { previousDuration: 60 * MINUTE },
  })
  const { data: hours } = (await user.get('/dashboard/series?start=2026-03-05&end=2026-03-05')).body
  expect([hours.bars[0].hour, minutesOf(hours)]).toEqual([4, { shop: { 9: 60, 1: 30 } }])
})

test('bars add up to the total in every unit and under filters', async () => {
  const { stint, user } = await startWithUser()
  for (let size = 1; size <= 8; size++)
    await user.send(
      beats(`2026-03-0${size}T10:00:00Z`, size + 1, 60, `p${size}`, { branch: `ACME-${size % 2}` }),
    )
  const series = async query => (await user.get(`/dashboard/series?${query}`)).body.data

  for (const [query, unit, count] of [
    ['period=30days', 'day', 30],
    ['start=2026-03-02&end=2026-03-02', 'hour', 24],
    ['period=yearly&ticket=ACME-1', 'week', 53],
    ['start=2024-01-31&end=2026-03-04&project=p4&project=p2', 'month', 27],
    ['start=1970-01-01&end=2099-12-31', 'year', 130],
  ]) {
    const { projects, rest, ...shown } = await series(query)
    const { summary } = (await user.get(`/reports/stats?${query}`)).body.data
    const totalMs = sum([...projects, rest].flatMap(({ durations }) => durations))
    expect([shown.unit, shown.bars.length, totalMs], query).toEqual([unit, count, summary.totalDuration])
    expect(totalMs).toBeGreaterThan(0)
  }
  const year = await series('period=yearly')
  expect(Object.keys(minutesOf(year))).toEqual(['p8', 'p7', 'p6', 'p5', 'p4', 'p3'])
  expect([minutesOf(year).p8, year.rest.count, sum(year.rest.durations)]).toEqual([
    { '2026-03-02': 8 },
    2,
    3 * MINUTE,
  ])

  // The trial is over.
  await grantPlan(stint.db, user.id, 'FREE')
  stint.clock.set('2026-04-12T00:00:00Z')
  const free = await stint.asUser(
    (await stint.post('/user/signin', { identifier: user.username, password: PASSWORD })).body.token,
  )
  expect((await free.get('/dashboard/series?period=yearly')).body.data).toMatchObject({
    shownFrom: '2026-03-14',
    projects: [],
  })
  expect((await free.get('/dashboard/sessions?period=yearly')).body.data.sessions).toEqual([])
  expect((await free.get('/dashboard/series?project=p1')).body.code).toBe('plan_required')
})

test('a session is named by the branch and the ticket with the most time in its project', async () => {
  const { user } = await startWithUser()
  await user.send([
    beat('09:00', 'shop', { branch: 'main' }),
    beat('09:05', 'shop', { branch: 'ACME-1-login', entity: '/w/shop/src/b.ts' }),
    beat('09:11', 'blog', { branch: 'redesign' }),
    beat('09:20', 'blog', { branch: 'redesign' }),
    ...beats('11:00', 2, 600),
  ])
  const named = async () =>
    (await user.get('/dashboard/sessions')).body.data.sessions.map(each => [
      each.project,
      each.branch,
      each.ticket,
    ])
  expect(await named()).toEqual([
    ['shop', null, null],
    ['shop', 'ACME-1-login', 'ACME-1'],
  ])
  // The stats call names a session by its longest file, as it always has.
  expect((await user.stats()).codingStats.map(session => session.branch)).toEqual([null, 'redesign'])

  const [start, end] = ['11:00', '11:10'].map(time => new Date(at(time) * 1000).toISOString())
  await user.post('/corrections', { kind: 'move', start, end, project: 'blog', ticket: 'BLOG-9' })
  expect((await named())[0]).toEqual(['blog', null, 'BLOG-9'])

  const ticketsByProject = {}
  for (const { id, name } of (await user.get('/projects')).body.data)
    ticketsByProject[name] = (await user.get(`/projects/${id}/stats`)).body.data.codingStats.map(
      each => each.ticket,
    )
  expect(ticketsByProject).toEqual({ shop: ['ACME-1'], blog: ['BLOG-9', null] })
})
