import { expect, test } from 'vitest'
import { unitFor } from '../../server/features/reports/project-bars'
import { totalsPer } from '../../src/stores/reports/figures'

test.each([
  [1, 'hour'],
  [2, 'day'],
  [92, 'day'],
  [93, 'week'],
  [731, 'week'],
  [732, 'month'],
  [3660, 'month'],
  [3661, 'year'],
])('a range of %i days has a bar per %s', (days, unit) => {
  expect(unitFor({ start: 1, end: days })).toBe(unit)
})

test('adds days up by month and by year', () => {
  const daily = [
    { date: '2025-01-30', duration: 1 },
    { date: '2025-01-31', duration: 2 },
    { date: '2025-02-01', duration: 4 },
    { date: '2026-01-01', duration: 8 },
  ]
  expect(totalsPer('month', daily).map(total => total.duration)).toEqual([3, 4, 8])
  expect(totalsPer('year', daily)).toEqual([
    { date: '2025-01-30', duration: 7 },
    { date: '2026-01-01', duration: 8 },
  ])
})
