import { DEPENDENCIES_MAX } from '../../../src/shared/api/heartbeats'
import { NAME_MAX } from '../../../src/shared/limits'

/** A field that was not stored as it was sent. The reason follows the field's name, and never quotes its value. */
export interface Adjustment {
  field: string
  outcome: 'cut' | 'dropped'
  reason: string
}

export const HAS_NUL = 'must not contain a NUL character'

const NUMBER = /^\s*-?\d+(\.\d+)?\s*$/
const TRUTHS = new Map([
  ['true', true],
  ['1', true],
  ['false', false],
  ['0', false],
  ['', null],
])

/**
 * Reads a heartbeat's optional fields, and notes what it cuts or drops. It never fails, because plugins discard
 * a rejected heartbeat. These are plain checks and no schema, as they run for every heartbeat of every upload.
 */
export class FieldReader {
  private notedField = ''

  constructor(private readonly adjustments: Adjustment[]) {}

  /** Trimmed, and null if that leaves nothing. */
  text(field: string, value: unknown, max: number): string | null {
    return value == null ? null : clean(this.rawText(field, value, max))
  }

  rawText(field: string, value: unknown, max: number): string | null {
    if (value == null) return null
    if (typeof value !== 'string') return this.drop(field, 'must be text')
    // PostgreSQL cannot store NUL.
    const text = value.includes('\0') ? this.cut(field, HAS_NUL, value.replaceAll('\0', '')) : value
    if (!isLongerThan(text, max)) return text
    return this.cut(field, tooLong(max), firstCharacters(text.trim(), max))
  }

  /** A project called 2048 can arrive as a number. */
  name(field: string, value: unknown): string | null {
    return this.text(field, typeof value === 'number' ? String(value) : value, NAME_MAX)
  }

  /** Cuts by UTF-16 units and drops text with a NUL, because stored identities and keys were made that way. */
  identifier(field: string, value: unknown, max: number): string | null {
    if (value == null) return null
    if (typeof value !== 'string') return this.drop(field, 'must be text')
    const text = value.slice(0, max)
    if (text.includes('\0')) return this.drop(field, HAS_NUL)
    return value.length > max ? this.cut(field, tooLong(max), text) : text
  }

  integer(field: string, value: unknown, min: number, max: number): number | null {
    const number = asNumber(value)
    if (number == null) return null
    if (typeof number !== 'number' || !Number.isInteger(number))
      return this.drop(field, 'must be a whole number')
    if (number < min) return this.drop(field, `must be at least ${min}`)
    return number > max ? this.drop(field, `must be at most ${max}`) : number
  }

  truth(field: string, value: unknown): boolean | null {
    if (value == null) return null
    if (typeof value === 'boolean') return value
    const isWord = typeof value === 'string' || typeof value === 'number'
    const truth = isWord ? TRUTHS.get(String(value).trim().toLowerCase()) : undefined
    return truth === undefined ? this.drop(field, 'must be true or false') : truth
  }

  /** A list of names, or names with commas between them. A bad name costs only itself. */
  names(field: string, value: unknown): string[] | null {
    if (value == null) return null
    const list: unknown = typeof value === 'string' ? value.split(',', DEPENDENCIES_MAX + 1) : value
    if (!Array.isArray(list)) return this.drop(field, 'must be a list')
    if (list.length > DEPENDENCIES_MAX) this.cut(field, `must be at most ${DEPENDENCIES_MAX} items`, null)
    const names: string[] = []
    for (const entry of list.slice(0, DEPENDENCIES_MAX) as unknown[]) {
      const name =
        typeof entry === 'string'
          ? this.text(field, entry, NAME_MAX)
          : this.cut(field, 'must hold only text', null)
      if (name) names.push(name)
    }
    return names.length > 0 ? names : null
  }

  private drop(field: string, reason: string): null {
    this.note({ field, outcome: 'dropped', reason })
    return null
  }

  private cut<Kept>(field: string, reason: string, kept: Kept): Kept {
    this.note({ field, outcome: 'cut', reason })
    return kept
  }

  /** A field is noted once, however many faults it has. */
  private note(adjustment: Adjustment): void {
    if (adjustment.field !== this.notedField) this.adjustments.push(adjustment)
    this.notedField = adjustment.field
  }
}

/** Some plugins send numbers as text, and empty text for none. Any other value is returned as it is. */
export function asNumber(value: unknown): unknown {
  if (typeof value !== 'string') return value
  if (NUMBER.test(value)) return Number(value)
  return value.trim() === '' ? null : value
}

/** Lone surrogates are replaced, because they do not survive a round trip through the database. */
export function clean(value: string | null): string | null {
  return value?.trim().toWellFormed() || null
}

export function tooLong(max: number): string {
  return `must be at most ${max} characters`
}

/** Counts code points, as every other limit of the API does. */
export function isLongerThan(text: string, max: number): boolean {
  return text.length > max && firstCharacters(text, max).length < text.length
}

function firstCharacters(text: string, count: number): string {
  return Array.from(text.slice(0, 2 * count))
    .slice(0, count)
    .join('')
}
