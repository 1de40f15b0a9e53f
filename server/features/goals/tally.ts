import type { GoalTerms } from '../../../src/shared/api/goals'
import type { Day } from '../../../src/shared/time'
import type { DayRange } from '../../core/stats/range'
import type { Db } from '../../platform/db/schema'
import { addTo } from '../../time/rule/measure'
import { projectKey } from '../../time/rule/names'
import { readNaming } from '../../time/timeline/aliases'
import { findProject } from '../../time/timeline/projects'
import { readAssignments } from '../customers/assignments'
import { listLabelled } from '../customers/labels'
import { type GoalRow, termsOf } from './rows'

/** A goal, and the time that counts towards it on each day that has been read. */
export interface Tally {
  row: GoalRow
  /** The goal's terms, with the project and language spelled as in live updates. */
  terms: GoalTerms
  /** The names of the projects that count, or null for all. */
  projects: string[] | null
  covers: (projectId: number, languageKey: string) => boolean
  times: Map<Day, number>
}

/** A project after merges. It has no `id` before its first time. */
interface Counted {
  id: number | undefined
  name: string
}

export async function startTally(db: Db, row: GoalRow): Promise<Tally> {
  const { user_id: userId, customer_id: customerId, label } = row
  const found = row.project === null ? undefined : await findProject(db, userId, row.project)
  const project = found?.name ?? row.project
  const scopes: Counted[][] = []
  if (project !== null) scopes.push([{ id: found?.id, name: project }])
  if (customerId !== null) scopes.push((await readAssignments(db, userId)).of(customerId))
  if (label !== null) scopes.push(await listLabelled(db, userId, label))
  const [first, ...others] = scopes
  const counted = first?.filter(({ name }) =>
    others.every(scope => scope.some(each => projectKey(each.name) === projectKey(name))),
  )
  const ids = counted && new Set(counted.map(({ id }) => id))

  const { name: language, keys } = await findLanguage(db, row)
  return {
    row,
    terms: { ...termsOf(row), project, language },
    projects: counted?.map(({ name }) => name) ?? null,
    covers: (projectId, key) => (ids?.has(projectId) ?? true) && (keys?.has(key) ?? true),
    times: new Map(),
  }
}

/** A goal's language as it is shown, and all the keys that its time is stored under. */
async function findLanguage(
  db: Db,
  { user_id: userId, language }: GoalRow,
): Promise<{ name: string | null; keys?: Set<string> }> {
  if (language === null) return { name: null }
  const naming = await readNaming(db, userId)
  return { name: naming.nameOf('language', language), keys: new Set(naming.storedAs('language', [language])) }
}

/**
 * One query serves all goals. It looks up the generation itself, because a rebuild can finish between calls.
 */
export async function addDays(db: Db, userId: number, tallies: Tally[], range: DayRange): Promise<void> {
  if (tallies.length === 0) return
  const generation = db.selectFrom('timelines').select('generation').where('user_id', '=', userId)
  const totals = await db
    .selectFrom('project_days')
    .select(['day', 'project_id', 'language_key', 'duration_ms'])
    .where('user_id', '=', userId)
    .where('generation', '=', generation)
    .where(where => where.between('day', range.start, range.end))
    .execute()
  for (const { covers, times } of tallies) {
    for (const { day, project_id, language_key, duration_ms } of totals)
      if (covers(project_id, language_key)) addTo(times, day, duration_ms)
  }
}
