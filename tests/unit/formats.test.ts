import { expect, test } from 'vitest'
import { createFormats } from '../../src/shared/formats'
import { i18n, params } from '../../src/i18n/i18n'
import { chartOptions, gridStepMs } from '../../src/islands/ui/chart-options'

const english = createFormats('en', 'Asia/Tokyo')

test.each([
  [0, '0m', '0s'],
  [59_999, '<1m', '59s'],
  [42 * 60_000, '42m', '42m 00s'],
  [187 * 60_000 + 5000, '3h 07m', '3h 07m 05s'],
  [1234 * 3_600_000, '1,234h 00m', '1,234h 00m 00s'],
])('%i ms is %s, or exactly %s', (ms, short, exact) => {
  expect([english.duration(ms), english.exactDuration(ms)]).toEqual([short, exact])
})

test('writes numbers short, and never rounds a share down to nothing', () => {
  expect([9999, 10_800, 2_500_000_000].map(english.shortNumber)).toEqual(['9,999', '10.8K', '2.5B'])
  expect([0, 0.001, 0.425].map(english.percent)).toEqual(['0%', '<1%', '43%'])
})

test("shows an instant in the user's zone, and a date in none", () => {
  expect(english.instant('2026-03-12T18:00:00Z')).toMatch(/^Mar 13, 3:00\sAM$/)
  expect(createFormats('de', 'America/Adak').day('2026-03-12')).toBe('12. März 2026')
})

test("a user's text stays text in a message and in a chart's tooltip", () => {
  const text = i18n('test', { hello: params('Hello {name}, {other}') }).get()
  // Other test files share this module, and would take the group for one of the app's.
  delete i18n.cache.en.test
  expect(text.hello({ name: "$& $' {other}", other: 'x' })).toBe("Hello $& $' {other}, x")
  const { tooltip } = chartOptions(
    { type: 'bar', points: [{ label: '', title: '<img src=x>', durationMs: 0 }] },
    english,
  )
  expect(tooltip.custom({ dataPointIndex: 0, seriesIndex: 0 })).toContain('&#60;img src=x&#62;')
})

test.each([
  [0, 1],
  [7, 2],
  [121, 60],
  [7 * 60, 120],
  [44 * 60, 15 * 60],
  [130 * 60, 40 * 60],
])('a chart whose tallest point is %i minutes has a line every %i', (tallest, step) => {
  expect(gridStepMs(tallest * 60_000)).toBe(step * 60_000)
})

test.each([
  [53, 'Dec 28', 14],
  [13, 'Dec 2026', 5],
  [7, 'Dec 28', 2],
  [4, 'Dec 28', 1],
])('a phone gets no label too many for %i bars such as %s', (bars, label, barsPerLabel) => {
  const points = Array(bars).fill({ label, title: label, durationMs: 1 })
  const { xaxis } = chartOptions({ type: 'bar', points, isNarrow: true }, english)
  // This is how ApexCharts picks the bars that get a label.
  expect(Math.round(bars / (xaxis.tickAmount + 1))).toBe(barsPerLabel)
})
