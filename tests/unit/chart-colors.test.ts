import { expect, test } from 'vitest'
import { colorOf, texturesFor } from '../../src/islands/ui/colors'

test('a project has one colour however it is spelled', () => {
  expect(colorOf('Shop')).toBe(colorOf('shop'))
})

test('slices and lines of the same colour get different textures', () => {
  const textures = texturesFor(['red', 'red', 'blue', 'red'])
  expect(textures.map(({ hatching }) => hatching?.name)).toEqual([
    undefined,
    'horizontalLines',
    undefined,
    'verticalLines',
  ])
  expect(textures.map(({ dash }) => dash)).toEqual([0, 6, 0, 2])
})
