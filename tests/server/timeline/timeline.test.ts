import { expect, test } from 'vitest'
import { grantPlan } from '../../../server/core/allowance/allowance'
import { LANES_MAX, STRETCH_NAMES_MAX, STRETCHES_MAX } from '../../../src/shared/timeline-limits'
import { beat, beats, MINUTE } from '../../support/heartbeats'
import { PASSWORD, startWithUser } from '../../support/stint'
import { between, read, sum } from './support'

/** The day, once it is known to add up and to equal the statistics. */
async function checkedDay(user, date) {
  const day = await read(user, '/timeline', { date })
  expect(day.total).toBe((await user.stats({ start: date, end: date })).summary.totalDuration)
  expect(sum([...day.lanes, day.rest])).toBe(day.total)
  for (const lane of day.lanes) expect(sum(lane.stretches)).toBe(lane.duration)
  return day
}

const outline = ({ lanes }) =>
  lanes.map(({ project, stretches }) => [
    project,
    ...stretches.map(({ start, end }) => `${start.slice(11, 16)}-${end.slice(11, 16)}`),
  ])

test('a day has a lane per project, cut at midnight, and knows its neighbours', async () => {
  const { user } = await startWithUser()
  await user.send([
    ...beats('2026-03-08T10:00:00Z', 2, 60),
    beat('2026-03-09T10:00:00Z', 'shop', { line_additions: 3 }),
    ...beats('2026-03-11T23:55:00Z', 2, 600),
    ...beats('09:00', 3, 600),
    beat('09:25', 'blog'),
    beat('09:25:20'),
    ...beats('09:30', 2, 300, 'blog'),
  ])
  const day = await checkedDay(user, '2026-03-12')
  expect(outline(day)).toEqual([
    ['shop', '00:00-00:05', '09:00-09:30'],
    ['blog', '09:25-09:25', '09:30-09:35'],
  ])
  expect(day).toMatchObject({ earlier: '2026-03-11', later: null, revision: (await user.stats()).revision })
  expect(await read(user, '/timeline')).toEqual(day)
  expect(await read(user, '/timeline', { at: '2026-03-13T01:00:00+02:00' })).toEqual(day)
  // A lone heartbeat with edits gives its day a row, and no time.
  expect(await checkedDay(user, '2026-03-10')).toMatchObject({
    lanes: [],
    earlier: '2026-03-08',
    later: '2026-03-11',
  })
})

test.each([
  ['Europe/Berlin', '2026-03-29', '2026-03-28T23:00:00.000Z', 23],
  ['Europe/Berlin', '2026-10-25', '2026-10-24T22:00:00.000Z', 25],
  ['America/Santiago', '2026-09-06', '2026-09-06T04:00:00.000Z', 23],
])('in %s, %s starts at %s and holds %i hours', async (timezone, date, start, hours) => {
  const { user } = await startWithUser(
    { timezone },
    { now: new Date(Date.parse(start) + 3000 * MINUTE).toISOString() },
  )
  await user.send(beats(new Date(Date.parse(start) - 65 * MINUTE).toISOString(), 170, 600))
  const day = await checkedDay(user, date)
  expect(day).toMatchObject({ start, timezone, total: hours * 60 * MINUTE })
  expect(Date.parse(day.end) - Date.parse(start)).toBe(day.total)
})

test('a week joins quick switching into blocks, and adds up as corrections have left it', async () => {
  const { stint, user } = await startWithUser()
  const switching = beats('10:00', 16, 120).map((item, n) => ({
    ...item,
    project: ['api', 'web', 'web'][n % 3],
  }))
  await user.send([
    ...beats('2026-03-02T10:00:00Z', 2, 60),
    ...beats('2026-03-10T23:50:00Z', 3, 600, 'blog'),
    ...beats('2026-03-09T08:00:00Z', 2, 600).map(item => ({ ...item, ai_session: 'a' })),
    ...beats('09:00', 3, 600),
    beat('09:30', 'blog'),
    ...beats('09:32', 3, 600),
    ...switching,
  ])
  await user.post('/corrections', { kind: 'remove', ...between('09:40', '09:50') })
  const week = await read(user, '/timeline/week')
  const blocksOn = index =>
    week.days[index].blocks.map(({ start, end, projects }) =>
      [
        `${start.slice(11, 16)}-${end.slice(11, 16)}`,
        ...projects.map(each => `${each.name} ${each.duration / MINUTE}`),
      ].join(', '),
    )
  expect([1, 2, 3].map(blocksOn)).toEqual([
    ['23:50-00:00, blog 10'],
    ['00:00-00:10, blog 10'],
    ['09:00-09:40, shop 38, blog 2', '09:50-10:30, web 20, api 10, shop 10'],
  ])
  expect(week).toMatchObject({ start: '2026-03-09T00:00:00.000Z', earlier: '2026-03-02', later: null })
  expect(week.days.map(day => day.agentTotal)).toEqual([10 * MINUTE, 0, 0, 0, 0, 0, 0])
  const { totalDuration } = (await user.stats({ period: 'thisWeek' })).summary
  expect([week.total, sum(week.projects)]).toEqual([totalDuration, totalDuration])
  expect(await read(user, '/timeline/week', { date: '2026-03-15' })).toEqual(week)
  expect((await read(await stint.signUp(), '/timeline/week')).total).toBe(0)
})

test('a crowded day stays small and exact', async () => {
  const { user } = await startWithUser()
  const crowd = beats('00:00', 2100, 20).map((item, n) => ({
    ...item,
    project: `p${n % 50}`,
    entity: `f${n % 150}.ts`,
  }))
  for (let n = 0; n < crowd.length; n += 700) await user.send(crowd.slice(n, n + 700))
  const day = await checkedDay(user, '2026-03-12')
  expect([day.lanes.length, day.rest.projects]).toEqual([LANES_MAX, 50 - LANES_MAX])
  expect(day.lanes.flatMap(lane => lane.stretches).length).toBeLessThanOrEqual(STRETCHES_MAX)

  const { files } = await read(user, '/timeline/stretch', { start: day.start, end: day.end })
  expect([files.length, files.at(-1).name, sum(files)]).toEqual([STRETCH_NAMES_MAX + 1, null, day.total])
})

test('a stretch opens to what its time went into, as corrections have left it', async () => {
  const { user } = await startWithUser()
  await user.send(
    [
      beat('09:00', 'shop', { branch: 'main' }),
      beat('09:10', 'shop', { branch: 'cart', entity: '/w/shop/b.ts', category: 'ai coding' }),
      ...beats('09:14', 2, 360, 'blog', { branch: 'main' }),
    ],
    { 'x-machine-name': 'laptop' },
  )
  const shares = entries =>
    Object.entries(entries).map(([name, minutes]) => ({ name, duration: minutes * MINUTE }))
  expect(
    await read(user, '/timeline/stretch', { ...between('09:05', '10:00'), project: 'SHOP' }),
  ).toMatchObject({
    duration: 9 * MINUTE,
    aiDuration: 4 * MINUTE,
    files: shares({ 'src/a.ts': 5, 'b.ts': 4 }),
    branches: shares({ main: 5, cart: 4 }),
    machines: shares({ laptop: 9 }),
  })

  await user.post('/corrections', { kind: 'move', ...between('09:14', '09:20'), project: 'shop' })
  await user.post('/corrections', {
    kind: 'add',
    ...between('09:18', '09:30'),
    project: 'shop',
    note: 'Call',
  })
  expect((await checkedDay(user, '2026-03-12')).lanes[0].stretches).toMatchObject([
    { ...between('09:00', '09:18'), isMoved: true, added: null },
    { ...between('09:18', '09:30'), added: { note: 'Call' } },
  ])
  const details = await read(user, '/timeline/stretch', between('09:00', '10:00'))
  expect(details).toMatchObject({ movedDuration: 4 * MINUTE, addedDuration: 12 * MINUTE, notes: ['Call'] })
  expect(sum(details.files)).toBe(18 * MINUTE)
})

test('a day lists the removals that overlap it, newest first', async () => {
  const { stint, user } = await startWithUser()
  const make = async (kind, start, end) =>
    (await user.post('/corrections', { kind, project: 'shop', ...between(start, end) })).body.data.id
  const across = await make('remove', '2026-03-11T23:00:00Z', '01:00')
  const untilMidnight = await make('remove', '2026-03-11T22:00:00Z', '00:00')
  const fromMidnight = await make('remove', '00:00', '00:30')
  await make('add', '09:00', '10:00')
  const idsOn = async date => (await read(user, '/timeline', { date })).removals.map(({ id }) => id)
  expect(await idsOn('2026-03-12')).toEqual([fromMidnight, across])
  expect(await idsOn('2026-03-11')).toEqual([untilMidnight, across])
  expect((await read(user, '/timeline')).removals[1]).toEqual((await read(user, '/corrections')).at(-1))
  await user.post('/corrections', { kind: 'merge', from: 'shop', into: 'store' })
  const { body } = await user.get(`/corrections?${new URLSearchParams(between('00:00', '09:00'))}`)
  expect([body.total, ...body.data.map(({ id }) => id)]).toEqual([2, fromMidnight, across])
  expect((await read(await stint.signUp(), '/timeline')).removals).toEqual([])
})

test("shows nothing of another account, nor from before the plan's history", async () => {
  const { stint, user } = await startWithUser()
  await user.send(beats('09:00', 2, 600))
  expect((await read(await stint.signUp(), '/timeline')).total).toBe(0)

  await user.post('/corrections', { kind: 'remove', ...between('11:00', '12:00') })
  await grantPlan(stint.db, user.id, 'FREE')
  stint.clock.set('2026-06-12T12:00:00Z')
  const { body } = await stint.post('/user/signin', { identifier: user.username, password: PASSWORD })
  const later = await stint.asUser(body.token)
  const seen = async () => {
    const { isShown, total, removals } = await read(later, '/timeline', { date: '2026-03-12' })
    const { duration } = await read(later, '/timeline/stretch', between('09:00', '10:00'))
    expect((await read(later, '/timeline/week', { date: '2026-03-12' })).total).toBe(total)
    return [isShown, total, duration, removals.length, (await read(later, '/timeline')).earlier]
  }
  expect(await seen()).toEqual([false, 0, 0, 0, null])
  await grantPlan(stint.db, user.id, 'PRO')
  expect(await seen()).toEqual([true, 10 * MINUTE, 10 * MINUTE, 1, '2026-03-12'])
})

test('names the field that makes no sense', async () => {
  const { user } = await startWithUser()
  for (const [path, query, field] of [
    ['/timeline', { date: '2026-02-30' }, 'date'],
    ['/timeline/week', { date: '2026-13-01' }, 'date'],
    ['/corrections', between('10:00', '09:00'), 'end'],
    ['/timeline', { at: '0001-01-01T00:00:00Z' }, 'at'],
    ['/timeline/stretch', between('10:00', '10:00'), 'end'],
    ['/timeline/stretch', between('2026-03-01T00:00:00Z', '10:00'), 'end'],
  ]) {
    const { status, body } = await user.get(`${path}?${new URLSearchParams(query)}`)
    expect([status, body.field]).toEqual([400, field])
  }
})
