import { sql } from 'kysely'
import { ADDED_CATEGORY } from '../../../src/shared/correction-limits'
import { inChunks } from '../../platform/db/database'
import { anyUser } from '../../platform/db/index-hints'
import { prepare } from '../../platform/db/prepare'
import type { Db } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import { type Context, PLACEHOLDERS } from '../rule/context'
import type { Heartbeat } from '../rule/heartbeat'
import type { Credit } from '../rule/measure'
import { languageKey, pathInProject, projectKey } from '../rule/names'
import { clientKey, upsertClients } from './clients'
import { type ProjectIds, upsertProjects } from './projects'
import type { ContextsTable } from './tables'
import type { Timeline } from './timeline'

const selectContexts = prepare((db, { userId, ids }: { userId: number; ids: number[] }) =>
  db
    .selectFrom('contexts as c')
    .innerJoin('clients', join =>
      join.onRef('clients.user_id', '=', 'c.user_id').onRef('clients.id', '=', 'c.client_id'),
    )
    .select(['c.id', 'c.key', 'entity', 'type', 'category', 'project', 'branch', 'language', 'dependencies'])
    .select(['root_depth as rootDepth', 'user_agent as userAgent', 'machine'])
    .select(['clients.key as clientKey', 'client_id', 'named_project_id as named', 'project_id as final'])
    .where('c.user_id', '=', anyUser(userId))
    .where('c.id', 'in', ids),
)

/** Uses a join, because SQLite scans all of the user's contexts for `key in (…)` with many keys. */
const selectIds = prepare(
  (_db, { userId, keys }: { userId: number; keys: string[] }) => sql<{ key: string; id: number }>`
    select c.key, c.id from (values ${sql.join(keys.map(key => sql`(${key})`))}) wanted cross join contexts c
    where c.user_id = ${anyUser(userId)} and c.key = wanted.column1`,
)

/** Translates between one user's contexts and their ids, for the length of a transaction. */
export class ContextStore {
  readonly #byId = new Map<number, Context>()
  readonly #ids = new Map<string, number>()
  readonly #clientIds = new Map<string, number>()
  readonly #projectIds = new Map<string, ProjectIds>()

  constructor(
    private readonly tx: Db,
    private readonly timeline: Timeline,
  ) {}

  /** The context must have been loaded or interned. */
  readonly idOf = (context: Context): number => {
    const id = this.#ids.get(context.key)
    if (id === undefined) throw new Error('A context was used before it was interned')
    return id
  }

  /** The id must have been loaded. */
  get(id: number): Context {
    const context = this.#byId.get(id)
    if (!context) throw new Error(`Context ${id} is missing`)
    return context
  }

  async load(ids: number[]): Promise<void> {
    for (const chunk of inChunks([...new Set(ids)].filter(id => !this.#byId.has(id)))) {
      const rows = await selectContexts(this.tx, { userId: this.timeline.userId, ids: chunk })
      for (const { id, clientKey, client_id, named, final, ...context } of rows) {
        this.#remember(id, context)
        this.#clientIds.set(clientKey, client_id)
        if (named !== null && final !== null)
          this.#projectIds.set(projectKey(context.project), { named, final })
      }
    }
  }

  /** The context must have been loaded or interned, and its project must not be a placeholder. */
  projectOf(context: Context): ProjectIds {
    const ids = this.#projectIds.get(projectKey(context.project))
    if (!ids) throw new Error('A context came without its project')
    return ids
  }

  /** A context of the same client must have been loaded or interned. */
  clientIdOf(context: Context): number {
    const id = this.#clientIds.get(clientKey(context))
    if (id === undefined) throw new Error('A context came without its client')
    return id
  }

  /** Assigns ids to the contexts of heartbeats about to be stored, and records their clients and projects. */
  async intern(heartbeats: Heartbeat[]): Promise<void> {
    for (const [key, id] of await upsertClients(this.tx, this.timeline, heartbeats))
      this.#clientIds.set(key, id)
    for (const [key, ids] of await upsertProjects(this.tx, this.timeline, heartbeats))
      this.#projectIds.set(key, ids)
    await this.#store([...heartbeats.map(({ sent }) => sent), ...heartbeats.map(({ context }) => context)])
  }

  /** Gives ids to the contexts that corrections made for these credits. Their projects have rows already. */
  async internCorrected(credits: Credit[]): Promise<void> {
    const made = credits.map(({ context }) => context).filter(context => context.correctionId !== undefined)
    await this.loadProjects(made)
    await this.#store(made)
  }

  async loadProjects(contexts: Context[]): Promise<void> {
    for (const key of new Set(contexts.map(context => projectKey(context.project)))) {
      if (this.#projectIds.has(key)) continue
      const { id, merged_into } = await this.tx
        .selectFrom('projects')
        .select(['id', 'merged_into'])
        .where(where => where.and({ user_id: this.timeline.userId, key }))
        .executeTakeFirstOrThrow()
      this.#projectIds.set(key, { named: id, final: merged_into ?? id })
    }
  }

  async #store(contexts: (Context | null)[]): Promise<void> {
    const unknown = new Map<string, Context>()
    for (const context of contexts)
      if (context && !this.#ids.has(context.key)) unknown.set(context.key, context)
    for (const chunk of inChunks([...unknown.values()])) {
      const stored = await selectIds(this.tx, {
        userId: this.timeline.userId,
        keys: chunk.map(({ key }) => key),
      })
      const storedIds = new Map(stored.map(row => [row.key, row.id]))
      const rows: ContextsTable[] = []
      for (const context of chunk) {
        const id = storedIds.get(context.key) ?? ++this.timeline.lastId
        this.#remember(id, context)
        if (!storedIds.has(context.key)) rows.push(this.#toRow(id, context))
      }
      await upsert(this.tx, 'contexts', ['user_id', 'id'], rows)
    }
  }

  #toRow(id: number, context: Context): ContextsTable {
    const { key, entity, type, category, branch, language, dependencies, correctionId, movedBy } = context
    const project = context.project === PLACEHOLDERS.project ? null : this.projectOf(context)
    return {
      user_id: this.timeline.userId,
      id,
      key,
      entity,
      type,
      category,
      project: context.project,
      branch,
      language,
      dependencies,
      client_id: context.category === ADDED_CATEGORY ? 0 : this.clientIdOf(context),
      project_id: project?.final ?? null,
      named_project_id: project?.named ?? null,
      correction_id: correctionId ?? null,
      moved_by: movedBy === correctionId ? null : (movedBy ?? null),
      root_depth: context.rootDepth,
      language_key: languageKey(language),
      path: pathInProject(context),
    }
  }

  #remember(id: number, context: Context): void {
    this.#byId.set(id, context)
    this.#ids.set(context.key, id)
  }
}
