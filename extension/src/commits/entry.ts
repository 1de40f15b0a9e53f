import * as z from 'zod/mini'
import type { SentCommit } from '../../../src/shared/api/commits'
import { SUBJECT_MAX } from '../../../src/shared/commit-limits'
import { NAME_MAX } from '../../../src/shared/limits'
import { type Alias, projectAlias } from '../privacy/aliases'
import type { PrivacyRules, Subject } from '../privacy/rules'

const Withheld = z.object({ project: z.boolean(), branch: z.boolean(), subject: z.boolean() })
type Withheld = z.infer<typeof Withheld>

/** A commit as its queue stores it. Later releases must read this format: add optional fields only. */
export const CommitEntry = z.object({
  hash: z.string(),
  timeMs: z.number(),
  subject: z.string(),
  replaces: z.array(z.string()),
  project: z.object({ root: z.string(), name: z.string(), branch: z.optional(z.string()) }),
  workspaceFolder: z.optional(z.string()),
  /** The files that it changed. They are never sent, and are kept for privacy settings that come later. */
  paths: z.array(z.string()),
  /** What was hidden when it was recorded stays hidden. */
  withheld: z.optional(Withheld),
})
export type CommitEntry = z.infer<typeof CommitEntry>

/** What the rules hide of a commit. Undefined if they exclude all of its files. */
export function judge(entry: CommitEntry, rules: PrivacyRules): Withheld | undefined {
  const [folder, files] = subjectsOf(entry)
  const excluded = files.filter(file => rules.excludes(file))
  if (excluded.length === files.length) return undefined

  const hidden = [folder, ...files].map(subject => rules.hides(subject))
  const hides = (part: 'project' | 'branch' | 'file'): boolean =>
    hidden.some(each => each[part] || each.project)
  return {
    project: hides('project'),
    branch: hides('branch'),
    // A subject can name any of the commit's files, and often repeats its branch.
    subject: excluded.length > 0 || hides('file') || hides('branch'),
  }
}

/** The one way from the queue to the network. An excluded commit gives nothing. */
export function toSentCommit(entry: CommitEntry, rules: PrivacyRules, alias: Alias): SentCommit | undefined {
  const withheldNow = judge(entry, rules)
  if (!withheldNow) return undefined
  const isWithheld = (part: keyof Withheld): boolean => withheldNow[part] || entry.withheld?.[part] === true
  // A search for its hash would find a public repository.
  const hashOf = (hash: string): string => (isWithheld('project') ? alias(hash) + alias(`${hash} 2`) : hash)
  const { branch } = entry.project
  const [folder, [first = folder]] = subjectsOf(entry)
  const name = rules.renames(first) ?? entry.project.name
  return {
    project: (isWithheld('project') ? projectAlias(name, alias) : name).slice(0, NAME_MAX),
    hash: hashOf(entry.hash),
    branch: isWithheld('branch') ? undefined : branch?.slice(0, NAME_MAX),
    time: entry.timeMs / 1000,
    subject: isWithheld('subject') ? '' : entry.subject.slice(0, SUBJECT_MAX),
    replaces: entry.replaces.map(hashOf),
  }
}

/** A commit that changes no file is judged by its folder. */
function subjectsOf({ project, workspaceFolder, paths }: CommitEntry): [folder: Subject, files: Subject[]] {
  const folder: Subject = { kind: 'terminal', path: project.root, project, workspaceFolder }
  const files = paths.map((path): Subject => ({ ...folder, kind: 'file', path }))
  return [folder, files.length > 0 ? files : [folder]]
}
