import { expect, test } from 'vitest'
import { onClockOf } from '../../src/stores/timeline/clock'
import { joinSwitching } from '../../src/stores/timeline/switching'

const MINUTE = 60_000

/** A letter per minute. A dot is a pause, and a capital is time that was moved. */
function lanesOf(minutes) {
  return ['a', 'b'].map(project => ({
    project,
    stretches: [...minutes.matchAll(new RegExp(`${project}+`, 'gi'))].map(({ 0: run, index }) => ({
      start: new Date(index * MINUTE).toISOString(),
      end: new Date((index + run.length) * MINUTE).toISOString(),
      duration: run.length * MINUTE,
      isMoved: run !== run.toLowerCase(),
      added: null,
    })),
  }))
}

const long = 'a'.repeat(20)

test.each([
  ['quick switching', 'aabbbaabbbaa', 1, [[6], [6]]],
  [
    'quick switching, zoomed in',
    'aabbbaabbbaa',
    8,
    [
      [2, 2, 2],
      [3, 3],
    ],
  ],
  [
    'a pause',
    'aabb..aabb',
    1,
    [
      [2, 2],
      [2, 2],
    ],
  ],
  ['moved time', 'aaBBaa', 1, [[2, 2], [2]]],
  ['a brief detour', `${long}bbb${long}`, 1, [[40], [3]]],
  ['a longer detour', `${long}bbbbbbb${long}`, 1, [[20, 20], [7]]],
])('the stretches of %s', (_name, minutes, zoom, expected) => {
  const joined = joinSwitching(lanesOf(minutes), zoom)
  expect(joined.map(lane => lane.stretches.map(stretch => stretch.duration / MINUTE))).toEqual(expected)
})

test("a day on which the clocks change lines up with the week's other days", () => {
  const span = (start, end) => ({
    startMs: Date.parse(`2026-03-${start}Z`),
    endMs: Date.parse(`2026-03-${end}Z`),
  })
  const [monday, sunday] = [span('22T23:00', '23T23:00'), span('28T23:00', '29T22:00')]
  expect(onClockOf(monday, 'Europe/Berlin', sunday, span('29T07:00', '29T22:00'))).toEqual(
    span('23T08:00', '23T23:00'),
  )
})
