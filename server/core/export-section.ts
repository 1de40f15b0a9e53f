import { type SelectQueryBuilder, sql } from 'kysely'
import { z } from 'zod'
import { Instant } from '../../src/shared/api/envelope'
import type { Import } from '../../src/shared/api/imports'
import type { Settings } from '../../src/shared/api/settings'
import type { Feature } from '../feature'
import type { Tables } from '../platform/db/schema'
import { ApiError } from '../platform/http/errors'
import { describeIssue } from '../platform/http/validation'
import type { Services } from '../services'
import type { Heartbeat } from '../time/rule/heartbeat'

export const FORMAT = 'stint-export'
/** Bump this only when a line changes its meaning. New kinds of line and new fields need no bump. */
export const VERSION = 1

export interface Owner {
  services: Services
  userId: number
}

export interface Target extends Owner {
  /** The account had no heartbeats when the import began. */
  wasEmpty: boolean
  /** Of the exported account, once its settings are read. Until then it counts as private. */
  sourcePrivacy?: Settings['privacy']
  /** Sections add to this, for the import's report. */
  keptPrivate: Import['keptPrivate']
}

/** A heartbeat to store, the reason why the line is rejected, or null if nothing is left to do. */
export type Restored = Heartbeat | string | null

/** A feature's part of an export. */
export interface Section {
  /** The `kind` of its lines. */
  kind: string
  /** Yields lines in pages small enough not to block other requests. A line may set its own `kind`. */
  pages?: (owner: Owner) => AsyncIterable<object[]>
  /** Imports one line, and must be idempotent. A section without it is exported but never imported. */
  restore?: (target: Target, line: unknown) => Restored | Promise<Restored>
}

export function sectionsOf(features: Feature[]): Section[] {
  return features.flatMap(({ exportSections = [] }) => exportSections)
}

/** Makes a `restore` that rejects a line if it does not fit the schema, or if storing it throws a 400 or a 409. */
export function checked<Line>(
  schema: z.ZodType<Line>,
  restore: (target: Target, line: Line) => Restored | Promise<Restored>,
): NonNullable<Section['restore']> {
  return (target, line) => {
    const parsed = schema.safeParse(line, { error: describeIssue })
    if (!parsed.success)
      return parsed.error.issues.map(({ path, message }) => `${path.join('.')} ${message}`).join('; ')
    const restored = restore(target, parsed.data)
    return restored instanceof Promise ? restored.catch(toRejection) : restored
  }
}

function toRejection(error: unknown): string {
  if (error instanceof ApiError && [400, 409].includes(error.statusCode)) return error.message
  throw error
}

export const InstantMs = Instant.transform(Date.parse).pipe(z.number().min(0))

/** Keyset pagination over `by`, which must be a selected column of positive, unique numbers. */
export async function* keysetPages<
  Table extends keyof Tables,
  By extends string,
  Row extends Record<By, number>,
>(
  query: SelectQueryBuilder<Tables, Table, Row>,
  { by, size }: { by: By; size: number },
  toLine: (row: Row) => object,
): AsyncGenerator<object[]> {
  for (let after = 0; ;) {
    const rows = (await query
      .where(sql.ref(by), '>', after)
      .orderBy(sql.ref(by))
      .limit(size)
      .execute()) as Row[]
    const last = rows.at(-1)
    if (!last) return
    yield rows.map(row => toLine(row))
    after = last[by]
  }
}
