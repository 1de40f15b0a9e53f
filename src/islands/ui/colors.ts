import { OTHER_LANGUAGE } from '../../shared/missing-names'
import { colorOfName, PALETTE, REST_COLOR } from '../../shared/project-colors'
import * as languages from './colored-languages'

export const ACCENT = '#7566f7'

/** Agents' work, where it is drawn beside the user's own in `ACCENT`. */
export const AGENT_COLOR = '#14b8a6'

/** The colour of the entry that sums a list's remainder. */
export const NEUTRAL = REST_COLOR

const LANGUAGE_COLORS = new Map<string, string>(
  Object.values(languages).map(({ name, color }) => [name, color]),
)

export type ColorOf = (name: string) => string

export const colorOf: ColorOf = colorOfName

/** Distinct colours for a list of members or of a team's projects. The user's own projects have `$projectColors`. */
export function colorsFor(names: string[]): ColorOf {
  const colors = new Map([...new Set(names)].map((name, index) => [name, PALETTE[index % PALETTE.length]]))
  return name => colors.get(name) ?? colorOfName(name)
}

export function languageColor(name: string): string {
  return name === OTHER_LANGUAGE ? NEUTRAL : (LANGUAGE_COLORS.get(name) ?? colorOfName(name))
}
