import { OTHER_LANGUAGE } from '../../shared/missing-names'
import { colorOfName, PALETTE, REST_COLOR } from '../../shared/project-colors'

export const ACCENT = '#7566f7'

/** Agents' work, where it is drawn beside the user's own in `ACCENT`. */
export const AGENT_COLOR = '#14b8a6'

/** The colour of the entry that sums a list's remainder. */
export const NEUTRAL = REST_COLOR

/** Languages' colours, copied from GitHub's Linguist, whose package is too large for the browser's bundle. */
const LANGUAGE_COLORS = new Map(
  Object.entries({
    C: '#555555',
    CSS: '#663399',
    Dart: '#00b4ab',
    Go: '#00add8',
    HTML: '#e34c26',
    Java: '#b07219',
    JavaScript: '#f1e05a',
    Kotlin: '#a97bff',
    PHP: '#4f5d95',
    // Lighter than Linguist's, which cannot be told from TypeScript's.
    Python: '#8fb8dc',
    Ruby: '#701516',
    Rust: '#dea584',
    Shell: '#89e051',
    SQL: '#e38c00',
    Svelte: '#ff3e00',
    Swift: '#f05138',
    TypeScript: '#3178c6',
    Vue: '#41b883',
    YAML: '#cb171e',
  }),
)

export type ColorOf = (name: string) => string

/** Distinct colours for a list of members or of a team's projects. The user's own projects have `$projectColors`. */
export function colorsFor(names: string[]): ColorOf {
  const colors = new Map([...new Set(names)].map((name, index) => [name, PALETTE[index % PALETTE.length]]))
  return name => colors.get(name) ?? colorOfName(name)
}

export function languageColor(name: string): string {
  return name === OTHER_LANGUAGE ? NEUTRAL : (LANGUAGE_COLORS.get(name) ?? colorOfName(name))
}
