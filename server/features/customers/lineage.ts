import type { Db } from '../../platform/db/schema'
import { finalKey } from '../../time/rule/merges'
import { projectKey } from '../../time/rule/names'

interface Known {
  id: number
  name: string
  isSeen: boolean
}

/** A user's project names and the merges between them. A rename is a merge into a new name. */
export class Lineage {
  readonly #sources = new Map<string, string[]>()
  readonly #targets = new Map<string, string>()

  /** `merges` lists pairs of source and target, oldest first. */
  constructor(
    private readonly known: Map<string, Known>,
    merges: [source: string, target: string][],
  ) {
    for (const [source, target] of merges) {
      this.#targets.set(source, target)
      const sources = this.#sources.get(target) ?? []
      this.#sources.set(target, sources)
      sources.push(source)
    }
  }

  /** The row of this very name, if it has one. */
  find(key: string): Known | undefined {
    return this.known.get(key)
  }

  finalKey(key: string): string {
    return finalKey(this.#targets, key)
  }

  /** A key, then all that were merged into it. A target comes before its sources, and older merges first. */
  family(key: string): string[] {
    const keys: string[] = []
    const waiting = [key]
    for (let next = waiting.pop(); next !== undefined; next = waiting.pop()) {
      keys.push(next)
      waiting.push(...(this.#sources.get(next) ?? []).toReversed())
    }
    return keys
  }

  /**
   * The name under which to store something about a project. For a renamed project that is its old name, so
   * that the undo of the rename keeps it.
   */
  homeKey(key: string): string {
    while (!this.known.get(key)?.isSeen) {
      const [source] = this.#sources.get(key) ?? []
      if (source === undefined) break
      key = source
    }
    return key
  }
}

export async function readLineage(db: Db, userId: number): Promise<Lineage> {
  const projects = await db
    .selectFrom('projects')
    .select(['id', 'key', 'name', 'first_heartbeat_ms', 'last_heartbeat_ms'])
    .where('user_id', '=', userId)
    .execute()
  const merges = await db
    .selectFrom('corrections')
    .select(['source', 'project'])
    .where('user_id', '=', userId)
    .where('end_ms', 'is', null)
    .orderBy('created_ms')
    .orderBy('number')
    .execute()
  return new Lineage(
    new Map(
      projects.map(({ id, key, name, first_heartbeat_ms, last_heartbeat_ms }) => [
        key,
        { id, name, isSeen: first_heartbeat_ms <= last_heartbeat_ms },
      ]),
    ),
    merges.map(({ source, project }) => [projectKey(source), projectKey(project)]),
  )
}
