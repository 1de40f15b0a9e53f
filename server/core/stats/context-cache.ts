import { sql } from 'kysely'
import { cachePerDatabase } from '../../platform/db/cache'
import { isPostgres } from '../../platform/db/database'
import { anyUser } from '../../platform/db/index-hints'
import type { Db } from '../../platform/db/schema'
import { selectColumns } from '../../platform/db/select-columns'
import { folderOf } from '../../time/rule/names'
import type { ContextsTable } from '../../time/timeline/tables'
import type { Timeline } from '../../time/timeline/timeline'

/** A file, before merges. `path` is null for a project's time outside files. */
type File = Pick<ContextsTable, 'named_project_id' | 'path'> & { folder: number }
type Folder = Pick<ContextsTable, 'named_project_id'> & { path: string }

/** The rest of what names a context. Few combinations occur, so each is named once for all its rows. */
export type Traits = Pick<
  ContextsTable,
  'client_id' | 'language_key' | 'language' | 'branch' | 'category' | 'correction_id'
>

export const NO_TRAITS: Traits = {
  client_id: 0,
  language_key: '',
  language: null,
  branch: null,
  category: '',
  correction_id: null,
}

/** Numbers distinct values from zero. */
export class Distinct<Value> {
  readonly values: Value[] = []
  readonly #indexes = new Map<string, number>()

  indexOf(key: string, value: Value): number {
    let index = this.#indexes.get(key)
    if (index === undefined) this.#indexes.set(key, (index = this.values.push(value) - 1))
    return index
  }
}

/**
 * The columns of a user's contexts that never change. They are arrays of numbers, because following a pointer
 * for each of 40,000 rows takes longer than reading the rows from the database.
 */
export interface CachedContexts {
  /** By context id, an index into `files`. -1 if the context is not loaded. */
  fileOf: Int32Array
  /** By context id, an index into `traits`. */
  traitsOf: Int32Array
  files: Distinct<File>
  folders: Distinct<Folder>
  traits: Distinct<Traits>
}

/** The cache's limit, across all users, and about what one entry takes. */
const MAX_BYTES = 24_000_000
const BYTES = { id: 8, value: 250 }
const IDS_PER_QUERY = 5000

const cacheOf = cachePerDatabase<number, CachedContexts>(MAX_BYTES)

/**
 * Returns a cache that has all of `ids`. Ids are never reused, so it cannot go stale on any server. Call this
 * in a snapshot, because a write that rolls back would leave its ids in the cache.
 */
export async function readCachedContexts(
  tx: Db,
  { userId, lastId }: Timeline,
  ids: number[],
): Promise<CachedContexts> {
  const cache = cacheOf(tx)
  const stored = cache.get(userId)
  const missing = [...new Set(ids.filter(id => (stored?.fileOf[id] ?? -1) < 0))]
  if (stored && missing.length === 0) return stored

  const cached = copyWithRoom(stored, lastId + 1)
  for (let start = 0; start < missing.length; start += IDS_PER_QUERY)
    await load(tx, userId, cached, missing.slice(start, start + IDS_PER_QUERY))
  const values = cached.files.values.length + cached.folders.values.length + cached.traits.values.length
  cache.set(userId, cached, { size: cached.fileOf.length * BYTES.id + values * BYTES.value })
  return cached
}

/** Copies share their lists of distinct values, which only grow. */
function copyWithRoom(stored: CachedContexts | undefined, idCount: number): CachedContexts {
  const length = Math.max(idCount, stored?.fileOf.length ?? 0)
  const [fileOf, traitsOf] = [new Int32Array(length).fill(-1), new Int32Array(length)]
  fileOf.set(stored?.fileOf ?? [])
  traitsOf.set(stored?.traitsOf ?? [])
  return {
    files: new Distinct(),
    folders: new Distinct(),
    traits: new Distinct(),
    ...stored,
    fileOf,
    traitsOf,
  }
}

type Row = [
  number,
  number | null,
  string | null,
  number,
  string,
  string | null,
  string | null,
  string,
  string | null,
]

async function load(tx: Db, userId: number, cached: CachedContexts, ids: number[]): Promise<void> {
  const toArray = isPostgres(tx) ? 'json_build_array' : 'json_array'
  const { rows } = await selectColumns<{ rows: Row }>(
    tx,
    {
      rows: `${toArray}(id, named_project_id, path, client_id, language_key, language, branch, category, correction_id)`,
    },
    sql`from contexts where user_id = ${anyUser(userId)} and id in (${sql.raw(ids.join())})`,
  )
  if (rows.length < ids.length) throw new Error('A context of the totals is missing')
  for (const [
    id,
    named_project_id,
    path,
    client_id,
    language_key,
    language,
    branch,
    category,
    correction_id,
  ] of rows) {
    const directory = folderOf(path)
    const folder = cached.folders.indexOf(`${named_project_id}/${directory}`, {
      named_project_id,
      path: directory,
    })
    cached.fileOf[id] = cached.files.indexOf(fileKey(named_project_id, path), {
      named_project_id,
      path,
      folder,
    })
    cached.traitsOf[id] = cached.traits.indexOf(
      JSON.stringify([client_id, language, branch, category, correction_id]),
      {
        client_id,
        language_key,
        language,
        branch,
        category,
        correction_id,
      },
    )
  }
}

export function fileKey(projectId: number | null, path: string | null): string {
  return path === null ? `${projectId}` : `${projectId}/${path}`
}
