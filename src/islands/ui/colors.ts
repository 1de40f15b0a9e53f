import {
  C,
  CSS,
  Dart,
  Go,
  HTML,
  Java,
  JavaScript,
  Kotlin,
  PHP,
  Python,
  Ruby,
  Rust,
  Shell,
  SQL,
  Svelte,
  Swift,
  TypeScript,
  Vue,
  YAML,
} from 'linguist-languages'

export const ACCENT = '#7566f7'

/** For the rest of a list, drawn as one. */
export const NEUTRAL = '#8b8ca0'

/** Each is distinct from its neighbours, and shows on both themes' surfaces. */
const PALETTE = [
  ACCENT,
  '#14b8a6',
  '#f59e0b',
  '#ec4899',
  '#3b9eff',
  '#84b81c',
  '#f2704a',
  '#b36cf5',
  '#0fa3c2',
  '#c99a5b',
]

const LANGUAGE_COLORS = new Map<string, string>(
  [
    C,
    CSS,
    Dart,
    Go,
    HTML,
    Java,
    JavaScript,
    Kotlin,
    PHP,
    Python,
    Ruby,
    Rust,
    Shell,
    SQL,
    Svelte,
    Swift,
    TypeScript,
    Vue,
    YAML,
  ].map(({ name, color }) => [name, color]),
)

/** From the name alone, so that a project has one colour on every chart and in every period. */
export function colorOf(name: string): string {
  let hash = 0
  for (const character of name.toLowerCase()) hash = (hash * 31 + character.charCodeAt(0)) % 9973
  return PALETTE[hash % PALETTE.length] ?? ACCENT
}

export function languageColor(name: string): string {
  return LANGUAGE_COLORS.get(name) ?? colorOf(name)
}

export interface Texture {
  /** For an area: the chart library's name of the pattern, and its angle as a CSS gradient. */
  hatching?: { name: string; degrees: number }
  /** For a line: the length of its dashes, or 0. */
  dash: number
}

const SOLID: Texture = { dash: 0 }
const TEXTURES: Texture[] = [
  SOLID,
  { hatching: { name: 'horizontalLines', degrees: 0 }, dash: 6 },
  { hatching: { name: 'verticalLines', degrees: 90 }, dash: 2 },
  { hatching: { name: 'slantedLines', degrees: 135 }, dash: 12 },
]

/** Two names can get the same colour. Where they meet in a chart both keep it, and the later is textured. */
export function texturesFor(colors: string[]): Texture[] {
  return colors.map((color, index) => {
    const earlierUses = colors.slice(0, index).filter(other => other === color).length
    return TEXTURES[earlierUses % TEXTURES.length] ?? SOLID
  })
}
