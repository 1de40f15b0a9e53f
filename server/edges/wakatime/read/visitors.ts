import { MAX_LANGUAGES } from '../../../../src/shared/api/profiles'
import type { CardLinkExtra } from '../../../../src/shared/card-links'
import { OTHER_LANGUAGE } from '../../../../src/shared/missing-names'
import { sumOf } from '../../../../src/shared/sum'
import { listLabelled } from '../../../features/customers/labels'
import type { Db } from '../../../platform/db/schema'
import { invalidInput, notFound } from '../../../platform/http/errors'
import { projectKey } from '../../../time/rule/names'
import type { Lists, Times } from '../shapes'
import { type FilterName, type Narrowing, usedFilters } from './filters'
import type { Viewed } from './viewed'

/** The filters that a caller without the owner's key can use, with the list that each belongs to. */
export const OPEN_FILTERS: Partial<Record<FilterName, { list: keyof Lists; needs?: CardLinkExtra }>> = {
  language: { list: 'languages' },
  project: { list: 'projects' },
  label: { list: 'projects' },
  editor: { list: 'editors', needs: 'editors' },
  operating_system: { list: 'operating_systems', needs: 'operatingSystems' },
  machine: { list: 'machines', needs: 'machines' },
}

type ListTimes = Partial<Record<keyof Lists, Times>>

/** A visitor may ask for one total of what they can see. A private name gets the same 404 as an unknown one. */
export async function assertFiltersShown(db: Db, viewed: Viewed, filters: Narrowing): Promise<void> {
  const [name, second] = usedFilters(filters)
  if (viewed.isOwner || !name) return
  if (second) throw invalidInput(second, `${name} and ${second} together need this user's own API key`)
  const open = OPEN_FILTERS[name]
  if (!open) throw invalidInput(name, `${name} needs this user's own API key`)
  if (open.needs && !viewed.extras.includes(open.needs))
    throw invalidInput(name, `${name} needs this user's own API key, or a card link that shows it`)

  const { project, label } = filters
  if (project !== undefined) {
    // Only the current name works, because an old one would reveal what was merged into the project.
    const shown = await listShownProjects(db, viewed)
    if (!shown.some(({ key }) => key === projectKey(project))) throw notFound('Project')
  }
  if (label !== undefined) {
    const labelled = await listLabelled(db, viewed.user.id, label)
    const shownIds = new Set((await listShownProjects(db, viewed)).map(({ id }) => id))
    const isShown = viewed.extras.includes('labels') || labelled.every(({ id }) => shownIds.has(id))
    if (labelled.length === 0 || !isShown) throw notFound('Label')
  }
}

export function listShownProjects(
  db: Db,
  { user, extras }: Viewed,
): Promise<{ id: number; key: string; name: string }[]> {
  return db
    .selectFrom('projects')
    .select(['id', 'key', 'name'])
    .where(where => where.and({ user_id: user.id, merged_into: null }))
    .$if(!extras.includes('projects'), query => query.where('is_public', '=', 1))
    .execute()
}

/**
 * Keeps the lists that a visitor may see. Under a filter only its own list is kept, because a profile does not
 * cross one with another.
 */
export async function keepShown(
  db: Db,
  viewed: Viewed,
  times: ListTimes,
  filters: Narrowing,
): Promise<ListTimes> {
  const projects = new Set((await listShownProjects(db, viewed)).map(({ name }) => name))
  const shown: ListTimes = {
    languages: topLanguages(times.languages ?? []),
    projects: times.projects?.filter(([name]) => projects.has(name)),
  }
  for (const { list, needs } of Object.values(OPEN_FILTERS))
    if (needs && viewed.extras.includes(needs)) shown[list] = times[list]
  const [filter] = usedFilters(filters)
  const only = filter && OPEN_FILTERS[filter]?.list
  return only ? { [only]: shown[only] } : shown
}

function topLanguages(times: Times): Times {
  const named = times
    .filter(([name]) => name !== OTHER_LANGUAGE)
    .sort(([, a], [, b]) => b - a)
    .slice(0, MAX_LANGUAGES)
  const totalOf = (list: Times): number => sumOf(list, ([, ms]) => ms)
  return [...named, [OTHER_LANGUAGE, totalOf(times) - totalOf(named)]]
}
