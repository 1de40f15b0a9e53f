import { SECOND_MS } from '../../../../src/shared/time'
import { toMilliseconds } from '../../../features/heartbeats/read-item'
import { BadValue } from './problems'

/** Longer than any number, date or truth value. */
const VALUE_MAX = 64

/** September 2001. A smaller number is a spreadsheet's count of days, or a time that has lost digits. */
const EARLIEST_SECONDS = 1e9
const SECONDS_DIGITS = 10

const PLAIN = /^\+?\d+([.,]\d*)?$/
const GROUPED = /^\+?(\d{1,3}([.,'’\s])\d{2,3}(?:\2\d{2,3})*(?<=\d{3}))(?:(?!\2)[.,](\d*))?$/
const SCIENTIFIC = /^(\d)(?:[.,](\d+))?e\+?(\d+)$/i
const ISO_TIME =
  /^(\d{4}-\d\d-\d\d)[T ](\d\d:\d\d)(:\d\d(?:[.,]\d+)?)? ?(Z|UTC|GMT|[+-]\d\d(?::?\d\d)?)?(?: UTC)?$/i
const LIKE_A_DATE = /\d[-/.]\d+[-/.]\d|\d:\d\d|\d{4}.*\p{L}{3}|\p{L}{3}.*\d{4}/u

const ORIGINAL = 'import the file as it was downloaded'

/** Booleans, as spreadsheets write them in the most common languages. */
const TRUTHS = new Map<string, boolean>([
  ...'true t 1 1.0 1,0 yes y wahr vrai verdadero verdadeiro vero waar sant sand tosi prawda pravda истина'
    .split(' ')
    .map(word => [word, true] as const),
  ...'false f 0 0.0 0,0 no n falsch faux falso onwaar falskt falsk epätosi fałsz nepravda ложь'
    .split(' ')
    .map(word => [word, false] as const),
])

/** What databases and data tools write for no value. */
const NOTHING = /^(|null|none|nan|na|n\/a|#n\/a|\\n|-)$/i

/** Unix seconds, from seconds, milliseconds, microseconds or nanoseconds. */
export function toSeconds(time: number): number {
  return toMilliseconds(time) / SECOND_MS
}

/** Unix seconds, from a number in any local spelling or from an ISO 8601 time. */
export function readTime(cell: string): number | BadValue {
  const text = cell.trim().normalize('NFKC')
  if (text === '') return new BadValue('time is missing', '')
  if (text.length > VALUE_MAX) return new BadValue('time is not a number', text)

  const scientific = SCIENTIFIC.exec(text)
  if (scientific && (scientific[2] ?? '').length + 1 < SECONDS_DIGITS)
    return new BadValue(`time was rounded by a spreadsheet: ${ORIGINAL}`, text)

  const seconds = readNumber(text)
  if (seconds === undefined) return readDate(text)
  return seconds < EARLIEST_SECONDS
    ? new BadValue(`time is too small to be Unix seconds: ${ORIGINAL}`, text)
    : toSeconds(seconds)
}

function readDate(text: string): number | BadValue {
  const [, date, minute, second, zone] = ISO_TIME.exec(text) ?? []
  if (!date || !minute) {
    const reason = LIKE_A_DATE.test(text)
      ? 'time is a date that could mean several moments: write Unix seconds, or 2026-01-31T09:00:00Z'
      : 'time is not a number'
    return new BadValue(reason, text)
  }
  if (!zone) return new BadValue('time has no zone: add Z or an offset such as +01:00', text)
  if (date < '1970-01-02') return new BadValue('time is missing', text)
  if (!second) return new BadValue(`time has lost its seconds: ${ORIGINAL}`, text)

  const offset = /^[a-z]/i.test(zone) ? 'Z' : zone.replace(/^(.\d\d):?(\d\d)?$/, '$1:$2').padEnd(6, '0')
  const ms = Date.parse(`${date}T${minute}${second.replace(',', '.')}${offset}`)
  // `Date` takes 30 February for a day in March.
  const exists = !Number.isNaN(ms) && (date.slice(-2) <= '28' || dayExists(date))
  return exists ? ms / SECOND_MS : new BadValue('time is not a real date', text)
}

function dayExists(date: string): boolean {
  return new Date(date).getUTCDate() === Number(date.slice(-2))
}

/** A lone point or comma is taken for a decimal mark. */
function readNumber(text: string): number | undefined {
  if (PLAIN.test(text) || SCIENTIFIC.test(text)) return Number(text.replace(',', '.'))
  const [, whole, , fraction = ''] = GROUPED.exec(text) ?? []
  return whole === undefined ? undefined : Number(`${whole.replace(/\D/g, '')}.${fraction}`)
}

/** A whole number, or null for none. */
export function readCount(cell: string, column: string): number | null | BadValue {
  if (/^\d{1,15}$/.test(cell)) return Number(cell)
  const text = cell.trim().normalize('NFKC')
  if (NOTHING.test(text)) return null
  if (/^[-−]\d/.test(text)) {
    const size = readCount(text.slice(1), column)
    return typeof size === 'number' ? -size : size
  }
  if (/^[1-9]\d{0,2}[.,]000$/.test(text))
    return new BadValue(`${column} could have decimals or thousands: write it without a separator`, text)
  // No count has a fraction, so three digits after a mark are thousands.
  const count = /^[1-9]\d{0,2}[.,]\d{3}$/.test(text)
    ? Number(text.replace(/\D/, ''))
    : readNumber(text.slice(0, VALUE_MAX))
  return count !== undefined && Number.isInteger(count)
    ? count
    : new BadValue(`${column} is not a whole number`, text)
}

export function readTruth(cell: string): boolean | null | BadValue {
  const text = cell.trim().normalize('NFKC')
  return (
    TRUTHS.get(text.toLowerCase()) ??
    (NOTHING.test(text) ? null : new BadValue('is_write is neither true nor false', text))
  )
}
