import { expect, test } from 'vitest'
import { createFormats } from '../../src/shared/formats'
import { bestFirst, findDates } from '../../src/stores/shell/search'

test.each([
  ['en', '2024-2-29', ['2024-02-29']],
  ['en', '2026-02-29', []],
  ['en', '2100-01-01', []],
  ['en', '3/1', ['2026-03-01', '2026-01-03']],
  ['de', '3.1.', ['2026-01-03', '2026-03-01']],
  ['de', '24.12.', ['2025-12-24']],
  ['fr', '05/05/21', ['2021-05-05']],
  ['en', '1 march', ['2026-03-01']],
  ['en', 'Dec 31, 2019', ['2019-12-31']],
  ['en', 'monday', ['2026-03-09', '2026-03-02', '2026-02-23']],
  ['fr', '02 fevrier', ['2026-02-02']],
  ['en', '9999', []],
  ['en', '...', []],
])('in %s, %s means %j', (locale, wanted, dates) => {
  const formats = createFormats(locale, 'UTC')
  const nameOf = date => formats.day(date, { dateStyle: 'full' })
  expect(findDates(wanted, { today: '2026-03-12', isMonthFirst: locale === 'en', nameOf })).toEqual(dates)
})

test('an exact name comes first, and then one that begins with the search', () => {
  const items = ['Rapid', 'API Docs', 'api'].map(label => ({ label }))
  expect(bestFirst(items, 'Api').map(({ label }) => label)).toEqual(['api', 'API Docs', 'Rapid'])
})
