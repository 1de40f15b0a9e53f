import { LRUCache } from 'lru-cache'
import { labelKey } from '../../../features/customers/labels'
import type { Db } from '../../../platform/db/schema'
import { createKeyedQueue } from '../../../platform/keyed-queue'
import type { NamedRead } from '../../../platform/reads/named-read'
import { VISITORS } from '../../../platform/reads/reader'
import type { Services } from '../../../services'
import { fold, projectKey } from '../../../time/rule/names'
import { namingOf } from '../../../time/rule/naming'
import { type Narrowing, toolKey, usedFilters } from './filters'
import type { Period } from './periods'
import { type Asked, FIGURES, type Figures, TOTAL } from './reads'
import type { Viewed } from './viewed'
import { OPEN_FILTERS } from './visitors'

const MAX_CACHED_CHARACTERS = 5_000_000

const queue = createKeyedQueue()

type Cache = LRUCache<string, string, () => Promise<unknown>>
const caches = new WeakMap<Db, Cache>()

/** Check `filters` with `assertFiltersShown()` first. */
export async function readVisitorFigures(
  services: Services,
  viewed: Viewed,
  period: Period,
  filters: Narrowing,
): Promise<Figures> {
  const listed = await asListed(services, viewed, period, filters)
  return listed ? readCached(services, viewed, FIGURES, period, listed) : { days: [], times: {} }
}

/** Check `filters` with `assertFiltersShown()` first. */
export async function readVisitorTotal(
  services: Services,
  viewed: Viewed,
  period: Period,
  filters: Narrowing,
): Promise<number> {
  const listed = await asListed(services, viewed, period, filters)
  return listed ? readCached(services, viewed, TOTAL, period, listed) : 0
}

/**
 * Spells a filter as the period's list does, or returns null if the list lacks it. So made-up names and spellings
 * cause no new read, and a machine's name that an alias hides cannot be confirmed.
 */
async function asListed(
  services: Services,
  viewed: Viewed,
  period: Period,
  filters: Narrowing,
): Promise<Narrowing | null> {
  const [filter] = usedFilters(filters)
  const [sent, list] = filter ? [filters[filter], OPEN_FILTERS[filter]?.list] : []
  if (!filter || !sent || !list) return filters
  if (filter === 'label') return { label: labelKey(sent) }

  const naming = namingOf(viewed.timeline)
  const keyOf = (name: string): string => {
    if (filter === 'language') return naming.keyOf('language', name)
    if (filter === 'project') return projectKey(name)
    if (filter === 'machine') return fold(name)
    const alias = naming.aliases.find(({ kind, from }) => kind === filter && toolKey(from) === toolKey(name))
    return toolKey(alias ? naming.keyOf('editor', alias.from) : name)
  }
  const { times } = await readCached(services, viewed, FIGURES, period, {})
  const alike = (times[list] ?? []).map(([name]) => name).filter(name => keyOf(name) === keyOf(sent))
  return alike.length === 0 ? null : { [filter]: alike.includes(sent) ? sent : alike[0] }
}

/** Results are kept by the user's revision, before anything private is taken out of them. */
async function readCached<Result>(
  { db, reader }: Services,
  { user, timeline, nowMs }: Viewed,
  read: NamedRead<Asked & { extras: [] }, Result>,
  period: Period,
  filters: Narrowing,
): Promise<Result> {
  const key = JSON.stringify([read.name, user.id, timeline.revision, period, filters])
  const asked = { userId: user.id, period, filters, nowMs, extras: [] as [] }
  const context = (): Promise<Result> => queue(db, VISITORS, () => reader.read(read, VISITORS, asked))
  return JSON.parse(await (caches.get(db) ?? createCache(db)).forceFetch(key, { context })) as Result
}

function createCache(db: Db): Cache {
  const cache: Cache = new LRUCache({
    maxSize: MAX_CACHED_CHARACTERS,
    sizeCalculation: (json, key) => json.length + key.length,
    // Waiting callers still get the result if its entry is evicted during the read.
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context }) => JSON.stringify(await context()),
  })
  caches.set(db, cache)
  return cache
}
