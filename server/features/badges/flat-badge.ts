import { z } from 'zod'
import type { Shield } from '../../../src/shared/api/profiles'
import { drawImage, element, type Markup, textWidth } from './svg'

/** The names that Shields.io made common. */
const NAMED_COLORS = new Map([
  ['brightgreen', '44cc11'],
  ['green', '97ca00'],
  ['yellowgreen', 'a4a61d'],
  ['yellow', 'dfb317'],
  ['orange', 'fe7d37'],
  ['red', 'e05d44'],
  ['blue', '007ec6'],
  ['grey', '555555'],
  ['gray', '555555'],
  ['lightgrey', '9f9f9f'],
  ['lightgray', '9f9f9f'],
])

/** Becomes six hexadecimal digits. */
export const BadgeColor = z
  .string()
  .max(20)
  .transform(sent => NAMED_COLORS.get(sent.toLowerCase()) ?? sent.replace(/^#/, ''))
  .refine(
    color => /^([\da-f]{3}){1,2}$/i.test(color),
    `must be 3 or 6 hexadecimal digits, or one of ${[...NAMED_COLORS.keys()].join(', ')}`,
  )
  .transform(color => (color.length === 3 ? color.replace(/./g, '$&$&') : color))

const [HEIGHT, FONT_SIZE, PADDING] = [20, 11, 4]
const LABEL_COLOR = '555555'

/** A label beside a value, in the size that README badges have. */
export function drawFlatBadge({ label, message, color }: Shield): string {
  const widthOf = (text: string): number => Math.ceil(textWidth(text, FONT_SIZE)) + 2 * PADDING
  const [left, right] = [widthOf(label), widthOf(message)]
  const width = left + right
  return drawImage({ width, height: HEIGHT, title: `${label}: ${message}`, ink: '#ffffff' }, [
    element('clipPath', { id: 'corners' }, element('rect', { width, height: HEIGHT, rx: 3 })),
    element(
      'g',
      { 'clip-path': 'url(#corners)', 'font-size': FONT_SIZE, 'text-anchor': 'middle' },
      ...drawHalf(label, 0, left, LABEL_COLOR),
      ...drawHalf(message, left, right, color),
    ),
  ])
}

function drawHalf(text: string, x: number, width: number, color: string): Markup[] {
  return [
    element('rect', { x, width, height: HEIGHT, fill: `#${color}` }),
    element('text', { x: x + width / 2, y: 14, fill: isLight(color) ? '#000000' : '#ffffff' }, text),
  ]
}

function isLight(color: string): boolean {
  const [red = 0, green = 0, blue = 0] = Buffer.from(color, 'hex')
  return 0.299 * red + 0.587 * green + 0.114 * blue > 130
}
