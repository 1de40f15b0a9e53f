import type { CardTheme } from '../../../src/shared/api/profiles'
import { escapeHtml } from '../../../src/shared/escape-html'
import { sumOf } from '../../../src/shared/sum'

export const SVG_TYPE = 'image/svg+xml; charset=utf-8'

export const CARD = { width: 400, height: 180, padding: 22 }
export const INNER_WIDTH = CARD.width - 2 * CARD.padding

export type Palette = Record<'surface' | 'line' | 'track' | 'ink' | 'muted' | 'accent', string>

/** The values of `src/styles/tokens.css`, which an image on another site cannot load. */
export const PALETTES: Record<CardTheme, Palette> = {
  dark: {
    surface: '#13131b',
    line: '#3d3d4f',
    track: '#252532',
    ink: '#ededf4',
    muted: '#9fa0b5',
    accent: '#aca3ff',
  },
  light: {
    surface: '#ffffff',
    line: '#c4c4d1',
    track: '#e3e3ea',
    ink: '#17171f',
    muted: '#5b5c6e',
    accent: '#5a49e8',
  },
}

const FONTS = "-apple-system, 'Segoe UI', Inter, Roboto, Helvetica, Arial, sans-serif"

type Attributes = Record<string, string | number>

/** Already escaped markup. `element` escapes every plain string, so user text cannot inject markup. */
export interface Markup {
  xml: string
}

export function element(name: string, attributes: Attributes, ...children: (Markup | string)[]): Markup {
  const pairs = Object.entries(attributes).map(
    ([key, value]) => ` ${key}="${typeof value === 'number' ? Number(value.toFixed(2)) : escapeXml(value)}"`,
  )
  const content = children.map(child => (typeof child === 'string' ? escapeXml(child) : child.xml))
  return { xml: `<${name}${pairs.join('')}>${content.join('')}</${name}>` }
}

/** XML cannot hold most control characters even as references, and one would blank the whole image. */
function escapeXml(text: string): string {
  return escapeHtml(text.toWellFormed().replace(/[\p{Cc}\p{Noncharacter_Code_Point}]/gu, ''))
}

const graphemes = new Intl.Segmenter('en')

/** A generous estimate of a character's width in ems, because the reader's font is unknown. */
function widthOf(grapheme: string): number {
  if (/^[ijlt.,:;'|! -]$/.test(grapheme)) return 0.4
  if (/^[mwMW@%]$/.test(grapheme)) return 1
  if (/^[A-Z]$/.test(grapheme)) return 0.76
  return /^[ -~]$/.test(grapheme) ? 0.64 : 1.1
}

export function textWidth(text: string, fontSize: number): number {
  return sumOf([...graphemes.segment(text)], ({ segment }) => widthOf(segment)) * fontSize
}

/** Shortens text with an ellipsis, as SVG neither wraps nor cuts it. */
export function fit(text: string, fontSize: number, maxWidth: number): string {
  let width = 0
  let cutAt = 0
  for (const { segment, index } of graphemes.segment(text)) {
    if (width + fontSize <= maxWidth) cutAt = index
    width += widthOf(segment) * fontSize
    if (width > maxWidth) return `${text.slice(0, cutAt)}…`
  }
  return text
}

interface Canvas {
  width: number
  height: number
  /** The image as text, for screen readers. */
  title: string
  /** The colour of text that sets none. */
  ink: string
}

export function drawImage({ width, height, title, ink }: Canvas, body: Markup[]): string {
  return element(
    'svg',
    {
      xmlns: 'http://www.w3.org/2000/svg',
      width,
      height,
      viewBox: `0 0 ${width} ${height}`,
      role: 'img',
      'font-family': FONTS,
      'font-size': 12,
      fill: ink,
    },
    element('title', {}, title),
    ...body,
  ).xml
}

interface Frame {
  title: string
  username: string
  /** The card's content as text, for screen readers. */
  summary: string
  palette: Palette
}

export function drawCard({ title, username, summary, palette }: Frame, body: Markup[]): string {
  const { width, height, padding } = CARD
  const frame = { x: 0.5, y: 0.5, width: width - 1, height: height - 1, rx: 12 }
  return drawImage({ width, height, title: `${title} of ${username}: ${summary}`, ink: palette.muted }, [
    element('rect', { ...frame, fill: palette.surface, stroke: palette.line }),
    element('text', { x: padding, y: 34, 'font-size': 15, 'font-weight': 600, fill: palette.ink }, title),
    element(
      'text',
      { x: width - padding, y: 34, 'text-anchor': 'end' },
      `@${fit(username, 12, 160)} · `,
      element('tspan', { fill: palette.accent, 'font-weight': 600 }, 'Stint'),
    ),
    ...body,
  ])
}
