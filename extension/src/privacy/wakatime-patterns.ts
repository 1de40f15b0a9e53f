// What wakatime-cli tries each kind of pattern against. Where its versions differ, the one that hides more counts.
import { posix } from 'node:path'
import { messageOf } from '../errors'
import { folderWith, gitFolderOf, linkTargetOf, realPathOf } from './disk'
import { compileGoPattern, type Match } from './go-regexp'
import { SettingsProblem } from './problem'
import type { Matcher, PrivacySetting, Subject } from './rules'

export const PROJECT_FILE = '.wakatime-project'
const PROJECT_MARKS = [PROJECT_FILE, '.git', '.hg', '.svn']

export function compileWakaTimePattern(setting: PrivacySetting, pattern: string): Matcher {
  const isHiding = setting.startsWith('hide')
  // Only newer versions ignore case in the hiding patterns. A pattern that negates can hide more without that.
  const matches = (isHiding ? [true, false] : [true]).map(ignoresCase => compileMatch(pattern, ignoresCase))
  const textsOf = (subject: Subject): string[] => {
    if (isHiding) return hidingTexts(setting, subject)
    return setting === 'include' ? [entityOf(subject)] : entitiesOf(subject)
  }
  return subject => textsOf(subject).some(text => matches.some(match => match(text)))
}

/** Its failures name the pattern. */
export function compileMatch(pattern: string, ignoresCase = true): Match {
  const naming = <Result>(work: () => Result): Result => {
    try {
      return work()
    } catch (error) {
      throw new SettingsProblem(`The pattern "${pattern}" cannot be used: ${messageOf(error)}.`)
    }
  }
  const match = naming(() => compileGoPattern(pattern, { ignoresCase }))
  return text => naming(() => match(text))
}

/** WakaTime's older client resolved every link, so a rule may have been written for either spelling. */
export function spellingsOf(path: string): string[] {
  return [...new Set([path, realPathOf(path)])]
}

/** The path as wakatime-cli has it. That follows a link to a file, but none to a folder. */
function entityOf({ kind, path }: Subject): string {
  return kind === 'file' ? linkTargetOf(path) : `${path}/`
}

/** wakatime-cli knows no terminals, so one stands for the files of its folder. */
export function entitiesOf(subject: Subject): string[] {
  const spellings = spellingsOf(subject.path)
  const others = subject.kind === 'file' ? spellings : spellings.flatMap(path => [`${path}/`, `${path}/_`])
  return [...new Set([entityOf(subject), ...others])]
}

export function foldersOf({ kind, path }: Subject): string[] {
  return spellingsOf(path).map(each => (kind === 'file' ? posix.dirname(each) : each))
}

function hidingTexts(setting: PrivacySetting, subject: Subject): string[] {
  const { project } = subject
  const names = { hideProjectNames: project?.name, hideBranchNames: project?.branch }
  const name = (names as Partial<Record<PrivacySetting, string>>)[setting]
  return [...new Set([...entitiesOf(subject), ...projectFolders(subject), name])].filter(
    text => text !== undefined,
  )
}

/** Each folder that wakatime-cli can take for the project's. For a worktree that is its repository's. */
function projectFolders(subject: Subject): (string | undefined)[] {
  const { project, workspaceFolder } = subject
  const folders = foldersOf(subject)
  const marked = folders.flatMap(folder => PROJECT_MARKS.map(name => folderWith(name, folder)))
  const roots = project?.root === undefined ? folders : [project.root]
  const given = [...roots, ...(workspaceFolder ? [workspaceFolder] : [])].flatMap(spellingsOf)
  const gitFolder = gitFolderAbove(subject)
  const repository = gitFolder?.replace(/\/(worktrees|modules)\/.*/, '')
  return [
    ...marked,
    ...given,
    repository?.replace(/\/\.(git|bare)$/, ''),
    gitFolder && posix.dirname(gitFolder),
  ]
}

/** Undefined unless the subject is in a worktree or a submodule. */
export function gitFolderAbove(subject: Subject): string | undefined {
  const roots = foldersOf(subject).flatMap(folder => folderWith('.git', folder) ?? [])
  return roots.map(gitFolderOf).find(Boolean)
}
