import { expect, test } from 'vitest'
import { beats, MINUTE } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'

test('each calendar period has its days, and is compared with the same part of the one before', async () => {
  // A Monday, on a day that February lacks.
  const { user } = await startWithUser({}, { now: '2026-03-30T18:00:00Z' })
  await user.put('/user/settings', { weekStartsOn: 'sunday' })
  const datesOf = ({ start, end }) => `${start} ${end}`
  for (const [period, range, previous] of [
    ['today', '2026-03-30 2026-03-30', '2026-03-29 2026-03-29'],
    ['yesterday', '2026-03-29 2026-03-29', '2026-03-28 2026-03-28'],
    ['thisWeek', '2026-03-29 2026-03-30', '2026-03-22 2026-03-23'],
    ['lastWeek', '2026-03-22 2026-03-28', '2026-03-15 2026-03-21'],
    ['thisMonth', '2026-03-01 2026-03-30', '2026-02-01 2026-02-28'],
    ['lastMonth', '2026-02-01 2026-02-28', '2026-01-01 2026-01-31'],
    ['thisYear', '2026-01-01 2026-03-30', '2025-01-01 2025-03-30'],
  ]) {
    const stats = await user.stats({ period })
    expect([datesOf(stats.range), datesOf(stats.previousRange)], period).toEqual([range, previous])
  }

  for (const [query, previous] of [
    [{ start: '2025-10-01', end: '2025-10-31' }, '2025-08-31 2025-09-30'],
    [{ start: '2025-10-01', end: '2025-10-31', compare: 'calendar' }, '2025-09-01 2025-09-30'],
    [{ start: '2025-01-01', end: '2025-12-31', compare: 'calendar' }, '2024-01-01 2024-12-31'],
    [{ start: '2025-10-01', end: '2025-10-10', compare: 'calendar' }, '2025-09-21 2025-09-30'],
  ])
    expect(datesOf((await user.stats(query)).previousRange)).toBe(previous)

  await user.send(['23', '24', '30'].flatMap(day => beats(`2026-03-${day}T10:00:00Z`, 2, 600)))
  const { summary, previousSummary } = await user.stats({ period: 'thisWeek' })
  expect([summary.totalDuration, previousSummary.totalDuration]).toEqual([10 * MINUTE, 10 * MINUTE])
  expect((await user.get('/reports?period=lastWeek&groupBy=project')).body.data.total).toBe(20 * MINUTE)
})
