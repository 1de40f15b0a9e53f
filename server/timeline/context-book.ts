import { sql } from 'kysely'
import { inChunks } from '../db/database'
import type { ContextsTable, Db } from '../db/schema'
import { type Context, PLACEHOLDERS } from '../time-rule/context'
import type { Heartbeat } from '../time-rule/heartbeat'
import { languageKey, pathInProject } from '../time-rule/names'
import { clientKey, noteClients } from './clients'
import { noteProjects, projectKey } from './projects'
import type { Timeline } from './timeline'

/** Translates between one user's contexts and their ids, for the length of a transaction. */
export class ContextBook {
  readonly #byId = new Map<number, Context>()
  readonly #ids = new Map<string, number>()

  constructor(
    private readonly tx: Db,
    private readonly timeline: Timeline,
  ) {}

  /** For a context that was loaded or interned. */
  readonly idOf = (context: Context): number => {
    const id = this.#ids.get(context.key)
    if (id === undefined) throw new Error('A context was used before it was interned')
    return id
  }

  /** For an id that was loaded. */
  get(id: number): Context {
    const context = this.#byId.get(id)
    if (!context) throw new Error(`Context ${id} is missing`)
    return context
  }

  async load(ids: number[]): Promise<void> {
    for (const chunk of inChunks([...new Set(ids)].filter(id => !this.#byId.has(id)))) {
      const rows = await this.tx
        .selectFrom('contexts as c')
        .innerJoin('clients', join =>
          join.onRef('clients.user_id', '=', 'c.user_id').onRef('clients.id', '=', 'c.client_id'),
        )
        .select([
          'c.id',
          'c.key',
          'entity',
          'type',
          'category',
          'project',
          'branch',
          'language',
          'dependencies',
        ])
        .select(['root_depth as rootDepth', 'user_agent as userAgent', 'machine'])
        .where('c.user_id', '=', this.timeline.userId)
        .where('c.id', 'in', chunk)
        .execute()
      for (const { id, ...context } of rows) this.#remember(id, context)
    }
  }

  /** Gives ids to the contexts of heartbeats that are about to be stored, and records their sources. */
  async intern(heartbeats: Heartbeat[]): Promise<void> {
    const clientIds = await noteClients(this.tx, this.timeline, heartbeats)
    const projectIds = await noteProjects(this.tx, this.timeline, heartbeats)

    const unknown = new Map<string, Context>()
    for (const context of heartbeats.flatMap(heartbeat => [heartbeat.sent, heartbeat.context])) {
      if (context && !this.#ids.has(context.key)) unknown.set(context.key, context)
    }
    for (const chunk of inChunks([...unknown.values()])) {
      const storedIds = await this.#findIds(chunk)
      const rows: ContextsTable[] = []
      for (const context of chunk) {
        const id = storedIds.get(context.key) ?? ++this.timeline.lastId
        this.#remember(id, context)
        if (storedIds.has(context.key)) continue
        const clientId = clientIds.get(clientKey(context))
        if (clientId === undefined) throw new Error('A context came without its client')
        rows.push({
          ...toColumns(context),
          user_id: this.timeline.userId,
          id,
          client_id: clientId,
          project_id:
            context.project === PLACEHOLDERS.project
              ? null
              : (projectIds.get(projectKey(context.project)) ?? null),
        })
      }
      if (rows.length > 0) await this.tx.insertInto('contexts').values(rows).execute()
    }
  }

  async #findIds(contexts: Context[]): Promise<Map<string, number>> {
    // Given `key in (…)` with many keys, SQLite reads all of the user's contexts instead of the index.
    const { rows } = await sql<{ key: string; id: number }>`
      with wanted (key) as (values ${sql.join(contexts.map(context => sql`(${context.key})`))})
      select c.key, c.id from wanted cross join contexts c
      where c.user_id = ${this.timeline.userId} and c.key = wanted.key`.execute(this.tx)
    return new Map(rows.map(row => [row.key, row.id]))
  }

  #remember(id: number, context: Context): void {
    this.#byId.set(id, context)
    this.#ids.set(context.key, id)
  }
}

function toColumns(context: Context): Omit<ContextsTable, 'user_id' | 'id' | 'client_id' | 'project_id'> {
  const { rootDepth, userAgent, machine, ...columns } = context
  return {
    ...columns,
    root_depth: rootDepth,
    language_key: languageKey(context.language),
    path: pathInProject(context),
  }
}
