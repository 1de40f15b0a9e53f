import fc from 'fast-check'
import { expect, test } from 'vitest'
import { Throttle } from '../../extension/src/activity/throttle'
import { filePlace, manualClock, START } from './support'

const KEY = { counts: { charactersTyped: 1, linesAdded: 0, linesRemoved: 0 } }

function throttled() {
  const clock = manualClock()
  const emitted = []
  const throttle = new Throttle(clock, activity => emitted.push({ ...activity, emittedMs: clock.now() }))
  const act = (path, details = {}) =>
    throttle.add({
      timeMs: clock.now(),
      place: filePlace(path),
      category: 'coding',
      isWrite: false,
      ...details,
    })
  return { clock, emitted, act, times: () => emitted.map(activity => activity.timeMs - START) }
}

test('a minute of typing is a heartbeat every four seconds, from the first key to the last', () => {
  const { clock, act, times } = throttled()
  for (let key = 0; key < 600; key++) {
    act('a.ts', KEY)
    clock.advance(100)
  }
  expect(times()).toHaveLength(16)
  expect([times()[0], times().at(-1)]).toEqual([0, 59_900])
})

test('reading is reported every thirty seconds', () => {
  const { clock, act, times } = throttled()
  for (let second = 0; second < 60; second++) {
    act('a.ts')
    clock.advance(1000)
  }
  expect(times()).toEqual([0, 29_000, 59_000])
})

test('a save and a change of category go out at once', () => {
  const { act, emitted } = throttled()
  act('a.ts')
  act('a.ts', KEY)
  act('a.ts', { isWrite: true })
  act('a.ts', { category: 'debugging' })
  expect(emitted).toMatchObject([{ isWrite: false }, { isWrite: true, ...KEY }, { category: 'debugging' }])
})

test.each([
  ['sleep', 3_600_000],
  ['a clock set back', -3_600_000],
])('the last key before %s keeps its own time', (_name, jumpMs) => {
  const { clock, act, times } = throttled()
  act('a.ts', KEY)
  clock.advance(1000)
  act('a.ts', KEY)
  clock.jump(jumpMs)
  act('a.ts', KEY)
  clock.advance(4000)
  expect(times()).toEqual([0, 1000, 1000 + jumpMs])
})

test('every key is credited once, to its own file, within four seconds, in a distinct millisecond', () => {
  const step = fc.record({
    path: fc.constantFrom('a.ts', 'b.ts'),
    isKey: fc.boolean(),
    waitMs: fc.constantFrom(0, 1, 150, 3999, 45_000),
  })
  const property = fc.property(fc.array(step, { maxLength: 60, size: 'max' }), steps => {
    const { clock, act, emitted, times } = throttled()
    const keys = []
    for (const { path, isKey, waitMs } of steps) {
      act(path, isKey ? KEY : {})
      if (isKey) keys.push({ path, timeMs: clock.now() })
      clock.advance(waitMs)
    }
    clock.advance(30_000)

    const credited = emitted.flatMap(activity => Array(activity.counts?.charactersTyped ?? 0).fill(activity))
    expect(credited.map(activity => activity.place.path)).toEqual(keys.map(key => key.path))
    expect(keys.filter((key, index) => credited[index].emittedMs - key.timeMs > 4000)).toEqual([])
    expect(times()).toEqual([...new Set(times())].sort((a, b) => a - b))
  })
  fc.assert(property, { seed: 1 })
})
