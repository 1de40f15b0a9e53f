import { cutMiddle } from '../../../shared/cut-middle'

export const LOOKS = ['dark', 'light'] as const
export type Look = (typeof LOOKS)[number]

/** The browser draws a script that Inter lacks in a font of the system's. */
export const FONT = '"Inter Variable", ui-sans-serif, system-ui, sans-serif'

export const PAINTS = {
  dark: {
    paper: '#100d26',
    glows: ['#7566f766', '#ec489933'],
    ink: '#ffffff',
    muted: '#c0bcd8',
    faint: '#ffffff26',
    panel: '#ffffff0f',
    good: '#4ade9b',
    title: ['#b9b0ff', '#ffa9c8'],
    rayLightness: 0.76,
  },
  light: {
    paper: '#faf9ff',
    glows: ['#7566f733', '#ec48991f'],
    ink: '#17171f',
    muted: '#5b5c6e',
    faint: '#17171f1f',
    panel: '#ffffffcc',
    good: '#0b7044',
    title: ['#5a49e8', '#d6338a'],
    rayLightness: 0.6,
  },
} as const

type Fill = string | CanvasGradient

interface Lettering {
  size: number
  fill: Fill
  weight?: number
  align?: 'left' | 'center' | 'right'
  /** Longer text loses its middle. */
  maxWidth?: number
  /** Longer text gets smaller instead, as a figure must stay whole. */
  shrinks?: boolean
}

/** The drawing operations that the picture needs. */
export class Brush {
  constructor(readonly context: CanvasRenderingContext2D) {}

  /** `y` is the baseline. Returns the width that the text took. */
  write(text: string, x: number, y: number, lettering: Lettering): number {
    const { context } = this
    const { size, fill, weight = 400, align = 'left', maxWidth = Infinity, shrinks = false } = lettering
    const widthOf = (part: string): number => context.measureText(part).width
    context.font = `${weight} ${size}px ${FONT}`
    if (shrinks) context.font = `${weight} ${size * Math.min(1, maxWidth / widthOf(text))}px ${FONT}`
    const shown = shrinks ? text : cutMiddle(text, part => widthOf(part) <= maxWidth)
    context.textAlign = align
    context.fillStyle = fill
    // The isolate lets a right-to-left name keep its own direction.
    context.fillText(`\u2068${shown}\u2069`, x, y)
    return widthOf(shown)
  }

  box(x: number, y: number, width: number, height: number, radius: number, fill: Fill): void {
    const { context } = this
    context.beginPath()
    context.roundRect(x, y, width, height, radius)
    context.fillStyle = fill
    context.fill()
  }

  /** A track that is filled to `share`. */
  meter(x: number, y: number, width: number, share: number, fill: Fill, track: Fill): void {
    const height = 10
    this.box(x, y, width, height, height / 2, track)
    if (share > 0) this.box(x, y, Math.max(height, width * share), height, height / 2, fill)
  }

  /** `line` is the gradient's two ends. */
  blend([from, to]: readonly [string, string], ...line: [number, number, number, number]): CanvasGradient {
    const gradient = this.context.createLinearGradient(...line)
    gradient.addColorStop(0, from)
    gradient.addColorStop(1, to)
    return gradient
  }

  /** `color` is written as `#rrggbbaa`. */
  glow(x: number, y: number, radius: number, color: string): void {
    const gradient = this.context.createRadialGradient(x, y, 0, x, y, radius)
    gradient.addColorStop(0, color)
    gradient.addColorStop(1, `${color.slice(0, 7)}00`)
    this.box(x - radius, y - radius, 2 * radius, 2 * radius, 0, gradient)
  }
}
