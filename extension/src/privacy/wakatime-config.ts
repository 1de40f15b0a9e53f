import { readFile, stat } from 'node:fs/promises'
import { hasCode } from '../errors'
import { REGEX_PREFIX, type PrivacySetting } from './rules'

const MOST_BYTES = 1_000_000

export type PrivacyValues = Partial<Record<PrivacySetting, true | string[]>>

export interface WakaTimeConfig {
  privacy: PrivacyValues
  /** Privacy options that are switched on and have no counterpart in Stint. */
  unsupported: string[]
  apiUrls: string[]
}

/** Each setting's keys in `.wakatime.cfg`, older spellings last. */
const KEYS: [PrivacySetting, string[]][] = [
  ['exclude', ['exclude', 'ignore']],
  ['include', ['include']],
  ['hideFileNames', ['hide_file_names', 'hide_filenames', 'hidefilenames']],
  ['hideProjectNames', ['hide_project_names', 'hide_projectnames', 'hideprojectnames']],
  ['hideBranchNames', ['hide_branch_names', 'hide_branchnames', 'hidebranchnames']],
]
const UNSUPPORTED_KEYS = ['include_only_with_project_file', 'exclude_unknown_project']

export async function readWakaTimeConfig(path: string): Promise<WakaTimeConfig | undefined> {
  try {
    if ((await stat(path)).size > MOST_BYTES) throw new Error(`${path} is larger than 1 MB.`)
    return parseWakaTimeConfig(await readFile(path, 'utf8'))
  } catch (error) {
    if (hasCode(error, 'ENOENT')) return undefined
    throw error
  }
}

export function parseWakaTimeConfig(text: string): WakaTimeConfig {
  const values = parseIni(text)
  const setting = (key: string): string[] => values.get(`settings.${key}`) ?? []
  const isWord = (lines: string[], word: string): boolean => lines.join().toLowerCase() === word

  const privacy: PrivacyValues = {}
  for (const [name, keys] of KEYS) {
    const lines = keys.map(setting).find(found => found.length > 0)
    if (!lines || isWord(lines, 'false')) continue
    // Stint's patterns ignore case already, and JavaScript has no inline flag for it.
    if (!isWord(lines, 'true')) privacy[name] = lines.map(line => REGEX_PREFIX + line.replace(/^\(\?i\)/, ''))
    else privacy[name] = name.startsWith('hide') ? true : ['**']
  }

  const extraServers = [...values].flatMap(([key, lines]) => (key.startsWith('api_urls.') ? lines : []))
  return {
    privacy,
    unsupported: UNSUPPORTED_KEYS.filter(key => isWord(setting(key), 'true')),
    apiUrls: [...setting('api_url'), ...extraServers.map(line => line.replace(/\|.*/, ''))],
  }
}

/** Adopting only ever adds to what a setting already selects. */
export function mergeSetting(current: unknown, adopted: true | string[]): true | unknown[] {
  if (current === true || adopted === true) return true
  const existing: unknown[] = Array.isArray(current) ? current : []
  return [...new Set([...existing, ...adopted])]
}

/**
 * The lines of each `section.key`. The file is in Python's dialect, where indented lines continue a value;
 * the `ini` package reads those as keys and rewrites the backslashes and brackets of their patterns.
 */
function parseIni(text: string): Map<string, string[]> {
  const values = new Map<string, string[]>()
  let section = ''
  let value: { indent: number; lines: string[] } | undefined
  for (const raw of text.replace(/^\uFEFF/, '').split('\n')) {
    const line = raw.trim()
    if (line === '' || /^[#;]/.test(line)) continue
    const indent = raw.search(/\S/)
    if (value && indent > value.indent) {
      value.lines.push(line)
    } else if (/^\[.*\]$/.test(line)) {
      section = line.slice(1, -1).toLowerCase()
      value = undefined
    } else {
      const [, key = '', first = ''] = /^([^=]*)=(.*)$/.exec(line) ?? []
      value = { indent, lines: [first.trim()].filter(Boolean) }
      values.set(`${section}.${key.trim().toLowerCase()}`, value.lines)
    }
  }
  return values
}
