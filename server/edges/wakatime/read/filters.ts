import { sql } from 'kysely'
import { z } from 'zod'
import { text } from '../../../../src/shared/api/envelope'
import { ENTITY_MAX } from '../../../../src/shared/limits'
import { PROMPTING } from '../../../../src/shared/missing-names'
import { NO_TRAITS } from '../../../core/stats/context-cache'
import type { Selection } from '../../../core/stats/selection'
import { listLabelled } from '../../../features/customers/labels'
import type { Db } from '../../../platform/db/schema'
import { invalidInput } from '../../../platform/http/errors'
import { entityName, fold } from '../../../time/rule/names'
import { namingOf } from '../../../time/rule/naming'
import { createLabeller, type Labels } from '../../../time/timeline/labels'
import { readTimeline } from '../../../time/timeline/timeline'
import { Branches, Name, option, splitBranches } from './options'

const MAX_BRANCHES = 500

/** The filters of WakaTime and Wakapi together. Time counts if it matches all that are given. */
export const Narrowing = z.object({
  project: Name,
  language: Name,
  editor: Name,
  operating_system: Name,
  machine: Name,
  label: Name.describe('Counts the projects that have this label.'),
  category: Name,
  branch: Name,
  branches: Branches,
  entity: option(text(ENTITY_MAX)).describe('A file, a page or an application, as `entities` names it.'),
})
export type Narrowing = z.infer<typeof Narrowing>
export type FilterName = keyof Narrowing

export const FILTER_NAMES = Narrowing.keyof().options

export function usedFilters(query: Narrowing): FilterName[] {
  return FILTER_NAMES.filter(name => query[name] !== undefined)
}

/** Leaves out the rest of a query. */
export function filtersOf(query: Narrowing): Narrowing {
  return Object.fromEntries(usedFilters(query).map(name => [name, query[name]]))
}

/** Call this in a snapshot. Agents' totals have no entities, so do not read them under that filter. */
export async function select(tx: Db, userId: number, asked: Narrowing): Promise<Selection> {
  const { project, language, category, editor, machine, operating_system: system, label, entity } = asked
  const timeline = await readTimeline(tx, userId)
  const clients = (editor ?? machine ?? system) ? await labelClients(tx, userId) : []
  // A name that is spelled exactly stands for its own row alone.
  const spellings = (dimension: 'editor' | 'machine', sent: string, keyOf: typeof fold): string[] => {
    const aliased = namingOf(timeline).aliases.flatMap(({ kind, from }) => (kind === dimension ? from : []))
    const known = [...clients.map(({ names }) => names[dimension]), ...aliased]
    const alike = known.filter(name => keyOf(name) === keyOf(sent))
    return alike.includes(sent) ? [sent] : [...new Set([sent, ...alike])]
  }
  const filters = {
    project,
    language,
    category,
    branch: branchesOf(asked),
    editor: editor && spellings('editor', editor, toolKey),
    machine: machine && spellings('machine', machine, fold),
  }

  const conditions: Selection['conditions'] = []
  const idsOf = (rows: { id: number }[]): ReturnType<typeof sql.raw> =>
    sql.raw(rows.map(row => row.id).join() || 'null')
  if (system) {
    const matching = clients.filter(({ names }) => toolKey(names.operatingSystem) === toolKey(system))
    conditions.push(() => sql`c.client_id in (${idsOf(matching)})`)
  }
  if (label) {
    const labelled = await listLabelled(tx, userId, label)
    conditions.push(columns => sql`${columns.project} in (${idsOf(labelled)})`)
  }
  if (entity) {
    // Prompts and accents are listed under another name than the one that is stored.
    const isRenamed = entity === PROMPTING || /\P{ASCII}/u.test(entity)
    const named = isRenamed ? await listContextsNamed(tx, userId, entity.normalize()) : []
    conditions.push(() => sql`(c.entity = ${entity} or c.id in (${idsOf(named)}))`)
  }
  return { tx, timeline, filters, conditions }
}

function branchesOf({ branch, branches }: Narrowing): string | string[] | undefined {
  if (branches === undefined) return branch
  if (branch !== undefined) throw invalidInput('branch', 'Give either branch or branches')
  const names = splitBranches(branches)
  if (names.length > MAX_BRANCHES)
    throw invalidInput('branches', `Branches must name at most ${MAX_BRANCHES}`)
  return names
}

/** Servers spell one tool differently: `vscode` and `VS Code`, or `Mac`, `Darwin` and `macOS`. */
export function toolKey(name: string): string {
  return fold(name)
    .replace(/[ _-]/g, '')
    .replace(/^(mac|darwin)$/, 'macos')
}

/** Includes the client 0 of time that was added by hand. */
async function labelClients(tx: Db, userId: number): Promise<(Labels & { id: number })[]> {
  const rows = await tx.selectFrom('clients').select('id').where('user_id', '=', userId).execute()
  const label = await createLabeller(tx, userId, [])
  return [{ id: 0 }, ...rows].map(({ id }) => ({
    id,
    ...label({ ...NO_TRAITS, project_id: null, path: null, client_id: id }),
  }))
}

async function listContextsNamed(tx: Db, userId: number, entity: string): Promise<{ id: number }[]> {
  const contexts = await tx
    .selectFrom('contexts')
    .select(['id', 'entity', 'type', 'category'])
    .where('user_id', '=', userId)
    .execute()
  return contexts.filter(row => entityName(row) === entity)
}
