import { ALIAS_KINDS } from '../../../../src/shared/aliases'
import type { ReportFigures, TableFilters } from '../../../../src/shared/api/reports'
import { type NameGroup, nameOfNone, type TableFilter } from '../../../../src/shared/report-groups'
import type { Day } from '../../../../src/shared/time'
import type { Viewer } from '../../../core/stats/owner-read'
import type { DayRange } from '../../../core/stats/range'
import { knownLanguage } from '../../../time/rule/names'
import { namingOf } from '../../../time/rule/naming'
import { createLabeller } from '../../../time/timeline/labels'
import { createProjectFinder } from '../../../time/timeline/projects'
import { readProjectLabels } from '../../customers/labels'
import { readProjectCustomers } from '../../customers/project-customers'
import { readTicketLinker } from '../../tickets/links'
import { readTicketResolver } from '../../tickets/resolver'
import { readAgentWork, readOwnTime, readProjectTime, type Source } from './sources'

/** Time that has one set of names, day by day. Several facts can have the same names. */
export interface Fact {
  /** Null for none. */
  names: Record<NameGroup, string | null> & { member?: string }
  /** After merges. */
  projectId: number | null
  labels: string[]
  ticketUrl: string | null
  days: Map<Day, ReportFigures>
}

interface FactOptions {
  /** The groups and filters that the facts are for. Any other name may be left out, which is quicker. */
  needs: readonly TableFilter[]
  withAgents?: boolean
}

/** What `project_days` cannot tell. */
const CONTEXT_NEEDS: TableFilter[] = ['ticket', 'branch', 'editor', 'machine', 'category']

/** All of one user's time in a range of that user's days. Call it in a snapshot. */
export async function readFacts(
  viewer: Viewer,
  range: DayRange,
  { needs, withAgents = true }: FactOptions,
): Promise<Fact[]> {
  const own = await readOwnSources(viewer, range, needs)
  const sources = withAgents ? own.concat(await readAgentWork(viewer, range)) : own
  return sources.length > 0 ? nameSources(viewer, sources, needs) : []
}

async function readOwnSources(
  viewer: Viewer,
  range: DayRange,
  needs: FactOptions['needs'],
): Promise<Source[]> {
  if (needs.some(need => CONTEXT_NEEDS.includes(need))) return readOwnTime(viewer, range)
  const sources = await readProjectTime(viewer, range)
  const naming = namingOf(viewer.timeline)
  // Only contexts say how an unknown language is spelled.
  const lacksSpelling =
    needs.includes('language') &&
    sources.some(({ traits }) => !knownLanguage(naming.keyOf('language', traits.language_key)))
  return lacksSpelling ? readOwnTime(viewer, range) : sources
}

async function nameSources(
  { tx, timeline: { userId } }: Viewer,
  sources: Source[],
  needs: FactOptions['needs'],
): Promise<Fact[]> {
  const projects = await tx
    .selectFrom('projects')
    .select(['id', 'merged_into'])
    .where('user_id', '=', userId)
    .execute()
  const merged = new Map<number | null, number | null>(projects.map(row => [row.id, row.merged_into]))
  const label = await createLabeller(
    tx,
    userId,
    sources.map(source => source.traits),
  )
  const customers = needs.includes('customer') ? await readProjectCustomers(tx, userId) : undefined
  const labels = needs.includes('label') ? await readProjectLabels(tx, userId) : undefined
  const ticketOf = needs.includes('ticket') ? await readTicketResolver(tx, userId) : undefined
  const linkOf = ticketOf && (await readTicketLinker(tx, userId))

  return sources.map(({ namedProjectId, traits, days }) => {
    const projectId = merged.get(namedProjectId) ?? namedProjectId
    const { names } = label({ project_id: projectId, path: null, ...traits })
    const nameOf = (group: NameGroup & keyof typeof names): string | null =>
      names[group] === '' || names[group] === nameOfNone(group) ? null : names[group]
    const ticket =
      ticketOf?.({ projectId, branch: traits.branch, correctionId: traits.correction_id }) ?? null
    return {
      names: {
        customer: customers?.get(projectId ?? 0)?.name ?? null,
        project: nameOf('project'),
        ticket,
        branch: nameOf('branch'),
        language: nameOf('language'),
        editor: nameOf('editor'),
        machine: nameOf('machine'),
        category: nameOf('category'),
      },
      projectId,
      labels: labels?.get(projectId ?? 0) ?? [],
      ticketUrl: ticket === null ? null : (linkOf?.(projectId ?? 0, ticket) ?? null),
      days,
    }
  })
}

/** Lets a name that has a merge or an alias stand for the one that it went into, as on the stats call. */
export async function followingMerges(
  { tx, timeline }: Viewer,
  filters: TableFilters,
): Promise<TableFilters> {
  const followed = { ...filters }
  const naming = namingOf(timeline)
  for (const kind of ALIAS_KINDS)
    followed[kind] = filters[kind]?.map(name => naming.nameOf(kind, name || nameOfNone(kind)))
  if (!filters.project) return followed
  const find = await createProjectFinder(tx, timeline.userId)
  return { ...followed, project: filters.project.map(name => find(name)?.name ?? name) }
}
