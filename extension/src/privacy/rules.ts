import picomatch from 'picomatch'
import * as z from 'zod/mini'
import { messageOf } from '../errors'
import { normalisePath } from '../project/paths'
import { SettingsProblem } from './problem'
import { compileWakaTimePattern } from './wakatime-patterns'

const REGEX_PREFIX = 'regex:'
/** Starts a pattern that is read and tried as wakatime-cli does it. */
export const WAKATIME_PREFIX = 'wakatime:'

const Patterns = z.array(z.string().check(z.minLength(1), z.maxLength(1000))).check(z.maxLength(500))
const Selection = z.union([z.boolean(), Patterns])

export const PRIVACY_SETTINGS = [
  'exclude',
  'include',
  'hideFileNames',
  'hideProjectNames',
  'hideBranchNames',
] as const
export type PrivacySetting = (typeof PRIVACY_SETTINGS)[number]

export interface Hidden {
  file: boolean
  project: boolean
  branch: boolean
}

/** What the patterns are tried against. */
export interface Subject {
  kind: 'file' | 'terminal'
  path: string
  project?: { name: string; root?: string; branch?: string }
  workspaceFolder?: string
  /** Set if it passed the rules when it was recorded. */
  hidden?: Hidden
}

/** Each throws a `SettingsProblem` if a rule that applies to the subject cannot be used. */
export interface PrivacyRules {
  excludes: (subject: Subject) => boolean
  hides: (subject: Subject) => Hidden
  /** The name to send in place of the project's own, if there is one. */
  renames: (subject: Subject) => string | undefined
}

export type Matcher = (subject: Subject) => boolean

export function compileRules(
  settings: Partial<Record<PrivacySetting, unknown>>,
  home: string,
): PrivacyRules | SettingsProblem {
  const matcher = (name: PrivacySetting): Matcher => compileSetting(name, settings[name] ?? false, home)
  try {
    const [exclude, include] = [matcher('exclude'), matcher('include')]
    const [file, project, branch] = [
      matcher('hideFileNames'),
      matcher('hideProjectNames'),
      matcher('hideBranchNames'),
    ]
    return {
      excludes: subject => exclude(subject) && !include(subject),
      hides: subject => ({ file: file(subject), project: project(subject), branch: branch(subject) }),
      renames: () => undefined,
    }
  } catch (error) {
    return new SettingsProblem(messageOf(error))
  }
}

function compileSetting(name: PrivacySetting, value: unknown, home: string): Matcher {
  const { data: selection } = Selection.safeParse(value)
  if (selection === undefined) {
    throw new Error(`stint.${name} takes a list of at most 500 patterns, each of 1 to 1,000 characters.`)
  }
  if (typeof selection === 'boolean') return () => selection

  const matchers = selection.map((pattern): Matcher => {
    if (pattern.startsWith(WAKATIME_PREFIX))
      return compileWakaTimePattern(name, pattern.slice(WAKATIME_PREFIX.length))
    try {
      const test = compilePattern(pattern, home)
      return subject => spellings(subject).some(text => test(text))
    } catch (error) {
      throw new Error(`stint.${name} has a bad pattern, "${pattern}": ${messageOf(error)}`, { cause: error })
    }
  })
  return subject => matchers.some(matches => matches(subject))
}

function spellings({ kind, path, project }: Subject): string[] {
  // A rule for "clients/" covers a terminal in that folder. The name covers a worktree that lives elsewhere.
  return [path, kind === 'terminal' ? `${path}/` : '', project?.name ?? ''].filter(Boolean)
}

function compilePattern(pattern: string, home: string): (text: string) => boolean {
  if (pattern.startsWith(REGEX_PREFIX)) {
    const expression = new RegExp(pattern.slice(REGEX_PREFIX.length), 'i')
    return text => expression.test(text)
  }
  const glob = normalisePath(pattern.replace(/^~(?=[\\/]|$)/, () => home).replaceAll('\\', '/')).replace(
    /^\.\//,
    '',
  )
  const anchored = /^(\/|[a-z]:|\*\*\/)/i.test(glob) ? glob : `**/${glob}`
  // Leading slashes are dropped on both sides, as picomatch does not match "**" across the two of a UNC path.
  const unrooted = (path: string): string => path.replace(/^\/+/, '')
  // Folders such as "Program Files (x86)" and "[id]" are also matched as they are written.
  const globs = [anchored, anchored.replace(/[()[\]{}]/g, '\\$&')].flatMap(form => [form, `${form}/**`])
  const test = picomatch(globs.map(unrooted).filter(Boolean), { dot: true, nocase: true })
  return text => test(unrooted(text))
}
