import type { Breakdown } from '../../shared/api/stats'
import type { AgentLane, Shares } from '../../shared/api/timeline'
import type { Formats } from '../../shared/formats'
import { UNKNOWN } from '../../shared/missing-names'
import { MINUTE_MS, toInstant } from '../../shared/time'
import type { Span } from '../../stores/timeline/clock'

export function clockLabel(formats: Formats, ms: number): string {
  return formats.instant(toInstant(ms), { timeStyle: 'short' })
}

export function spanLabel(formats: Formats, { startMs, endMs }: Span): string {
  return `${clockLabel(formats, startMs)} – ${clockLabel(formats, endMs)}`
}

/** A span with its date. The end has a date only if it falls on another day. */
export function datedSpanLabel(formats: Formats, start: string, end: string): string {
  const dateOf = (instant: string): string => formats.instant(instant, { dateStyle: 'medium' })
  const until = dateOf(start) === dateOf(end) ? '' : `${dateOf(end)}, `
  return `${dateOf(start)}, ${clockLabel(formats, Date.parse(start))} – ${until}${clockLabel(formats, Date.parse(end))}`
}

/** `Claude Code · opus 4.6`. A model that no heartbeat named is left out. */
export function agentLabel(
  labels: { name: (name: string) => string },
  { agent, model }: Pick<AgentLane, 'agent' | 'model'>,
): string {
  return model === UNKNOWN ? labels.name(agent) : `${labels.name(agent)} · ${model}`
}

/** A length in minutes, or to the second where that would round it to nothing. */
export function lengthLabel(formats: Formats, ms: number): string {
  return ms > 0 && ms < MINUTE_MS ? formats.exactDuration(ms) : formats.duration(ms)
}

/** Turns shares into a breakdown. A share without a name gets the empty key. */
export function breakdownOf(shares: Shares): Breakdown {
  return Object.fromEntries(shares.map(({ name, duration }) => [name ?? '', { duration, files: 0 }]))
}
