import type { SharedReview } from '../../../shared/api/review'
import type { ReviewWords } from '../../../stores/review/words'
import { weekdayName } from '../../ui/clock-labels'
import { ACCENT, AGENT_COLOR, languageColor } from '../../ui/colors'
import { onRing, peakOf, raysOf, RING, weekFrom } from '../shapes'
import { Brush, FONT, type Look, PAINTS } from './brush'

export interface Subject {
  /** The picture names every project that it is given. */
  review: SharedReview
  words: ReviewWords
  look: Look
  weekStart: number
}

interface Scene extends Subject {
  brush: Brush
  paint: (typeof PAINTS)[Look]
}

/** A strip across the picture. It draws from its own top edge. */
interface Band {
  height: number
  draw: (scene: Scene) => void
}

/** A line with a meter below it. */
interface Meter {
  name: string
  value: string
  share: number
  color: string
  note?: { text: string; color: string }
}

const WIDTH = 1080
const MARGIN = 56
const GAP = 20
const PADDING = 32
const INNER = WIDTH - 2 * MARGIN
const HALF = (INNER - GAP) / 2
const METER_HEIGHT = 64
const TITLE_HEIGHT = 76
const PICTURED_LANGUAGES = 4

/** A canvas does not wait for a font, and Inter has a file for each script. If one fails, a system font serves. */
export async function loadFonts({ review, words }: Subject): Promise<void> {
  await document.fonts.load(`1em ${FONT}`, JSON.stringify([review, words.text])).catch(() => undefined)
}

/** Draws a year as a poster that is `pixels` wide, and as high as what there is to show. */
export function drawPicture(canvas: HTMLCanvasElement, subject: Subject, pixels: number): void {
  const density = pixels / WIDTH
  const bands = bandsOf(subject)
  const height = bands.reduce((sum, band) => sum + band.height + GAP, MARGIN - GAP)
  Object.assign(canvas, { width: pixels, height: Math.floor(height * density) })
  const context = canvas.getContext('2d')
  if (!context) return
  context.scale(density, density)
  const [brush, paint] = [new Brush(context), PAINTS[subject.look]]
  brush.box(0, 0, WIDTH, height, 0, paint.paper)
  brush.glow(0, 0, 1000, paint.glows[0])
  brush.glow(WIDTH, height, 900, paint.glows[1])
  for (const band of bands) {
    band.draw({ ...subject, brush, paint })
    context.translate(0, band.height + GAP)
  }
}

function bandsOf({ review, words: { text, total, labels } }: Subject): Band[] {
  const { totalDuration, agents, projects } = review
  const bands: Band[] = [
    { height: 620, draw: drawTop },
    { height: 170, draw: drawHighlights },
  ]
  if (totalDuration > 0) bands.push({ height: panelHeight(PICTURED_LANGUAGES), draw: drawHabits })
  if (agents) {
    const sides = [
      { name: review.username, duration: totalDuration, color: ACCENT },
      { name: agents.names.join(', ') || text.agents, duration: agents.duration, color: AGENT_COLOR },
    ]
    bands.push(comparing(text.besideAgents, sides, total))
  }
  const named = projects.map(project => ({ ...project, name: labels.name(project.name) }))
  if (named.length > 0) bands.push(comparing(text.projects, named, total))
  return bands
}

function panelHeight(meterRows: number): number {
  return TITLE_HEIGHT + meterRows * METER_HEIGHT + 12
}

function drawTop(scene: Scene): void {
  const { brush, paint, review, words } = scene
  drawLogo(scene)
  const [muted, maxWidth] = [{ size: 28, fill: paint.muted, shrinks: true }, 420]
  brush.write(words.text.yearOf({ name: review.username }), MARGIN, 220, { ...muted, weight: 500, maxWidth })
  const fill = brush.blend(paint.title, MARGIN, 0, MARGIN + maxWidth, 0)
  brush.write(String(review.year), MARGIN - 6, 362, { size: 156, weight: 700, fill })
  brush.write(words.extent(review) ?? '', MARGIN, 404, { ...muted, size: 22, maxWidth })
  const total = { size: 84, weight: 600, fill: paint.ink, shrinks: true, maxWidth }
  brush.write(words.total(review.totalDuration), MARGIN, 512, total)
  brush.write(words.text.onDays(review.activeDays), MARGIN, 558, { ...muted, maxWidth })
  drawRing(scene)
}

function drawLogo({ brush, paint }: Scene): void {
  const unit = 1.5
  const bars = [
    [7, 8, 12],
    [11, 14, 14],
    [9, 20, 9],
  ] as const
  brush.box(MARGIN, MARGIN, 32 * unit, 32 * unit, 8 * unit, '#6d5efc')
  for (const [x, y, width] of bars)
    brush.box(MARGIN + x * unit, MARGIN + y * unit, width * unit, 4 * unit, 2 * unit, '#fff')
  brush.write('Stint', MARGIN + 64, MARGIN + 36, { size: 32, weight: 600, fill: paint.ink })
}

function drawRing({ brush, paint, review, words }: Scene): void {
  const { context } = brush
  context.save()
  context.translate(762, 328)
  context.scale(1.33, 1.33)
  Object.assign(context, { lineWidth: 1.4, lineCap: 'round' })
  for (const { path, color } of raysOf(review, paint.rayLightness)) {
    context.strokeStyle = color ?? paint.faint
    context.stroke(new Path2D(path))
  }
  const lettering = { size: 12, fill: paint.muted, align: 'center' } as const
  context.textBaseline = 'middle'
  review.monthly.forEach((_, index) =>
    brush.write(words.month(index, 'narrow'), ...onRing((index + 0.5) / 12, RING.months), lettering),
  )
  brush.write(words.text.ringCaption, 0, 0, lettering)
  context.restore()
}

function drawHighlights({ brush, paint, review, words }: Scene): void {
  const highlights = words.highlights(review)
  const step = (INNER - PADDING) / highlights.length
  brush.box(MARGIN, 0, INNER, 170, 28, paint.panel)
  highlights.forEach(({ label, value, detail }, index) => {
    const x = MARGIN + PADDING + index * step
    const small = { size: 21, fill: paint.muted, shrinks: true, maxWidth: step - 24 }
    brush.write(label, x, 50, small)
    brush.write(value, x, 102, { ...small, size: 44, weight: 600, fill: paint.ink })
    brush.write(detail, x, 138, small)
  })
}

function drawHabits(scene: Scene): void {
  const { brush, paint, review, words, weekStart } = scene
  const { text, formats, labels } = words
  const height = panelHeight(PICTURED_LANGUAGES)
  drawPanel(scene, text.languages, MARGIN, HALF, height)
  review.languages.slice(0, PICTURED_LANGUAGES).forEach(({ name, duration, change }, row) => {
    const [share, trend] = [duration / review.totalDuration, words.trend(change)]
    const note = trend && {
      text: `${trend.isRising ? '↑' : '↓'} ${trend.amount}`,
      color: trend.isRising ? paint.good : paint.muted,
    }
    const meter = { name: labels.language(name), value: formats.percent(share), color: languageColor(name) }
    drawMeter(scene, { ...meter, share, note }, 0, row)
  })

  const left = MARGIN + HALF + GAP
  drawPanel(scene, text.rhythm, left, HALF, height)
  const [step, floor] = [(HALF - 2 * PADDING + 12) / 7, height - 64]
  const peak = peakOf(review.weekdays)
  weekFrom(weekStart).forEach((weekday, index) => {
    const share = (review.weekdays[weekday] ?? 0) / (review.weekdays[peak] ?? 1)
    const [x, length] = [left + PADDING + index * step, Math.max(4, share * (floor - TITLE_HEIGHT - 12))]
    const fill =
      weekday === peak ? brush.blend(['#ec6fd0', ACCENT], 0, floor - length, 0, floor) : `${ACCENT}99`
    brush.box(x, floor - length, step - 12, length, 10, share > 0 ? fill : paint.faint)
    const lettering = { size: 19, fill: paint.muted, align: 'center' } as const
    brush.write(weekdayName(formats, weekday, 'short'), x + step / 2 - 6, floor + 32, lettering)
  })
}

/** A wide panel of times in two columns, each measured against the longest. */
function comparing(
  title: string,
  rows: { name: string; duration: number; color: string }[],
  format: (ms: number) => string,
): Band {
  const height = panelHeight(Math.ceil(rows.length / 2))
  const mostMs = Math.max(...rows.map(row => row.duration))
  return {
    height,
    draw(scene) {
      drawPanel(scene, title, MARGIN, INNER, height)
      rows.forEach(({ name, duration, color }, index) => {
        const meter = { name, color, value: format(duration), share: duration / mostMs }
        drawMeter(scene, meter, index % 2, Math.floor(index / 2))
      })
    },
  }
}

function drawPanel({ brush, paint }: Scene, title: string, x: number, width: number, height: number): void {
  brush.box(x, 0, width, height, 28, paint.panel)
  brush.write(title, x + PADDING, 52, { size: 22, weight: 600, fill: paint.muted })
}

function drawMeter({ brush, paint }: Scene, meter: Meter, column: number, row: number): void {
  const { name, value, share, color, note } = meter
  const [x, y] = [MARGIN + PADDING + column * (HALF + GAP), TITLE_HEIGHT + row * METER_HEIGHT + 24]
  const width = HALF - 2 * PADDING
  let free =
    width - brush.write(value, x + width, y, { size: 25, weight: 600, fill: paint.ink, align: 'right' }) - 16
  if (note)
    free -=
      brush.write(note.text, x + free, y, { size: 19, weight: 500, fill: note.color, align: 'right' }) + 16
  brush.write(name, x, y, { size: 25, weight: 500, fill: paint.ink, maxWidth: free })
  brush.meter(x, y + 12, width, share, color, paint.faint)
}
