import { z } from 'zod'
import { SECOND_MS } from '../../../src/shared/time'
import type { Context } from '../../time/rule/context'
import {
  ANY_SESSION,
  FUTURE_LIMIT_MS,
  hashInHex,
  type Heartbeat,
  NO_SESSION,
  toMarker,
} from '../../time/rule/heartbeat'

const Text = z.string().nullable()
const Count = z.int().nullable()

/** A stored heartbeat with a plugin's field names, as used in exports and in WakaTime's heartbeat list. */
export const WireHeartbeat = z.object({
  entity: z.string(),
  type: z.string(),
  category: z.string(),
  time: z.number().describe('Unix seconds, to the millisecond.'),
  project: Text.describe('As sent, so it may be `<<LAST_PROJECT>>`. Likewise branch and language.'),
  project_root_count: Count,
  branch: Text,
  language: Text,
  dependencies: z.array(z.string()).nullable(),
  is_write: z.boolean(),
  is_whole_second: z.boolean().describe('Imported from a source that cuts its times to seconds.'),
  lines: Count,
  lineno: Count,
  cursorpos: Count,
  line_additions: Count,
  line_deletions: Count,
  human_line_changes: Count,
  ai_line_changes: Count,
  characters_typed: Count,
  user_agent: Text,
  machine: Text,
  ai_session: z.string().optional(),
  ai_subscription_plan: z.string().optional(),
  ai_input_tokens: z.int().optional(),
  ai_cached_input_tokens: z.int().optional(),
  ai_output_tokens: z.int().optional(),
  ai_prompt_length: z.int().optional(),
})

export const IdentityHash = z.string().regex(/^[\da-f]{16}$/)

export function readHash(hash: string): Pick<Heartbeat, 'hashHigh' | 'hashLow'> {
  const half = (start: number): number => Number.parseInt(hash.slice(start, start + 8), 16) | 0
  return { hashHigh: half(0), hashLow: half(8) }
}

/** The export format of a marker, which is what an erased heartbeat leaves. */
export const WireMarker = z.object({
  time: z.number().min(0),
  hash: IdentityHash,
  session: z
    .string()
    .regex(/^([\da-f]{1,12})?$/)
    .optional()
    .describe('The hash of its `ai_session`, or empty for none. Without this field it matches any session.'),
  is_prompt: z.boolean().default(false),
  is_ai: z.boolean().default(false),
  is_whole_second: z.boolean().default(false),
})
export type WireMarker = z.infer<typeof WireMarker>

export function toWireHeartbeat(heartbeat: Heartbeat, sent: Context): z.infer<typeof WireHeartbeat> {
  const { readings } = heartbeat
  return {
    time: heartbeat.timeMs / SECOND_MS,
    is_whole_second: heartbeat.isWholeSecond,
    entity: sent.entity,
    type: sent.type,
    category: sent.category,
    is_write: heartbeat.isWrite,
    project: sent.project,
    project_root_count: sent.rootDepth,
    branch: sent.branch,
    language: sent.language,
    dependencies: JSON.parse(sent.dependencies ?? 'null') as string[] | null,
    user_agent: sent.userAgent,
    machine: sent.machine,
    line_additions: readings.lineAdditions,
    line_deletions: readings.lineDeletions,
    human_line_changes: readings.humanLineChanges,
    ai_line_changes: readings.aiLineChanges,
    characters_typed: readings.charactersTyped,
    lines: readings.lines,
    lineno: readings.lineNumber,
    cursorpos: readings.cursorPosition,
    ...(JSON.parse(readings.aiUsage ?? '{}') as object),
  }
}

export function toWireMarker(marker: Heartbeat): WireMarker {
  return {
    time: marker.timeMs / SECOND_MS,
    is_whole_second: marker.isWholeSecond,
    hash: hashInHex(marker),
    session:
      marker.sessionHash === ANY_SESSION
        ? undefined
        : marker.sessionHash === NO_SESSION
          ? ''
          : marker.sessionHash.toString(16),
    is_prompt: marker.role === 'prompt',
    is_ai: marker.isAi,
  }
}

/** Returns the marker, or why it is refused. */
export function readMarker(
  { time, hash, session, is_prompt, is_ai: isAi, is_whole_second }: WireMarker,
  nowMs: number,
): Heartbeat | string {
  const timeMs = Math.round(time * SECOND_MS)
  if (timeMs > nowMs + FUTURE_LIMIT_MS) return 'time is more than an hour in the future'
  const isWhole = is_whole_second && timeMs % SECOND_MS === 0
  const sessionHash = session === undefined ? ANY_SESSION : Number.parseInt(session || '0', 16)
  // An old marker does not say whose it was. One of AI activity is taken for an agent's.
  const isAgents = sessionHash === ANY_SESSION ? isAi : sessionHash !== NO_SESSION
  const role = !isAgents ? 'person' : is_prompt ? 'prompt' : 'agent'
  return toMarker({
    timeMs,
    ...readHash(hash),
    sessionHash,
    role,
    isWholeSecond: isWhole,
    isAi,
  })
}
