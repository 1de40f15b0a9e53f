import { posix } from 'node:path'
import { folderWith, perTurn, statOf } from './disk'
import type { Ini } from './ini'
import { SettingsProblem } from './problem'
import { compileRules, type Hidden, type PrivacyRules, type Subject } from './rules'
import {
  blaming,
  type NameMap,
  readIni,
  readWithImport,
  toWakaTimeConfig,
  type WakaTimeConfig,
} from './wakatime-config'
import {
  compileMatch,
  entitiesOf,
  foldersOf,
  gitFolderAbove,
  PROJECT_FILE,
  spellingsOf,
} from './wakatime-patterns'

/** A project's own settings, which wakatime-cli lays over those of the user. */
const PROJECT_CONFIG = '.wakatime'

type Rename = (text: string) => string | undefined

/**
 * Adds the rules of WakaTime's file at `path`, and of the `.wakatime` file nearest to each subject, as they are now.
 * Each set is applied by itself, so that no set's `include` or `false` undoes what another hides.
 */
export function withWakaTimeRules(
  own: PrivacyRules,
  path: string,
  home: string,
): PrivacyRules | SettingsProblem {
  let ini: Ini
  let usual: PrivacyRules
  try {
    ini = readWithImport(path, home)
    usual = rulesOf(ini, path, home)
  } catch (error) {
    return error as SettingsProblem
  }
  const ofProject = perTurn(file => rulesOf(new Map([...ini, ...readIni(file)]), file, home))

  function setsFor(subject: Subject): PrivacyRules[] {
    const files = foldersOf(subject).flatMap(folder => projectConfigAbove(folder) ?? [])
    return [...files.map(file => ofProject(file)), usual, own]
  }

  return {
    excludes: subject => setsFor(subject).some(rules => rules.excludes(subject)),
    hides: subject => hiddenByAny(setsFor(subject).map(rules => rules.hides(subject))),
    renames: subject =>
      setsFor(subject)
        .map(rules => rules.renames(subject))
        .find(Boolean),
  }
}

export function projectConfigAbove(start: string): string | undefined {
  const folder = folderWith(PROJECT_CONFIG, start, { isFile: true })
  return folder && `${folder}/${PROJECT_CONFIG}`
}

function rulesOf(ini: Ini, file: string, home: string): PrivacyRules {
  const rules = blaming(file, () => compileConfig(toWakaTimeConfig(ini), home))
  return {
    excludes: subject => blaming(file, () => rules.excludes(subject)),
    hides: subject => blaming(file, () => rules.hides(subject)),
    renames: subject => blaming(file, () => rules.renames(subject)),
  }
}

function compileConfig(config: WakaTimeConfig, home: string): PrivacyRules {
  const rules = compileRules(config.privacy, home)
  if (rules instanceof SettingsProblem) throw rules
  const renames = compileRenaming(config)
  return {
    excludes: subject =>
      rules.excludes(subject) ||
      (config.needsProjectFile && !hasProjectFile(subject) && !wasAllowed(subject)) ||
      (config.needsProject && !subject.project && !renames(subject)),
    hides(subject) {
      const name = renames(subject)
      if (!name) return rules.hides(subject)
      // For a mapped project, wakatime-cli matches the new name, and takes the file's folder for the project's.
      const mapped = { ...subject, project: { ...subject.project, name, root: undefined } }
      return hiddenByAny([rules.hides(subject), rules.hides(mapped)])
    },
    renames,
  }
}

function hiddenByAny(all: Hidden[]): Hidden {
  const isHidden = (part: keyof Hidden): boolean => all.some(hidden => hidden[part])
  return { file: isHidden('file'), project: isHidden('project'), branch: isHidden('branch') }
}

function hasProjectFile(subject: Subject): boolean {
  const [asOpened = ''] = foldersOf(subject)
  return folderWith(PROJECT_FILE, asOpened) !== undefined
}

/** A project that was deleted while its heartbeats waited has no `.wakatime-project` left, but had one then. */
function wasAllowed({ hidden, project }: Subject): boolean {
  return hidden !== undefined && project?.root !== undefined && !statOf(project.root)
}

/** A `.wakatime-project` file wins over the maps. */
function compileRenaming({
  projectMap,
  submoduleMap,
  disabledSubmodules,
}: WakaTimeConfig): PrivacyRules['renames'] {
  const [byPath, bySubmodule] = [compileMap(projectMap), compileMap(submoduleMap)]
  const disabled = (disabledSubmodules === true ? [''] : disabledSubmodules).map(pattern =>
    compileMatch(pattern),
  )
  if (projectMap.length + submoduleMap.length + disabled.length === 0) return () => undefined

  return subject => {
    if (hasProjectFile(subject)) return undefined
    const { workspaceFolder } = subject
    const paths = [...entitiesOf(subject), ...(workspaceFolder ? spellingsOf(workspaceFolder) : [])]
    const mapped = paths.map(path => byPath(path)).find(Boolean)
    const gitFolder = gitFolderAbove(subject) ?? ''
    const parent = /^(.*?)\/\.git\/modules\//.exec(gitFolder)?.[1]
    if (mapped !== undefined || parent === undefined) return mapped
    return disabled.some(match => match(gitFolder)) ? posix.basename(parent) : bySubmodule(gitFolder)
  }
}

/** In a name, `{0}` or the first `{}` stands for the pattern's first group. */
function compileMap(map: NameMap): Rename {
  const entries = map.map(([pattern, name]) => ({ match: compileMatch(pattern), name }))
  return text => {
    for (const { match, name } of entries) {
      const groups = match(text)?.slice(1)
      let next = 0
      if (groups && name)
        return name.replace(/\{(\d*)\}/g, (_, index: string) => groups[index ? Number(index) : next++] ?? '')
    }
    return undefined
  }
}
