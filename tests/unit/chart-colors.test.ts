import { expect, test } from 'vitest'
import { assignColors, DISTINCT } from '../../server/features/projects/assign-colors'
import { colorDistance } from '../../server/features/projects/color-distance'
import { PALETTE } from '../../src/shared/project-colors'

function closest(colors) {
  return Math.min(...colors.flatMap((a, index) => colors.slice(index + 1).map(b => colorDistance(a, b))))
}

const project = (recentMs, color = null, isChosen = false) => ({ recentMs, color, isChosen })

test('the first eight colours stay apart with each kind of colour blindness', () => {
  // Pairs that differ plainly to most people, and that protanopia, deuteranopia and tritanopia each confuse.
  for (const pair of [
    ['#7566f7', '#b36cf5'],
    ['#d62728', '#2ca02c'],
    ['#00a0e0', '#00b090'],
  ])
    expect(closest(pair), pair.join()).toBeLessThan(DISTINCT)
  expect(colorDistance('#000000', '#ffffff')).toBeCloseTo(100, 1)
  expect(closest(PALETTE.slice(0, 8))).toBeGreaterThanOrEqual(DISTINCT)
})

test('a project keeps its colour when others come, and when it grows', () => {
  expect(assignColors([project(1), project(5), project(9)])).toEqual(PALETTE.slice(0, 3))
  expect(assignColors([project(0), project(9, PALETTE[0])])).toEqual([PALETTE[1], PALETTE[0]])
})

test('of two large projects that look alike the smaller changes, unless its colour was chosen', () => {
  const [violet, amber] = PALETTE
  expect(assignColors([project(1, violet), project(9, violet)])).toEqual([amber, violet])
  expect(assignColors([project(1, '#7566f7', true), project(9, violet)])).toEqual(['#7566f7', amber])
  expect(assignColors([project(1, violet, true), project(9, violet, true)])).toEqual([violet, violet])
})

test('any six largest of forty projects are distinct, and are settled in one pass', () => {
  for (let seed = 1; seed < 41; seed++) {
    const projects = Array.from({ length: 40 }, (_, index) => project(((index + 1) * seed) % 41))
    const colors = assignColors(projects)
    expect(closest(colors.filter((_, index) => projects[index].recentMs > 34))).toBeGreaterThanOrEqual(
      DISTINCT,
    )
    expect(assignColors(projects.map((each, index) => ({ ...each, color: colors[index] })))).toEqual(colors)
  }
})
