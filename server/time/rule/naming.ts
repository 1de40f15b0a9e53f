import { LRUCache } from 'lru-cache'
import type { AliasKind } from '../../../src/shared/aliases'
import { LANGUAGE_SYNONYMS } from '../../../src/shared/language-names'
import { finalKey, type Merges } from './merges'
import { knownLanguage, UNKNOWN, usualLanguageKey } from './names'

/** Shows all time under one name as time under another. */
export interface StoredAlias {
  id: string
  kind: AliasKind
  from: string
  into: string
  createdMs: number
}

/** Languages match by any of their names. Editors and machines match exactly, as their filters do. */
export function aliasKey(kind: AliasKind, name: string | null): string {
  return kind === 'language' ? usualLanguageKey(name) : (name?.normalize() ?? UNKNOWN)
}

/**
 * What one user's languages, editors and machines are called, after the built-in synonyms and then the user's
 * aliases. Nothing that is stored depends on it, which is why an alias holds for all history and can be undone.
 */
export class Naming {
  readonly #targets: Record<AliasKind, Merges> = {
    language: new Map(),
    editor: new Map(),
    machine: new Map(),
  }
  /** By key, how the user spelled a language that an alias leads into. */
  readonly #spellings = new Map<string, string>()

  /** `aliases` is oldest first. */
  constructor(readonly aliases: readonly StoredAlias[]) {
    for (const { kind, from, into } of aliases) {
      const [fromKey, intoKey] = [aliasKey(kind, from), aliasKey(kind, into)]
      // A synonym that a later version adds can make two aliases clash, or close a cycle. The older one holds.
      if (this.isAliased(kind, from) || this.keyOf(kind, into) === fromKey) continue
      this.#targets[kind].set(fromKey, intoKey)
      if (kind === 'language' && !this.#spellings.has(intoKey)) this.#spellings.set(intoKey, into)
    }
  }

  isAliased(kind: AliasKind, name: string): boolean {
    return this.#targets[kind].has(aliasKey(kind, name))
  }

  /** The same for all names that are shown as one. It takes a name, or a stored `language_key`. */
  keyOf(kind: AliasKind, name: string | null): string {
    return finalKey(this.#targets[kind], aliasKey(kind, name))
  }

  /** The name to show. A language that is neither known nor an alias's target is shown as it is given. */
  nameOf(kind: AliasKind, name: string | null): string {
    const key = this.keyOf(kind, name)
    return kind === 'language' ? (knownLanguage(key) ?? this.#spellings.get(key) ?? name ?? key) : key
  }

  /** Every stored value that is shown as one of these names. For languages, these are `language_key`s. */
  storedAs(kind: AliasKind, names: string[]): string[] {
    const wanted = new Set(names.map(name => this.keyOf(kind, name)))
    const targets = this.#targets[kind]
    const keys = new Set([
      ...wanted,
      ...[...targets.keys()].filter(key => wanted.has(finalKey(targets, key))),
    ])
    if (kind === 'language')
      for (const [other, usual] of LANGUAGE_SYNONYMS) if (keys.has(usual)) keys.add(other)
    return [...keys]
  }
}

const WITHOUT_ALIASES = new Naming([])

const recent = new LRUCache<string, Naming>({
  maxSize: 1_000_000,
  sizeCalculation: (_naming, json) => json.length,
  memoMethod: json => new Naming(JSON.parse(json) as StoredAlias[]),
})

/** Takes a timeline, or its row. */
export function namingOf({ aliases }: { aliases: string | null }): Naming {
  return aliases === null ? WITHOUT_ALIASES : recent.memo(aliases)
}
