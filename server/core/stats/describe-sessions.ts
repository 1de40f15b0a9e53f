import type { CodingSession } from '../../../src/shared/api/stats'
import { ADDED_CATEGORY } from '../../../src/shared/correction-limits'
import { sumOf } from '../../../src/shared/sum'
import { toInstant } from '../../../src/shared/time'
import { addTo } from '../../time/rule/measure'
import { labelContexts, type NamedLabels } from '../../time/timeline/labels'
import { unpack } from '../../time/timeline/packing'
import { type CachedContexts, fileKey, readCachedContexts } from './context-cache'
import type { Selection } from './selection'
import type { SessionRow } from './sessions'
import type { Totals } from './total-columns'

/** Context ids, with the time of each. */
type Parts = [number, number][]

/** Time in one project on one branch, under one correction. That is all that a ticket depends on. */
export interface BranchTime {
  projectId: number | null
  branch: string | null
  correctionId: string | null
  ms: number
}

/** A session is named by its longest file. With `namedBy: 'project'`, that is the longest of its longest project. */
export async function describeSessions(
  { tx, timeline }: Selection,
  sessions: SessionRow[],
  merged: Totals['merged'],
  namedBy: 'file' | 'project' = 'file',
): Promise<CodingSession[]> {
  const idsOf = (lists: Parts[]): number[] => lists.flatMap(parts => parts.map(([id]) => id))
  const unpacked = sessions.map((session): Parts => [...unpack(session.parts)])
  const contexts = await readCachedContexts(tx, timeline, idsOf(unpacked))
  const finalists = unpacked.map(parts =>
    inLongestFiles(
      namedBy === 'project' ? inLongestProjects(parts, contexts, merged) : parts,
      contexts,
      merged,
    ),
  )
  const labels = await labelContexts(tx, timeline.userId, idsOf(finalists))
  const isAdded = (id: number): boolean =>
    contexts.traits.values[contexts.traitsOf[id] ?? 0]?.category === ADDED_CATEGORY

  return sessions.map((row, index) => {
    const parts = unpacked[index] ?? []
    const { id, label } = mainFile(finalists[index] ?? [], labels)
    const { projectId } = toBranchTime([id, 0], contexts, merged)
    const inProject = parts
      .map(part => toBranchTime(part, contexts, merged))
      .filter(time => time.projectId === projectId)
    return {
      fileName: label.fileName,
      language: label.names.language,
      folder: label.names.folder,
      project: label.names.project,
      branch: withMostTime(inProject, time => time.branch),
      duration: row.end_ms - row.start_ms,
      addedDuration: sumOf(parts, ([id, ms]) => (isAdded(id) ? ms : 0)),
      timestamp: toInstant(row.start_ms),
      linesChanged: row.lines_changed,
      charactersTyped: row.characters_typed,
    }
  })
}

export function toBranchTime(
  [id, ms]: Parts[number],
  contexts: CachedContexts,
  merged: Totals['merged'],
): BranchTime {
  const named = contexts.files.values[contexts.fileOf[id] ?? 0]?.named_project_id ?? null
  const { branch = null, correction_id = null } = contexts.traits.values[contexts.traitsOf[id] ?? 0] ?? {}
  return { projectId: merged.get(named) ?? named, branch, correctionId: correction_id, ms }
}

/** The name with the most time, or null if that is the time without one. A tie goes to the first in order. */
export function withMostTime(
  times: BranchTime[],
  nameOf: (time: BranchTime) => string | null,
): string | null {
  const byName = new Map<string, number>()
  for (const time of times) addTo(byName, nameOf(time) ?? '', time.ms)
  return [...byName].sort(([a, aMs], [b, bMs]) => bMs - aMs || (a < b ? -1 : 1))[0]?.[0] || null
}

function inLongestProjects(parts: Parts, contexts: CachedContexts, merged: Totals['merged']): Parts {
  const projectOf = (part: Parts[number]): number | null => toBranchTime(part, contexts, merged).projectId
  const timeByProject = new Map<number | null, number>()
  for (const part of parts) addTo(timeByProject, projectOf(part), part[1])
  const longestMs = Math.max(...timeByProject.values())
  return parts.filter(part => timeByProject.get(projectOf(part)) === longestMs)
}

/** Only these are labelled, because a session can have thousands of files. One with no file keeps all its parts. */
function inLongestFiles(parts: Parts, { fileOf, files }: CachedContexts, merged: Totals['merged']): Parts {
  const timeByFile = new Map<string, number>()
  const keys = parts.map(([id, ms]) => {
    const { named_project_id: named = null, path = null } = files.values[fileOf[id] ?? 0] ?? {}
    const key = fileKey(merged.get(named) ?? named, path)
    if (path !== null) addTo(timeByFile, key, ms)
    return key
  })
  if (timeByFile.size === 0) return parts
  const longestMs = [...timeByFile.values()].reduce((a, b) => Math.max(a, b))
  return parts.filter((_, index) => timeByFile.get(keys[index] ?? '') === longestMs)
}

/** The file, or else the page or application, with the most time across branches and editors. */
function mainFile(parts: Parts, labels: Map<number, NamedLabels>): { id: number; label: NamedLabels } {
  const timeByFile = new Map<string, number>()
  const candidates = parts.flatMap(([id, ms]) => {
    const label = labels.get(id)
    if (!label) return []
    const file = label.fileKey ?? label.fileName
    addTo(timeByFile, file, ms)
    // Ties are broken by name, because ids depend on the order of arrival.
    return { id, label, file, ms, name: `${label.names.folder}/${label.fileName} ${label.names.language}` }
  })
  const [main] = candidates.sort(
    (a, b) =>
      (timeByFile.get(b.file) ?? 0) - (timeByFile.get(a.file) ?? 0) ||
      b.ms - a.ms ||
      (a.name < b.name ? -1 : 1),
  )
  if (!main) throw new Error('A session has no parts')
  return main
}
