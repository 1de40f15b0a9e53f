/** Translations by their English text, as in gettext. An input's name is listed as `field:<name>`. */
type Catalog = Partial<Record<string, string>>

const PLACEHOLDER = /\{(\w+)\}/g
const ONE_WORD = /^(field|count|limit|word\d?)$/
/** What the server joins texts with: `a.csv, line 3 ("x")`, or `time is required; entity is required`. */
const JOINT = /([:;,] | \(|\)[;,] |\)$)/

/**
 * Returns a function that finds the entry which a text was made from, and fills its translation.
 * `{field}` is an input's name, `{count}` and `{limit}` are numbers, and `{cause}` is translated in its turn.
 * Any other placeholder is copied, so a user's own words never change. `{word}` matches no space.
 */
export function createTranslator(catalog: Catalog, locale: string): (english: string) => string {
  // The entry with the most fixed text wins: "at most {limit} items" over "at most {limit}".
  const fixedLength = (key: string): number => key.replace(PLACEHOLDER, '').length
  const entries = Object.keys(catalog)
    .sort((a, b) => fixedLength(b) - fixedLength(a))
    .map(key => [patternOf(key), catalog[key] ?? ''] as const)

  function fill(name: string, value = ''): string {
    if (name === 'cause') return translate(value)
    if (name === 'field') {
      // "extraItems.0.unitPrice" is named by its last word, and "Password" has a capital only as a subject.
      const word = value.replace(/(\.\d+)+$/, '').replace(/^.*\./, '')
      return catalog[`field:${word}`] ?? catalog[`field:${word.toLowerCase()}`] ?? value
    }
    const number = name === 'count' || name === 'limit' ? Number(value.replaceAll(',', '')) : NaN
    return isNaN(number) ? value : number.toLocaleString(locale, { maximumFractionDigits: 20 })
  }

  function lookUp(english: string): string | undefined {
    const [pattern, translation] = entries.find(([each]) => each.test(english)) ?? []
    const values = pattern?.exec(english)?.groups
    return translation?.replace(PLACEHOLDER, (_whole, name: string) => fill(name, values?.[name]))
  }

  /** Translates the longest run of leading parts that is an entry, or copies the first, and goes on from there. */
  function translate(english: string): string {
    const parts = english.split(JOINT)
    for (let end = parts.length; ; end -= 2) {
      const head = lookUp(parts.slice(0, end).join('')) ?? (end === 1 ? parts[0] : undefined)
      if (head === undefined) continue
      const [joint, ...rest] = parts.slice(end)
      return joint === undefined ? head : head + joint + translate(rest.join(''))
    }
  }
  return translate
}

function patternOf(key: string): RegExp {
  const source = key
    .replace(/[$()*+.?[\\\]^|]/g, '\\$&')
    .replace(PLACEHOLDER, (_whole, name: string) => `(?<${name}>${ONE_WORD.test(name) ? '\\S+' : '.*?'})`)
  // A sentence loses its capital when the server quotes it in another.
  return new RegExp(`^${source}$`, 'is')
}
