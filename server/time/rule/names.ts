import { KNOWN_LANGUAGES, LANGUAGE_SYNONYMS } from '../../../src/shared/language-names'
import { OTHER_LANGUAGE, PROMPTING, UNKNOWN } from '../../../src/shared/missing-names'
import { AI_CATEGORY, type ContextFields } from './context'

export { OTHER_LANGUAGE, UNKNOWN }

/** Projects, languages, usernames and emails are the same whatever their case and outer spaces. */
export function fold(name: string): string {
  return name.trim().normalize('NFC').toLowerCase()
}

export function projectName(sent: string | null): string {
  const name = sent?.trim() ?? ''
  return name === '' || fold(name) === fold(UNKNOWN) ? UNKNOWN : name
}

export function projectKey(sent: string | null): string {
  return fold(projectName(sent))
}

/** The key that totals are stored under. One language can have several, so readers go through `Naming`. */
export function languageKey(sent: string | null): string {
  return fold(sent ?? '') || fold(OTHER_LANGUAGE)
}

/** The one key of all a language's names, such as `C#` and `csharp`, whatever a user's aliases. */
export function usualLanguageKey(nameOrKey: string | null): string {
  const key = languageKey(nameOrKey)
  return LANGUAGE_SYNONYMS.get(key) ?? key
}

/** The usual spelling of a language, if it has one. */
export function knownLanguage(key: string): string | undefined {
  return KNOWN_LANGUAGES.get(key)
}

/**
 * A file's path within its project, with forward slashes and composed accents, so that it is one file on every machine.
 * Absolute when the project's root is unknown; null for a page or an application.
 */
export function pathInProject(context: ContextFields): string | null {
  const { entity, type } = context
  if (type !== 'file') return null
  const path = withForwardSlashes(entity).normalize()
  if (!isAbsolute(path)) return path.replace(/^(\.\/)+/, '')

  const depth = rootDepthOf(context)
  const inside = path
    .split('/')
    .slice(depth)
    .filter(part => part !== '')
  return depth > 0 && inside.length > 0 ? inside.join('/') : path
}

/** The root depth as sent, or else the depth of the first folder named like the project, or else zero. */
export function rootDepthOf({ entity, project, rootDepth }: ContextFields): number {
  const name = fold(project ?? '')
  if (rootDepth !== null || name === '') return rootDepth ?? 0
  return (
    withForwardSlashes(entity)
      .split('/')
      .findIndex(part => fold(part) === name) + 1
  )
}

/** The folder of a path within its project. Empty at the project's root, and where that is unknown. */
export function folderOf(path: string | null): string {
  return path === null || isAbsolute(path) ? '' : path.slice(0, Math.max(path.lastIndexOf('/'), 0))
}

export function folderName(project: string, folder: string): string {
  return folder === '' ? project : `${project}/${folder}`
}

/** A prompt that names no file has an entity such as `Claude <session id>`, a new one for each session. */
const PROMPT_SIGNS = [/^(Claude|Codex|Cursor|Copilot|Gemini) /, / \S*[\d_-]\S*$/]

export function entityName({
  entity,
  type,
  category,
}: Pick<ContextFields, 'entity' | 'type' | 'category'>): string {
  if (type !== 'app') return entity.normalize()
  const signs = PROMPT_SIGNS.filter(sign => sign.test(entity)).length + Number(category === AI_CATEGORY)
  return signs >= 2 ? PROMPTING : entity.normalize()
}

export function fileName(entity: string, path: string | null): string {
  return path?.slice(path.lastIndexOf('/') + 1) || entity
}

/** A network share keeps its two leading backslashes, as plugins count a root's depth that way. */
export function withForwardSlashes(path: string): string {
  const isWindows = /^([a-z]:|\\\\)/i.test(path) || !path.includes('/')
  if (!isWindows) return path
  const prefix = path.startsWith('\\\\') ? '\\\\' : ''
  const rest = path.slice(prefix.length).replaceAll('\\', '/')
  return prefix + rest.replace(/^[a-z]:/, drive => drive.toUpperCase())
}

function isAbsolute(path: string): boolean {
  return /^(\/|\\\\|[a-z]:\/|[a-z][a-z\d+.-]*:\/\/)/i.test(path)
}
