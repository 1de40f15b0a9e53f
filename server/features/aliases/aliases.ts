import { randomUUID } from 'node:crypto'
import { ALIASES_MAX } from '../../../src/shared/aliases'
import type { Alias, AliasForm } from '../../../src/shared/api/aliases'
import { toInstant } from '../../../src/shared/time'
import { type ApiError, limitReached, notFound } from '../../platform/http/errors'
import type { Services } from '../../services'
import { knownLanguage } from '../../time/rule/names'
import { aliasKey, type Naming, namingOf, type StoredAlias } from '../../time/rule/naming'
import { saveAliases } from '../../time/timeline/aliases'
import { type LockedTimeline, lockTimeline } from '../../time/timeline/timeline'
import { refusal } from '../corrections/checks'

export function describeAlias(naming: Naming, { id, kind, from, into, createdMs }: StoredAlias): Alias {
  const spell = (name: string): string =>
    kind === 'language' ? (knownLanguage(aliasKey(kind, name)) ?? name) : name
  return {
    id,
    kind,
    from: spell(from),
    into: spell(into),
    shownAs: naming.nameOf(kind, from),
    createdAt: toInstant(createdMs),
  }
}

export function createAlias({ db, clock }: Services, userId: number, form: AliasForm): Promise<Alias> {
  return lockTimeline(db, userId, async locked => {
    const problem = problemWith(namingOf(locked.timeline), form)
    if (problem) throw problem
    const alias = await append(locked, form, clock.now())
    return describeAlias(namingOf(locked.timeline), alias)
  })
}

/**
 * Adds an alias from an import, unless its two names are shown as one already. It never replaces one of the
 * account's own. Returns the reason if it cannot be added. The caller announces the change.
 */
export function importAlias(
  { db, clock }: Services,
  userId: number,
  form: AliasForm,
  createdMs = clock.now(),
): Promise<string | null> {
  return lockTimeline(db, userId, async locked => {
    const { kind, from, into } = form
    const naming = namingOf(locked.timeline)
    if (naming.keyOf(kind, from) === naming.keyOf(kind, into)) return null
    const problem = problemWith(naming, form)
    if (!problem) await append(locked, form, createdMs)
    return problem?.message ?? null
  })
}

export function deleteAlias({ db }: Services, userId: number, id: string): Promise<void> {
  return lockTimeline(db, userId, locked => {
    const { aliases } = namingOf(locked.timeline)
    const kept = aliases.filter(alias => alias.id !== id)
    if (kept.length === aliases.length) throw notFound('Alias')
    return saveAliases(locked, kept)
  })
}

async function append(
  locked: LockedTimeline,
  { kind, from, into }: AliasForm,
  createdMs: number,
): Promise<StoredAlias> {
  const alias = { id: randomUUID(), kind, from, into, createdMs }
  await saveAliases(locked, [...namingOf(locked.timeline).aliases, alias])
  return alias
}

/** The codes are those of merges. A message names no machine, because an import's report outlasts an erasure. */
function problemWith(naming: Naming, { kind, from, into }: AliasForm): ApiError | null {
  const fromKey = aliasKey(kind, from)
  if (fromKey === aliasKey(kind, into))
    return refusal('merge_into_itself', 'into', 'Both names already stand for the same thing')
  if (naming.isAliased(kind, from))
    return refusal('already_merged', 'from', 'This name already has an alias. Undo that one first')
  if (naming.keyOf(kind, into) === fromKey)
    return refusal('merge_circle', 'into', 'That name is already shown as this one. Undo its alias instead')
  if (naming.aliases.length >= ALIASES_MAX)
    return limitReached(`An account can hold ${ALIASES_MAX} aliases. Undo one first`)
  return null
}
