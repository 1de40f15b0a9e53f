/** Values by `section.key`, in lower case. A list keeps its line breaks. */
export type Ini = Map<string, string>

const LOOKS_LIKE_SETTING = /^(\w+\s*=|\[\w+\]$)/
const ASSIGNMENT = /^(?:"""(.*?)"""|"(.*?)"|`(.*?)`|([^=:]+?))\s*[=:]\s*(.*)$/s

/**
 * Reads the dialect of wakatime-cli, in which indented lines continue a value. The `ini` package reads those as
 * keys, and rewrites the backslashes and brackets of their patterns. Throws at a line that makes no sense.
 */
export function parseIni(text: string): Ini {
  const lines = text.replace(/^\uFEFF/, '').split(/\r?\n/)
  const ini: Ini = new Map()
  let section = ''
  let open: { name: string; indent: number; lastLine: number } | undefined

  for (let at = 0; at < lines.length; at++) {
    const raw = lines[at] ?? ''
    const [line, indent] = [raw.trim(), raw.search(/\S/)]
    // wakatime-cli takes a comment that is indented within a list for one of its patterns.
    const isInList = indent > 0 && open?.lastLine === at - 1
    if (line === '' || (/^[#;]/.test(line) && !isInList)) continue

    // Older clients also allowed indented settings, and blank lines within a list.
    const isBelowKey = isInList && indent > (open?.indent ?? 0)
    if (open && indent > 0 && (isBelowKey || !LOOKS_LIKE_SETTING.test(line))) {
      ini.set(open.name, `${ini.get(open.name) ?? ''}\n${line}`)
      open.lastLine = at
    } else if (line.startsWith('[')) {
      if (!line.includes(']')) throw new Error(`Line ${at + 1} does not close its section.`)
      section = line.slice(1, line.lastIndexOf(']')).trim()
      open = undefined
    } else {
      const [, ...groups] = ASSIGNMENT.exec(line) ?? []
      const first = groups.pop()
      // The line is not quoted, as it may hold an API key.
      if (first === undefined) throw new Error(`Line ${at + 1} is neither a setting nor indented.`)
      const { value, lastLine } = readValue(first, lines, at)
      open = { name: `${section}.${groups.join('')}`.toLowerCase(), indent, lastLine }
      ini.set(open.name, value)
      at = lastLine
    }
  }
  return ini
}

/** Reads a value up to its indented lines: quoted over several lines, continued by backslashes, or plain. */
function readValue(first: string, lines: string[], start: number): { value: string; lastLine: number } {
  let [value, lastLine] = [first, start]
  const quote = /^("""|`)/.exec(first)?.[0]
  if (quote) {
    while (value.lastIndexOf(quote) < quote.length) {
      if (++lastLine === lines.length) throw new Error(`Line ${start + 1} does not close its quotes.`)
      value += `\n${lines[lastLine] ?? ''}`
    }
    return { value: value.slice(quote.length, value.lastIndexOf(quote)), lastLine }
  }
  if (value.endsWith('\\')) {
    while (value.endsWith('\\')) value = value.slice(0, -1) + (lines[++lastLine] ?? '').trim()
    return { value, lastLine }
  }
  const bare = value.replace(/[#;].*/s, '').trim()
  return { value: /^("[^"]*"|'[^']*')$/.test(bare) ? bare.slice(1, -1) : bare, lastLine }
}
