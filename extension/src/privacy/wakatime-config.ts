import { readFileSync } from 'node:fs'
import { dirname, isAbsolute, join, resolve } from 'node:path'
import { messageOf } from '../errors'
import { statOf } from './disk'
import { type Ini, parseIni } from './ini'
import { SettingsProblem } from './problem'
import { type PrivacySetting, WAKATIME_PREFIX } from './rules'

const MOST_BYTES = 1_000_000

type Selection = true | string[]
export type PrivacyValues = Partial<Record<PrivacySetting, Selection>>
/** Patterns, each with the name that it gives a project. */
export type NameMap = [pattern: string, name: string][]

export interface WakaTimeConfig {
  /** What Stint's own settings can express. */
  privacy: PrivacyValues
  needsProjectFile: boolean
  needsProject: boolean
  projectMap: NameMap
  submoduleMap: NameMap
  /** The submodules that count as their parent. */
  disabledSubmodules: Selection
  hostname: string | undefined
  apiUrls: string[]
}

/** WakaTime's extension also looks in the folder of a portable editor. */
export function findWakaTimeConfig(env: NodeJS.ProcessEnv, home: string): string {
  const usual = join(home, '.wakatime.cfg')
  const others = [env.WAKATIME_HOME, env.VSCODE_PORTABLE].flatMap(folder =>
    folder?.trim() ? resolve(expandHome(folder.trim(), home), '.wakatime.cfg') : [],
  )
  return others.find(statOf) ?? usual
}

/** Reads a file with its `import_cfg`, whose values win. A file that is missing has no values. */
export function readWithImport(path: string, home: string): Ini {
  const own = readIni(path)
  const named = expandHome(unquote(own.get('settings.import_cfg') ?? ''), home)
  if (!named) return own
  const imported = resolve(dirname(path), named)
  // wakatime-cli skips a missing file too, but it looks for a relative one wherever it happens to run.
  if (!isAbsolute(named) && !statOf(imported))
    throw new SettingsProblem(`${path}: Its import_cfg was not found. Give the whole path.`, path)
  return new Map([...own, ...readIni(imported)])
}

export function readIni(path: string): Ini {
  const found = statOf(path)
  if (!found) return new Map()
  return blaming(path, () => {
    if (!found.isFile()) throw new Error('It is not a file.')
    if (found.size > MOST_BYTES) throw new Error('It is larger than 1 MB.')
    const bytes = readFileSync(path)
    return parseIni(bytes.toString(bytes[0] === 0xff && bytes[1] === 0xfe ? 'utf16le' : 'utf8'))
  })
}

/** Turns any failure into a problem that names the file. */
export function blaming<Result>(path: string, work: () => Result): Result {
  try {
    return work()
  } catch (error) {
    if (error instanceof SettingsProblem && error.file) throw error
    throw new SettingsProblem(`${path}: ${messageOf(error)}`, path)
  }
}

/** Throws at a value whose meaning is not certain. */
export function toWakaTimeConfig(ini: Ini): WakaTimeConfig {
  function valueOf(name: string): string {
    const value = ini.get(name)?.trim() ?? ''
    if (/%\(\w+\)s/.test(value)) throw new Error(`Stint does not fill in the %(…)s of ${name}.`)
    return value
  }
  const section = (name: string): NameMap =>
    [...ini].flatMap(([key, value]): NameMap =>
      key.startsWith(`${name}.`) ? [[key.slice(name.length + 1), unquote(value)]] : [],
    )
  const words = (...keys: string[]): string[] => keys.flatMap(key => valueOf(`settings.${key}`).split(/\s+/))
  const lines = (...names: string[]): string[] =>
    names.flatMap(name => unquote(valueOf(name)).split(/[\r\n]/))
  const hiding = (part: string): string[] =>
    lines(`settings.hide_${part}_names`, `settings.hide_${part}names`, `settings.hide${part}names`).filter(
      Boolean,
    )

  const [files, branches] = [hiding('file'), hiding('branch')]
  const selections: Record<PrivacySetting, Selection> = {
    // wakatime-cli splits these two at every space, not only at line breaks.
    exclude: select(words('exclude', 'ignore')),
    include: words('include').filter(word => word && !/^false$/i.test(word)),
    hideFileNames: select(files),
    hideProjectNames: select(hiding('project')),
    // A hidden file loses its branch too, unless branches have a setting of their own.
    hideBranchNames: select(branches.length > 0 ? branches : files),
  }
  const privacy = Object.entries(selections).flatMap(([name, selection]) => {
    if (selection === true) return [[name, name === 'exclude' ? [`${WAKATIME_PREFIX}.*`] : true]]
    return selection.length > 0 ? [[name, selection.map(pattern => WAKATIME_PREFIX + pattern)]] : []
  })
  return {
    privacy: Object.fromEntries(privacy) as PrivacyValues,
    needsProjectFile: isOn('include_only_with_project_file', ini),
    needsProject: isOn('exclude_unknown_project', ini),
    projectMap: section('projectmap'),
    submoduleMap: section('git_submodule_projectmap'),
    disabledSubmodules: select(lines('git.submodules_disabled')),
    hostname: unquote(valueOf('settings.hostname')) || undefined,
    apiUrls: [
      unquote(valueOf('settings.api_url')),
      ...section('api_urls').map(([, value]) => value.replace(/\|.*/, '')),
    ].filter(Boolean),
  }
}

/** What following a file makes Stint do, as the predicate of a sentence. Empty if it does nothing. */
export function effectsOf(config: WakaTimeConfig): string {
  const { privacy, projectMap, submoduleMap, disabledSubmodules } = config
  const effects = {
    'records no time in excluded files': privacy.exclude,
    'records no time in projects without a .wakatime-project file': config.needsProjectFile,
    'records no time outside projects': config.needsProject,
    'hides file names': privacy.hideFileNames,
    'hides project names': privacy.hideProjectNames,
    'hides branch names': privacy.hideBranchNames,
    'renames projects':
      disabledSubmodules === true || projectMap.length + submoduleMap.length + disabledSubmodules.length,
    'renames this machine': config.hostname,
  }
  return new Intl.ListFormat('en').format(
    Object.entries(effects).flatMap(([words, isSet]) => (isSet ? words : [])),
  )
}

/** The parts of a file that Stint follows, but has no setting for. */
export function notAdoptable(config: WakaTimeConfig): string[] {
  const { disabledSubmodules } = config
  const parts = {
    include_only_with_project_file: config.needsProjectFile,
    exclude_unknown_project: config.needsProject,
    hostname: config.hostname,
    '[projectmap]': config.projectMap.length,
    '[git_submodule_projectmap]': config.submoduleMap.length,
    submodules_disabled: disabledSubmodules === true || disabledSubmodules.length,
  }
  return Object.entries(parts).flatMap(([name, isSet]) => (isSet ? name : []))
}

/** Adopting only ever adds to what a setting already selects. */
export function mergeSetting(current: unknown, adopted: Selection): true | unknown[] {
  if (current === true || adopted === true) return true
  const existing: unknown[] = Array.isArray(current) ? current : []
  return [...new Set([...existing, ...adopted])]
}

/** wakatime-cli takes quotes and `yes` for parts of a pattern. They are read as they were surely meant. */
function select(items: string[]): Selection {
  const patterns = items.map(unquote).filter(item => item && !/^false$/i.test(item))
  const isAll = patterns.some(item => /^true$/i.test(item)) || /^(yes|on|1)$/i.test(patterns.join())
  return isAll || patterns
}

function isOn(key: string, ini: Ini): boolean {
  const value = unquote(ini.get(`settings.${key}`) ?? '')
  if (/^(true|t|1)$/i.test(value)) return true
  if (/^(false|f|0|no|off|)$/i.test(value)) return false
  throw new Error(`${key} must be true or false.`)
}

function unquote(value: string): string {
  return value
    .trim()
    .replace(/^["']+|["']+$/g, '')
    .trim()
}

function expandHome(path: string, home: string): string {
  return path.replace(/^~(?=[\\/]|$)/, () => home)
}
