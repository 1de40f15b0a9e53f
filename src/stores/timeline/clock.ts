import type { TimelineDay } from '../../shared/api/timeline'
import { DAY_MS, HOUR_MS, MINUTE_MS } from '../../shared/time'
import { ianaName } from '../../shared/timezone'

export type DayBounds = Pick<TimelineDay, 'date' | 'timezone' | 'start' | 'end'>

/** `endMs` is not part of it. An end is NaN while its field holds no time of that day. */
export interface Span {
  startMs: number
  endMs: number
}

export type SpanProblems = Partial<Record<keyof Span, 'noSuchTime' | 'endsTooEarly'>>

const MIDNIGHT = '00:00:00'

const wallFormats = new Map<string, Intl.DateTimeFormat>()

export function spanOf({ start, end }: { start: string; end: string }): Span {
  return { startMs: Date.parse(start), endMs: Date.parse(end) }
}

export function overlaps(a: Span, b: Span): boolean {
  return a.startMs < b.endMs && b.startMs < a.endMs
}

export function problemsOf({ startMs, endMs }: Span): SpanProblems {
  return {
    ...(Number.isNaN(startMs) && { startMs: 'noSuchTime' }),
    ...(Number.isNaN(endMs) && { endMs: 'noSuchTime' }),
    ...(endMs <= startMs && { endMs: 'endsTooEarly' }),
  }
}

export function isValid({ startMs, endMs }: Span): boolean {
  return startMs < endMs
}

/** `2026-03-12 09:05:00`, as Swedish writes it. */
function wallTime(timezone: string, ms: number): string {
  const format =
    wallFormats.get(timezone) ??
    new Intl.DateTimeFormat('sv', { dateStyle: 'short', timeStyle: 'medium', timeZone: ianaName(timezone) })
  wallFormats.set(timezone, format)
  return format.format(ms)
}

/** `2026-03-12` and `09:05:00`, as a date field and a time field take them. */
export interface WallTime {
  date: string
  clock: string
}

/** As an end, midnight belongs to the day that it ends. */
export function wallTimeOf(timezone: string, ms: number, side: keyof Span): WallTime {
  if (Number.isNaN(ms)) return { date: '', clock: '' }
  const clock = wallTime(timezone, ms).slice(-8)
  const dayMs = side === 'endMs' && clock === MIDNIGHT ? ms - MINUTE_MS : ms
  return { date: wallTime(timezone, dayMs).slice(0, -9), clock }
}

/**
 * When a day's clocks show a time, or NaN if they skip it. Where they show it twice, the one nearer to
 * `nearMs`. As an end, midnight is the end of the day.
 */
export function instantOf(
  { date, timezone }: Pick<DayBounds, 'date' | 'timezone'>,
  clock: string,
  side: keyof Span,
  nearMs: number,
): number {
  const time = clock.length === 5 ? `${clock}:00` : clock
  const endsDay = side === 'endMs' && time === MIDNIGHT
  const wallMs = (ms: number): number => Date.parse(`${wallTime(timezone, ms).replace(' ', 'T')}Z`)
  const wantedMs = Date.parse(`${date}T${time}Z`) + (endsDay ? DAY_MS : 0)
  if (Number.isNaN(wantedMs)) return NaN

  const [early = NaN, late = NaN] = [wantedMs - DAY_MS, wantedMs + DAY_MS].map(
    ms => wantedMs - (wallMs(ms) - ms),
  )
  const found = [early, late].filter(ms => !Number.isNaN(ms) && wallMs(ms) === wantedMs)
  // Where the clocks skip midnight, the day ends as they jump.
  if (endsDay) return found[0] ?? early
  return found.sort((a, b) => Math.abs(a - nearMs) - Math.abs(b - nearMs) || a - b)[0] ?? NaN
}

/** The whole hours around a day's activity and removals. */
export function activeSpan(day: TimelineDay, removals: Span[]): Span {
  const stretches = [...day.lanes, ...day.agents.lanes].flatMap(lane => lane.stretches.map(spanOf))
  return hoursAround(spanOf(day), stretches.concat(removals))
}

/** The whole hours of a day that hold the spans, and at least six of them where the day allows. */
export function hoursAround(whole: Span, spans: Span[]): Span {
  if (spans.length === 0) return whole
  const hoursIn = (ms: number): number => (ms - whole.startMs) / HOUR_MS
  const first = Math.floor(hoursIn(spans.reduce((ms, span) => Math.min(ms, span.startMs), Infinity)))
  const last = Math.ceil(hoursIn(spans.reduce((ms, span) => Math.max(ms, span.endMs), -Infinity)))
  const margin = Math.max(0, Math.ceil((6 - (last - first)) / 2))
  return {
    startMs: whole.startMs + Math.max(0, first - margin) * HOUR_MS,
    endMs: Math.min(whole.endMs, whole.startMs + (last + margin) * HOUR_MS),
  }
}

/** The same clock times on another day, which must be 24 hours long. Days that change their clocks line up so. */
export function onClockOf(other: Span, timezone: string, day: Span, span: Span): Span {
  const clockMs = (ms: number): number => Date.parse(`1970-01-01T${wallTime(timezone, ms).slice(-8)}Z`)
  const moved = (ms: number): number =>
    ms >= day.endMs ? other.endMs : other.startMs + ((clockMs(ms) - clockMs(other.startMs) + DAY_MS) % DAY_MS)
  const startMs = moved(span.startMs)
  // Where the clocks go back, a span can end at an earlier time than it began.
  return { startMs, endMs: Math.max(startMs, moved(span.endMs)) }
}
