import { hash } from 'node:crypto'
import { LRUCache } from 'lru-cache'

/** What a heartbeat was about and where it came from, as sent. Many heartbeats share one. */
export interface ContextFields {
  entity: string
  type: string
  category: string
  project: string | null
  branch: string | null
  language: string | null
  /** The number of leading path segments of `entity` that form the project's root. */
  rootDepth: number | null
  /** A JSON array of names. */
  dependencies: string | null
  userAgent: string | null
  machine: string | null
}

export interface Context extends ContextFields {
  /** A hash of all the fields. */
  key: string
  /** The move or addition that gave this context its ticket, or else the last one that applied to it. */
  correctionId?: string
  /** The last move that applied to it. */
  movedBy?: string
  /** The ticket of `correctionId`. */
  ticket?: string
}

export const PLACEHOLDERS = {
  project: '<<LAST_PROJECT>>',
  branch: '<<LAST_BRANCH>>',
  language: '<<LAST_LANGUAGE>>',
} as const

/** Neighbouring heartbeats mostly share a context, so caching saves hashing and memory. */
const recent = new LRUCache<string, Context>({
  max: 1000,
  maxSize: 1_000_000,
  sizeCalculation: (_context, text) => text.length,
})

/** The keys are stored, so neither the order of these fields nor the digest may change. */
const FIELDS = [
  'entity',
  'type',
  'category',
  'project',
  'branch',
  'language',
  'rootDepth',
  'dependencies',
  'userAgent',
  'machine',
] as const satisfies (keyof ContextFields)[]

let latest: Context | undefined

export function makeContext(fields: ContextFields): Context {
  if (latest && isSame(latest, fields)) return latest
  const text = JSON.stringify(FIELDS.map(field => fields[field]))
  latest = recent.get(text)
  if (!latest) {
    const own = Object.fromEntries(FIELDS.map(field => [field, fields[field]])) as unknown as ContextFields
    recent.set(text, (latest = { ...own, key: hash('sha256', text, 'base64url').slice(0, 16) }))
  }
  return latest
}

function isSame(a: ContextFields, b: ContextFields): boolean {
  return FIELDS.every(field => a[field] === b[field])
}

/**
 * Composes the accents of the names that totals are grouped by as they are stored, because macOS can send `é` as
 * two characters. The entity is part of a heartbeat's identity, and projects and languages have keys, so those stay.
 */
export function withComposedNames(fields: ContextFields): ContextFields {
  const branch = fields.branch?.normalize() ?? null
  const machine = fields.machine?.normalize() ?? null
  const userAgent = fields.userAgent?.normalize() ?? null
  const isUnchanged = branch === fields.branch && machine === fields.machine && userAgent === fields.userAgent
  return isUnchanged ? fields : { ...fields, branch, machine, userAgent }
}

/** Fills placeholders from the previous heartbeat's context, which must already be filled. */
export function fillPlaceholders(sent: Context, previous: Context | null): Context {
  const fill = (field: keyof typeof PLACEHOLDERS): string | null =>
    sent[field] === PLACEHOLDERS[field] ? (previous?.[field] ?? null) : sent[field]
  const [project, branch, language] = [fill('project'), fill('branch'), fill('language')]
  const isUnchanged = project === sent.project && branch === sent.branch && language === sent.language
  return isUnchanged ? sent : makeContext({ ...sent, project, branch, language })
}

/** The category that plugins report while an AI agent works, even with nobody at the keyboard. */
export const AI_CATEGORY = 'ai coding'
