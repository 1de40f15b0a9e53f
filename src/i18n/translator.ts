/** Translations by their English text, as in gettext. An input's name is listed as `field:<name>`. */
type Catalog = Partial<Record<string, string>>

const PLACEHOLDER = /\{(\w+)\}/g

/**
 * Returns a function that finds the entry which a text was made from, and fills its translation.
 * `{field}` is an input's name, `{count}` and `{limit}` are numbers, and `{cause}` is translated in its turn.
 * Any other placeholder is copied, so a user's own words never change.
 */
export function createTranslator(catalog: Catalog, locale: string): (english: string) => string {
  // The entry with the most fixed text wins: "at most {limit} items" over "at most {limit}".
  const fixedLength = (key: string): number => key.replace(PLACEHOLDER, '').length
  const keys = Object.keys(catalog).sort((a, b) => fixedLength(b) - fixedLength(a))

  function fill(name: string, value: string): string {
    if (name === 'cause') return translate(value)
    if (name === 'field') {
      // "extraItems.0.unitPrice" is named by its last word, and "Password" has a capital only as a subject.
      const word = value.replace(/(\.\d+)+$/, '').replace(/^.*\./, '')
      return catalog[`field:${word}`] ?? catalog[`field:${word.toLowerCase()}`] ?? value
    }
    const number = name === 'count' || name === 'limit' ? Number(value.replaceAll(',', '')) : NaN
    return isNaN(number) ? value : number.toLocaleString(locale, { maximumFractionDigits: 20 })
  }

  function translate(english: string): string {
    for (const key of keys) {
      const match = patternOf(key).exec(english)
      if (match)
        return (catalog[key] ?? '').replace(PLACEHOLDER, (_whole, name: string) =>
          fill(name, match.groups?.[name] ?? ''),
        )
    }
    return english
  }
  return translate
}

function patternOf(key: string): RegExp {
  const source = key
    .replace(/[$()*+.?[\\\]^|]/g, '\\$&')
    .replace(PLACEHOLDER, (_whole, name: string) => `(?<${name}>${name === 'field' ? '\\S+' : '.*?'})`)
  return new RegExp(`^${source}$`, 's')
}
