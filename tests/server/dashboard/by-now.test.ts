import { expect, test } from 'vitest'
import { beats, MINUTE } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'

test('a period that is under way is compared up to this time of day', async () => {
  // Thursday at 14:30 in Berlin.
  const { stint, user } = await startWithUser({ timezone: 'Europe/Berlin' }, { now: '2026-03-12T13:30:00Z' })
  await user.send([
    ...beats('2026-03-04T19:00:00Z', 4, 600),
    ...['05', '11'].flatMap(day => [
      ...beats(`2026-03-${day}T08:00:00Z`, 4, 600, 'shop', { line_additions: 10 }),
      ...beats(`2026-03-${day}T13:00:00Z`, 7, 600, 'blog', { line_additions: 0 }),
      ...beats(`2026-03-${day}T19:00:00Z`, 4, 600, 'shop', { line_additions: 10 }),
    ]),
  ])
  const byNow = async query => (await user.get(`/reports/stats?${query}`)).body.data.previousByNow

  expect(await user.stats({ period: 'today' })).toMatchObject({
    previousSummary: { totalDuration: 120 * MINUTE, totalLinesChanged: 80 },
    previousByNow: {
      summary: { totalDuration: 60 * MINUTE, totalLinesChanged: 40 },
      later: [
        { project: 'blog', duration: 30 * MINUTE },
        { project: 'shop', duration: 30 * MINUTE },
      ],
    },
  })
  expect((await byNow('period=thisWeek&project=shop')).summary).toMatchObject({
    totalDuration: 60 * MINUTE,
    totalSessions: 2,
  })
  for (const query of ['period=yesterday', 'period=7days', 'start=2026-03-12&end=2026-03-12'])
    expect(await byNow(query), query).toBeUndefined()

  // February has no 30th, so all of it is compared.
  stint.clock.set('2026-03-30T10:00:00Z')
  expect(await byNow('period=thisMonth')).toBeUndefined()
})
