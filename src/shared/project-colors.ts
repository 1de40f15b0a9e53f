/**
 * The colours that projects are given. Each shows on both themes. The first eight stay apart from each other with
 * any kind of colour blindness.
 */
export const PROJECT_COLORS = {
  violet: '#7d67f8',
  amber: '#f9a307',
  mint: '#40d0af',
  pink: '#eb337e',
  sky: '#679eed',
  green: '#2b8159',
  rust: '#bb4f08',
  lilac: '#e2b2fb',
  navy: '#3264a5',
  lime: '#95c548',
  purple: '#b04ac7',
  sand: '#a9854d',
} as const

export const PALETTE: string[] = Object.values(PROJECT_COLORS)

/** The colour of the entry that sums a list's remainder. */
export const REST_COLOR = '#8b8ca0'

/** How many projects a chart names, and so how many of the largest must be easy to tell apart. */
export const CHARTED_PROJECTS = 6

/** A colour that follows from a name alone, for what has no stored one. */
export function colorOfName(name: string): string {
  let hash = 0
  for (const character of name.toLowerCase()) hash = (hash * 31 + character.charCodeAt(0)) % 9973
  return PALETTE[hash % PALETTE.length] ?? PROJECT_COLORS.violet
}
