import { ALIAS_KINDS, type AliasKind } from '../../../src/shared/aliases'
import { prepare } from '../../platform/db/prepare'
import type { Db } from '../../platform/db/schema'
import { aliasKey, type Naming, namingOf, type StoredAlias } from '../rule/naming'
import type { LockedTimeline } from './timeline'

const selectAliases = prepare((db, { userId }: { userId: number }) =>
  db.selectFrom('timelines').select('aliases').where('user_id', '=', userId),
)

/** For a reader that has no timeline to give to `namingOf`. */
export async function readNaming(db: Db, userId: number): Promise<Naming> {
  const [row] = await selectAliases(db, { userId })
  return namingOf(row ?? { aliases: null })
}

/** Raises the revision, because every screen and cache that holds a name is then out of date. */
export async function saveAliases({ tx, timeline }: LockedTimeline, aliases: StoredAlias[]): Promise<void> {
  timeline.aliases = aliases.length > 0 ? JSON.stringify(aliases) : null
  timeline.revision++
  await tx
    .updateTable('timelines')
    .set({ aliases: timeline.aliases })
    .where('user_id', '=', timeline.userId)
    .execute()
}

/**
 * Runs work that deletes contexts and clients, and then deletes the aliases that only those needed, as an alias
 * would keep an erased name. An alias for a name that no heartbeat has had yet stays.
 */
export async function forgettingAliases(locked: LockedTimeline, work: () => Promise<void>): Promise<void> {
  const { aliases } = namingOf(locked.timeline)
  if (aliases.length === 0) return work()
  const before = await readUsedAliases(locked)
  await work()
  const after = await readUsedAliases(locked)
  const kept = aliases.filter(alias => after.has(alias.id) || !before.has(alias.id))
  if (kept.length < aliases.length) await saveAliases(locked, kept)
}

/** The ids of the aliases that some stored name passes through. */
async function readUsedAliases({ tx, timeline }: LockedTimeline): Promise<Set<string>> {
  const { userId } = timeline
  const clients = await tx
    .selectFrom('clients')
    .select(['editor', 'machine'])
    .where('user_id', '=', userId)
    .execute()
  const languages = await tx
    .selectFrom('contexts')
    .select('language_key')
    .distinct()
    .where('user_id', '=', userId)
    .execute()
  const names: Record<AliasKind, (string | null)[]> = {
    language: languages.map(row => row.language_key),
    editor: clients.map(row => row.editor),
    machine: clients.map(row => row.machine),
  }
  const used = new Set<string>()
  for (const kind of ALIAS_KINDS) {
    const aliases = namingOf(timeline).aliases.filter(alias => alias.kind === kind)
    const bySource = new Map(aliases.toReversed().map(alias => [aliasKey(kind, alias.from), alias]))
    // A set's loop also visits what is added to it, so this follows chains.
    const keys = new Set(names[kind].map(name => aliasKey(kind, name)))
    for (const key of keys) {
      const alias = bySource.get(key)
      if (!alias) continue
      used.add(alias.id)
      keys.add(aliasKey(kind, alias.into))
    }
  }
  return used
}
