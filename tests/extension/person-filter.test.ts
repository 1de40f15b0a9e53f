import { describe, expect, test } from 'vitest'
import { categoryOfFile, categoryOfTask } from '../../extension/src/activity/categories'
import { PersonFilter } from '../../extension/src/activity/person-filter'
import { filePlace, manualClock, START } from './support'

const FILE = filePlace('/w/shop/a.ts')
const TERMINAL = { kind: 'terminal', path: '/w/shop', isOnDisk: false }
const ATTENDED = { focused: true, active: true }
const IDLE = { focused: true, active: false }
const UNFOCUSED = { focused: false, active: true }
const MINUTE = 60_000

function change(text, startLine = 10, endLine = startLine, replacedLength = 0) {
  return { text, startLine, endLine, replacedLength }
}

function cursor(line) {
  return { startLine: line, endLine: line }
}

/** Replays events in the order that VS Code raises them. The cursor is on line 10. */
function editor(state = ATTENDED) {
  const clock = manualClock()
  const seen = []
  const filter = new PersonFilter(clock, activity => seen.push(activity))
  filter.windowChanged(state)
  function edit(changes, details = {}) {
    filter.edited(FILE, {
      changes,
      selections: [cursor(10)],
      isUndoOrRedo: false,
      isUnsaved: () => true,
      ...details,
    })
    filter.viewMoved(FILE)
  }
  function type(text, details = {}) {
    edit([change(text)], details)
    edit([])
    filter.cursorMovedByHand(FILE)
  }
  return { clock, filter, seen, edit, type }
}

describe('edits', () => {
  test.each([
    ['Enter with indentation', [change('\n    ')], {}, [1, 1, 0]],
    ['Tab', [change('    ')], {}, [1, 0, 0]],
    ['an emoji', [change('😀')], {}, [1, 0, 0]],
    ['a key of an input method', [change('にほんご', 10, 10, 3)], {}, [1, 0, 0]],
    [
      'a key at two cursors',
      [change('x', 20), change('x')],
      { selections: [cursor(10), cursor(20)] },
      [1, 0, 0],
    ],
    ['Backspace', [change('', 10, 10, 1)], {}, [0, 0, 0]],
    ['a deleted line', [change('', 10, 11, 30)], {}, [0, 0, 1]],
    ['a paste', [change('one\r\ntwo\r\n')], {}, [0, 2, 0]],
    ['an accepted completion', [change('toUpperCase', 10, 10, 2)], {}, [0, 0, 0]],
    [
      'an undo back to the saved text',
      [change('', 2, 4, 8)],
      { isUndoOrRedo: true, isUnsaved: () => false },
      [0, 0, 2],
    ],
  ])('counts %s', (_name, changes, details, [charactersTyped, linesAdded, linesRemoved]) => {
    const { clock, seen, edit } = editor()
    edit(changes, details)
    clock.advance(1000)
    expect(seen.map(activity => activity.counts)).toEqual([{ charactersTyped, linesAdded, linesRemoved }])
  })

  test.each([
    ['a formatter', [change('\n', 10), change(' ', 10), change('\n  ', 9)], {}],
    ['an edit far from the cursor', [change('import x\n', 0)], {}],
    ['a replacement of the whole file', [change('all\nnew\n', 0, 40, 900)], {}],
    ['a reload from disk', [change('x')], { isUnsaved: () => false }],
    ['a change of the unsaved mark', [], {}],
  ])('counts no edit for %s, even with a person present', (_name, changes, details) => {
    const { clock, seen, edit } = editor()
    edit(changes, details)
    clock.advance(1000)
    expect(seen.filter(activity => activity.counts)).toEqual([])
  })

  test('counts a bracket and its automatic partner as one character', () => {
    const { seen, type } = editor()
    type('()')
    expect(seen).toMatchObject([{ timeMs: START, counts: { charactersTyped: 1 } }])
  })

  test('believes the first key after a rest, before the window is marked active', () => {
    const { seen, type } = editor(IDLE)
    type('a', { isUnsaved: () => false })
    expect(seen).toMatchObject([{ counts: { charactersTyped: 1 } }])
  })

  test('records a save but not the formatting that it sets off', () => {
    const { clock, filter, seen, edit } = editor()
    edit([change('\n')])
    filter.saving(FILE, true)
    clock.advance(1000)
    expect(seen).toEqual([{ timeMs: START, place: FILE, category: 'coding', isWrite: true }])
  })

  test('ignores an automatic save', () => {
    const { filter, seen } = editor()
    filter.saving(FILE, false)
    expect(seen).toEqual([])
  })

  test('reports a paste before the file switch that follows it', () => {
    const { filter, seen, edit } = editor()
    edit([change('one\ntwo')])
    filter.visited(filePlace('/w/shop/b.ts'))
    expect(seen.map(activity => activity.place.path)).toEqual(['/w/shop/a.ts', '/w/shop/b.ts'])
  })
})

describe('presence', () => {
  test('a script that rewrites an open file all night adds no time after the last key', () => {
    const { clock, filter, seen, edit, type } = editor()
    type('a')
    for (let elapsed = 5000; elapsed <= 16 * 60 * MINUTE; elapsed += 5000) {
      clock.advance(5000)
      if (elapsed === 70_000) filter.windowChanged(IDLE)
      edit([change('rewritten\n', 10, 11, 9)], { isUnsaved: () => false })
    }
    expect(seen.map(activity => activity.timeMs)).toEqual([START])
  })

  test.each([
    ['idle', IDLE],
    ['unfocused', UNFOCUSED],
  ])('nothing that a program does in an %s window counts', (_name, state) => {
    const { clock, filter, seen, edit } = editor(state)
    edit([change('x')])
    clock.advance(5000)
    filter.viewMoved(FILE)
    filter.visited(FILE)
    filter.visited(TERMINAL)
    filter.saving(FILE, true)
    filter.taskStarted(TERMINAL, 'building')
    clock.advance(60 * MINUTE)
    expect(seen).toEqual([])
  })

  test('not even typing counts in an unfocused window', () => {
    const { clock, seen, type } = editor(UNFOCUSED)
    type('a')
    clock.advance(1000)
    expect(seen).toEqual([])
  })

  test('scrolling counts as reading', () => {
    const { filter, seen } = editor()
    filter.viewMoved(FILE)
    expect(seen).toMatchObject([{ category: 'coding' }])
  })

  test('ten minutes in one terminal program count, and nothing after the last key', () => {
    const { clock, filter, seen } = editor()
    filter.visited(TERMINAL)
    clock.advance(10 * MINUTE + 70_000)
    filter.windowChanged(IDLE)
    clock.advance(60 * MINUTE)
    expect(seen.map(activity => (activity.timeMs - START) / MINUTE)).toEqual([0, 0.5, 3, 5.5, 8])
  })

  test('a return to the terminal is not dated before it happened', () => {
    const { clock, filter, seen } = editor()
    filter.visited(TERMINAL)
    filter.windowChanged(IDLE)
    clock.advance(59 * MINUTE)
    filter.windowChanged(ATTENDED)
    clock.advance(MINUTE)
    expect(seen.map(activity => (activity.timeMs - START) / MINUTE)).toEqual([0, 59])
  })
})

describe('categories', () => {
  test('a task holds the category until it ends or the person types', () => {
    const { filter, seen, type } = editor()
    filter.taskStarted(TERMINAL, 'running tests')
    filter.visited(FILE)
    filter.tasksEnded()
    filter.visited(TERMINAL)
    filter.taskStarted(TERMINAL, 'building')
    type('a')
    filter.isDebugging = true
    type('b')
    expect(seen.map(activity => activity.category)).toEqual([
      'running tests',
      'running tests',
      'terminal',
      'building',
      'coding',
      'debugging',
    ])
  })

  test.each([
    ['/w/shop/cart.test.ts', '/w/shop', 'writing tests'],
    ['/w/shop/cart_test.go', '/w/shop', 'writing tests'],
    ['/w/shop/test_cart.py', '/w/shop', 'writing tests'],
    ['/w/shop/CartTest.java', '/w/shop', 'writing tests'],
    ['c:\\shop\\tests\\cart.ts', 'c:\\shop', 'writing tests'],
    ['/w/shop/latest.ts', '/w/shop', 'coding'],
    ['/tests/shop/cart.ts', '/tests/shop', 'coding'],
  ])('%s in %s is %s', (path, workspaceFolder, category) => {
    expect(categoryOfFile(filePlace(path, { workspaceFolder }))).toBe(category)
  })

  test.each([
    ['check', 'test', 'running tests'],
    ['test:unit', undefined, 'running tests'],
    ['compile tests', 'build', 'building'],
    ['fetch latest', undefined, 'building'],
  ])('the task "%s" in group %s is %s', (name, group, category) => {
    expect(categoryOfTask(name, group)).toBe(category)
  })
})
