import { expect, test } from 'vitest'
import { DAY_MS } from '../../../src/shared/time'
import { beats, MINUTE } from '../../support/heartbeats'
import { NOW, startWithUser } from '../../support/stint'

const daysAgo = days => new Date(Date.parse(NOW) - days * DAY_MS).toISOString()

test('a long range follows each change to an old day, though its settled days are cached', async () => {
  const { user } = await startWithUser()
  const work = (days, project) =>
    beats(daysAgo(days), 2, 60, project, { line_additions: 1, dependencies: ['zod'] })
  await user.send(Array.from({ length: 40 }, (_, index) => work(2 + index * 3, 'shop')).flat())

  // A filter is never answered from the cache, and this one matches everything.
  async function expectMinutes(minutes, range = { period: 'all' }) {
    const cached = await user.stats(range)
    expect(cached.summary.totalDuration).toBe(minutes * MINUTE)
    expect(cached).toEqual(await user.stats({ ...range, category: 'coding' }))
    if (range.period !== 'all') return
    const { dependencies } = (await user.plugin.get('/users/current/stats')).body.data
    expect(dependencies).toMatchObject([{ name: 'zod', total_seconds: minutes * 60 }])
  }
  await expectMinutes(40)
  await expectMinutes(40, { start: '2020-01-01', end: '2026-12-31' })
  await expectMinutes(30, { period: '3months' })

  // The last cached day is 27 February, 13 days ago.
  let minutes = 40
  for (const days of [12, 13, 15, 200]) {
    await user.send(work(days, 'blog'))
    await expectMinutes(++minutes)
  }
  const removal = { kind: 'remove', start: daysAgo(62), end: daysAgo(60) }
  const { id } = (await user.post('/corrections', removal)).body.data
  await expectMinutes(minutes - 1)
  await user.delete(`/corrections/${id}`)
  await expectMinutes(minutes)
  await user.put('/user/settings', { timezone: 'Asia/Tokyo' })
  await expectMinutes(minutes)
})
