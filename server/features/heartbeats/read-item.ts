import {
  CATEGORY_MAX,
  COUNT_MAX,
  type RejectedHeartbeat,
  type SentHeartbeat,
  TYPE_MAX,
} from '../../../src/shared/api/heartbeats'
import { ADDED_CATEGORY } from '../../../src/shared/correction-limits'
import { ENTITY_MAX, NAME_MAX } from '../../../src/shared/limits'
import { SECOND_MS } from '../../../src/shared/time'
import { roleOf } from '../../time/rule/agents'
import { AI_CATEGORY, type Context, makeContext, withComposedNames } from '../../time/rule/context'
import { FUTURE_LIMIT_MS, type Heartbeat, identify, type Readings } from '../../time/rule/heartbeat'
import { withForwardSlashes } from '../../time/rule/names'
import type { Sender } from '../../time/senders/sender'
import { type Adjustment, asNumber, FieldReader, HAS_NUL, isLongerThan, tooLong } from './field-reader'
import { importedSender, uploadedSender } from './item-sender'

/** A heartbeat whose fields are not yet checked. */
export type Item = { [Field in keyof SentHeartbeat]?: unknown }

type AiUsage = Pick<SentHeartbeat, Exclude<keyof SentHeartbeat & `ai_${string}`, 'ai_line_changes'>>

/** Milliseconds, microseconds and nanoseconds, as the number of each in a millisecond. */
const FINER_UNITS = [1, 1e3, 1e6]
/** From 2001 to 2286, so that a time fits one unit at most. */
const PLAUSIBLE_MS = { min: 1e12, max: 1e13 }

/** Only a bad time or entity rejects an item. Other fields that are cut or dropped are added to `adjustments`. */
export function readItem(
  item: unknown,
  sender: Sender,
  nowMs: number,
  adjustments: Adjustment[] = [],
): Heartbeat | RejectedHeartbeat {
  return read(item, sender, nowMs, new FieldReader(adjustments), uploadedSender)
}

/** Returns an imported row's heartbeat, or the reason why the row is rejected. */
export function readImportedItem(
  { item, sender, isWholeSecond }: { item: unknown; sender: Sender; isWholeSecond: boolean },
  nowMs: number,
  adjustments: Adjustment[] = [],
): Heartbeat | string {
  const heartbeat = read(item, sender, nowMs, new FieldReader(adjustments), importedSender)
  if ('errors' in heartbeat) return describeErrors(heartbeat)
  heartbeat.isWholeSecond = isWholeSecond && heartbeat.timeMs % SECOND_MS === 0
  return heartbeat
}

export function describeErrors({ errors }: RejectedHeartbeat): string {
  return Object.entries(errors)
    .map(([field, messages]) => `${field} ${messages.join()}`)
    .join('; ')
}

export function isItem(value: unknown): value is Item {
  return typeof value === 'object' && value !== null && !Array.isArray(value)
}

/** Takes Unix seconds, or a finer unit that a client sent in their place. */
export function toMilliseconds(time: number): number {
  if (time >= PLAUSIBLE_MS.min) {
    for (const perMs of FINER_UNITS) {
      const ms = time / perMs
      if (ms >= PLAUSIBLE_MS.min && ms < PLAUSIBLE_MS.max) return Math.round(ms)
    }
  }
  return Math.round(time * SECOND_MS)
}

function read(
  item: unknown,
  source: Sender,
  nowMs: number,
  fields: FieldReader,
  senderOf: typeof uploadedSender,
): Heartbeat | RejectedHeartbeat {
  if (!isItem(item))
    return { errors: { heartbeat: [item == null ? 'is required' : 'must be a JSON object'] } }
  const entityFault = faultOfEntity(item.entity)
  const timeMs = readTime(asNumber(item.time), nowMs)
  if (entityFault || typeof timeMs === 'string') {
    return {
      errors: {
        ...(entityFault && { entity: [entityFault] }),
        ...(typeof timeMs === 'string' && { time: [timeMs] }),
      },
    }
  }

  const sent = contextOf(item, item.entity as string, senderOf(item, source, fields), fields)
  const isWrite = fields.truth('is_write', item.is_write) ?? false
  const usage = usageOf(item, fields)
  const readings = readingsOf(item, usage, fields)
  const { hashHigh, hashLow, sessionHash } = identify(
    timeMs,
    sent.entity,
    sent.category,
    isWrite,
    usage.ai_session,
  )
  return {
    timeMs,
    hashHigh,
    hashLow,
    sessionHash,
    role: roleOf(usage),
    isWrite,
    isWholeSecond: false,
    // Plugins also put this category on the person's own heartbeats while an agent works.
    isAi: sent.category === AI_CATEGORY && !readings.humanLineChanges,
    sent,
    context: sent,
    readings,
  }
}

function faultOfEntity(entity: unknown): string | null {
  if (typeof entity !== 'string') return entity == null ? 'is required' : 'must be text'
  if (isLongerThan(entity, ENTITY_MAX)) return tooLong(ENTITY_MAX)
  if (entity.includes('\0')) return HAS_NUL
  return entity.trim() === '' ? 'must not be empty' : null
}

/** Returns milliseconds, or what is wrong with the time. */
function readTime(time: unknown, nowMs: number): number | string {
  if (typeof time !== 'number' || !Number.isFinite(time))
    return time == null ? 'is required' : 'must be a number'
  if (time < 0) return 'must be at least 0'
  const timeMs = toMilliseconds(time)
  if (timeMs <= nowMs + FUTURE_LIMIT_MS) return timeMs
  return timeMs < PLAUSIBLE_MS.max
    ? "is more than an hour in the future: check the machine's clock"
    : 'has too many digits: send Unix seconds'
}

function contextOf(item: Item, entity: string, sender: Sender, fields: FieldReader): Context {
  const type = fields.text('type', item.type, TYPE_MAX)?.toLowerCase() ?? 'file'
  const usualCategory = type === 'domain' || type === 'url' ? 'browsing' : 'coding'
  const category =
    fields.text('category', item.category, CATEGORY_MAX)?.toLowerCase() ??
    (fields.truth('is_debugging', item.is_debugging) ? 'debugging' : usualCategory)
  const dependencies = fields.names('dependencies', item.dependencies)
  const sent = {
    entity: entity.toWellFormed(),
    type,
    category: category === ADDED_CATEGORY ? usualCategory : category,
    project: fields.name('project', item.project) ?? fields.name('alternate_project', item.alternate_project),
    branch: fields.name('branch', item.branch),
    language: fields.text('language', item.language, NAME_MAX),
    rootDepth:
      fields.integer('project_root_count', item.project_root_count, 0, COUNT_MAX) ||
      depthOfFolder(entity, fields.rawText('project_folder', item.project_folder, ENTITY_MAX)),
    dependencies: dependencies && JSON.stringify(dependencies),
    userAgent: sender.userAgent,
    machine: sender.machine,
  }
  return makeContext(withComposedNames(sent))
}

function depthOfFolder(entity: string, folder: string | null): number | null {
  if (!folder) return null
  const root = withForwardSlashes(folder.normalize()).replace(/\/?$/, '/')
  return withForwardSlashes(entity.normalize()).startsWith(root) ? root.split('/').length - 1 : null
}

/** The result is stored as JSON, so its fields keep this order. */
function usageOf(item: Item, fields: FieldReader): AiUsage {
  const count = (field: string, value: unknown): number | undefined =>
    fields.integer(field, value, 0, Number.MAX_SAFE_INTEGER) ?? undefined
  // A heartbeat that lost its session would count as the person's, so a number is taken too.
  const session = typeof item.ai_session === 'number' ? String(item.ai_session) : item.ai_session
  return {
    ai_session: fields.identifier('ai_session', session, NAME_MAX) || undefined,
    ai_subscription_plan:
      fields.rawText('ai_subscription_plan', item.ai_subscription_plan, NAME_MAX) || undefined,
    ai_input_tokens: count('ai_input_tokens', item.ai_input_tokens),
    ai_cached_input_tokens: count('ai_cached_input_tokens', item.ai_cached_input_tokens),
    ai_output_tokens: count('ai_output_tokens', item.ai_output_tokens),
    ai_prompt_length: count('ai_prompt_length', item.ai_prompt_length),
  }
}

function readingsOf(item: Item, usage: AiUsage, fields: FieldReader): Readings {
  const count = (field: string, value: unknown): number | null => fields.integer(field, value, 0, COUNT_MAX)
  const signed = (field: string, value: unknown): number | null =>
    fields.integer(field, value, -COUNT_MAX, COUNT_MAX)
  const hasUsage = Object.values<unknown>(usage).some(value => value !== undefined)
  return {
    lineAdditions: count('line_additions', item.line_additions),
    lineDeletions: count('line_deletions', item.line_deletions),
    humanLineChanges: signed('human_line_changes', item.human_line_changes),
    aiLineChanges: signed('ai_line_changes', item.ai_line_changes),
    charactersTyped: count('characters_typed', item.characters_typed),
    lines: signed('lines', item.lines) ?? signed('lines_in_file', item.lines_in_file),
    lineNumber: signed('lineno', item.lineno),
    cursorPosition: signed('cursorpos', item.cursorpos),
    aiUsage: hasUsage ? JSON.stringify(usage) : null,
  }
}
