import { ENTITY_MAX, NAME_MAX } from '../../../src/shared/limits'
import { type Alias, projectAlias } from '../privacy/aliases'
import type { PrivacyRules } from '../privacy/rules'
import { pathWithin } from '../project/paths'
import type { Entry } from './entry'

/** Everything that is ever sent about a person's work. */
export interface Heartbeat {
  entity: string
  type: 'file' | 'app'
  time: number
  category: string
  is_write: boolean
  user_agent: string
  project?: string
  branch?: string
  language?: string
  lines?: number
  lineno?: number
  cursorpos?: number
  line_additions?: number
  line_deletions?: number
  characters_typed?: number
}

/** The one way from the queue to the network. An excluded entry gives nothing. */
export function toHeartbeat(entry: Entry, rules: PrivacyRules, alias: Alias): Heartbeat | undefined {
  if (rules.excludes(entry)) return undefined
  const hiddenNow = rules.hides(entry)
  // File and branch names so often repeat their project's that hiding a project hides them too.
  const isHidden = (part: keyof typeof hiddenNow): boolean =>
    [hiddenNow, entry.hidden].some(hidden => hidden?.[part] || hidden?.project)

  const { project, counts } = entry
  const file = isHidden('file') ? `hidden-${alias(entry.path)}` : pathWithin(project?.root, entry.path)
  const position = isHidden('file') ? undefined : entry.position
  const name = rules.renames(entry) ?? project?.name
  const projectName = name && isHidden('project') ? projectAlias(name, alias) : name

  return {
    entity: entry.kind === 'terminal' ? 'Terminal' : file.slice(-ENTITY_MAX),
    type: entry.kind === 'terminal' ? 'app' : 'file',
    time: entry.timeMs / 1000,
    category: entry.category,
    is_write: entry.isWrite,
    user_agent: entry.userAgent,
    project: projectName?.slice(0, NAME_MAX),
    branch: isHidden('branch') ? undefined : project?.branch?.slice(0, NAME_MAX),
    language: entry.language?.slice(0, NAME_MAX),
    lines: position?.lines,
    lineno: position?.line,
    cursorpos: position?.column,
    line_additions: counts?.linesAdded,
    line_deletions: counts?.linesRemoved,
    characters_typed: counts?.charactersTyped,
  }
}
