import { LRUCache } from 'lru-cache'
import { type Reader, VISITORS } from '../../platform/reads/reader'
import type { Services } from '../../services'
import type { Timeline } from '../../time/timeline/timeline'
import { History } from './history'
import { HISTORY } from './reads'

const MAX_CACHED_HISTORIES = 1000
const MAX_CACHED_ENTRIES = 250_000

type Cache = LRUCache<string, History, { userId: number; askedBy: number }>
const caches = new WeakMap<Reader, Cache>()

/**
 * Returns a user's history, cached per revision because profiles are public. Concurrent callers share one
 * read, and the revision comes from the database, so no server goes stale. Call this outside a transaction.
 *
 * Pass the owner's id as `askedBy` for their own request or job, so that it does not queue behind visitors.
 */
export function historyOf(
  { reader }: Services,
  { userId, revision }: Timeline,
  askedBy = VISITORS,
): Promise<History> {
  const cache = caches.get(reader) ?? createCache(reader)
  return cache.forceFetch(`${userId} ${revision} ${askedBy}`, { context: { userId, askedBy } })
}

function createCache(reader: Reader): Cache {
  const cache: Cache = new LRUCache({
    max: MAX_CACHED_HISTORIES,
    maxSize: MAX_CACHED_ENTRIES,
    sizeCalculation: history => history.size,
    // Waiting callers still get the result if its entry is evicted during the read.
    ignoreFetchAbort: true,
    fetchMethod: async (_key, _stale, { context: { userId, askedBy } }) =>
      new History(await reader.read(HISTORY, askedBy, { userId })),
  })
  caches.set(reader, cache)
  return cache
}
