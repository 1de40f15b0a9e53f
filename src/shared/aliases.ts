export const ALIAS_KINDS = ['language', 'editor', 'machine'] as const
export type AliasKind = (typeof ALIAS_KINDS)[number]

/** Of all kinds together. */
export const ALIASES_MAX = 200
