import { LRUCache } from 'lru-cache'
import type { Db } from './schema'

/** Makes a cache for each database, which its transactions share. Each entry is set with its size in bytes. */
export function cachePerDatabase<Key extends string | number, Value extends object>(
  maxBytes: number,
): (db: Db) => LRUCache<Key, Value> {
  const caches = new WeakMap<object, LRUCache<Key, Value>>()
  return db => {
    const { adapter } = db.getExecutor()
    const cache = caches.get(adapter) ?? new LRUCache<Key, Value>({ maxSize: maxBytes })
    caches.set(adapter, cache)
    return cache
  }
}
