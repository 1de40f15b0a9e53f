import { z } from 'zod'
import { ENTITY_MAX, NAME_MAX } from '../limits'
import { type EndpointTable, Instant, Success, successWith, text } from './envelope'

export const MAX_BATCH_ITEMS = 1000
export const MAX_BATCH_BYTES = 5 * 1024 * 1024
export const USER_AGENT_MAX = 1024
export const EDITORS_MAX = 100
export const REJECTIONS_MAX = 50
export const REJECTION_DAYS = 30
export const DEPENDENCIES_MAX = 1000
export const COUNT_MAX = 1_000_000_000
export const TYPE_MAX = 32
export const CATEGORY_MAX = 64

const Name = text(NAME_MAX).nullish()
const Count = z.int().min(0).max(COUNT_MAX).nullish()
const SignedCount = z.int().min(-COUNT_MAX).max(COUNT_MAX).nullish()
const TokenCount = z.int().min(0).nullish()
const UserAgent = text(USER_AGENT_MAX).nullish()
const Truth = z.boolean().nullish()

/** Describes a heartbeat as plugins send it. The server's `read-item.ts` checks one, and is more lenient. */
export const SentHeartbeat = z.object({
  entity: text(ENTITY_MAX).describe('A path, address or application name.'),
  time: z
    .number()
    .min(0)
    .describe('Unix seconds, or milli-, micro- or nanoseconds. At most an hour in the future.'),
  type: text(TYPE_MAX).nullish().describe('`file` when missing.'),
  category: text(CATEGORY_MAX)
    .nullish()
    .describe('When missing, `browsing` for a domain or URL, else `coding`.'),
  project: Name,
  alternate_project: Name.describe('Stands in for a missing `project`.'),
  project_folder: text(ENTITY_MAX).nullish(),
  project_root_count: Count.describe("Slashes in the project's root, with its last one."),
  branch: Name,
  language: Name,
  is_write: Truth,
  is_debugging: Truth,
  lines: SignedCount,
  lines_in_file: SignedCount,
  lineno: SignedCount,
  cursorpos: SignedCount,
  line_additions: Count,
  line_deletions: Count,
  human_line_changes: SignedCount,
  ai_line_changes: SignedCount,
  characters_typed: Count.describe('Since the previous heartbeat.'),
  dependencies: z.array(text(NAME_MAX)).max(DEPENDENCIES_MAX).nullish(),
  ai_session: Name.describe("Marks an agent's heartbeat."),
  ai_subscription_plan: Name,
  ai_input_tokens: TokenCount,
  ai_cached_input_tokens: TokenCount,
  ai_output_tokens: TokenCount,
  ai_prompt_length: TokenCount,
  user_agent: UserAgent,
  plugin: UserAgent.describe('Stands in for a missing `user_agent`.'),
  editor: Name.describe('Outranks the editor in the user agent.'),
  operating_system: Name.describe('Outranks the system in the user agent.'),
  machine: Name.describe('Outranks the header `X-Machine-Name`.'),
})
export type SentHeartbeat = z.infer<typeof SentHeartbeat>

const ReasonsByField = z.record(z.string(), z.array(z.string()))

export const StoredHeartbeat = z.object({
  // Only the id: some plugins fail on an echoed field that they do not know, and then resend for ever.
  data: z.object({ id: z.string() }),
  warnings: ReasonsByField.optional().describe('The fields that were cut or dropped, if any.'),
})
export type StoredHeartbeat = z.infer<typeof StoredHeartbeat>

/** `errors` with lists is the one form of rejection that every plugin drops instead of sending again. */
export const RejectedHeartbeat = z.object({ errors: ReasonsByField })
export type RejectedHeartbeat = z.infer<typeof RejectedHeartbeat>

export const HeartbeatResponses = z.object({
  responses: z.array(
    z.union([z.tuple([StoredHeartbeat, z.literal(201)]), z.tuple([RejectedHeartbeat, z.literal(400)])]),
  ),
})
export type HeartbeatResponses = z.infer<typeof HeartbeatResponses>

const Editor = z.object({
  machine: z.string(),
  editor: z.string(),
  operatingSystem: z.string(),
  lastHeartbeatAt: Instant,
})

export const Rejection = z.object({
  machine: z.string(),
  editor: z.string(),
  outcome: z
    .enum(['rejected', 'cut', 'dropped'])
    .describe('With `cut` or `dropped`, that befell one field, and the heartbeat was counted.'),
  field: z.string().nullable().describe('The field that was cut or dropped.'),
  reason: z.string().describe('In English. It names fields, never their values.'),
  count: z.int(),
  lastRejectedAt: Instant,
})
export type Rejection = z.infer<typeof Rejection>

export const HEARTBEAT_ENDPOINTS = {
  'GET /user/editors': {
    summary: 'List the machines and editors that have reported',
    description: `The ${EDITORS_MAX} heard from most recently.`,
    response: { 200: successWith(z.array(Editor)) },
  },
  'GET /user/rejections': {
    summary: 'List why heartbeats were rejected, or their fields cut or dropped',
    description: `One entry for each machine, editor and reason: up to ${REJECTIONS_MAX}, for ${REJECTION_DAYS} days. Rejections come first, and then the newest.`,
    response: { 200: successWith(z.array(Rejection)) },
  },
  'DELETE /user/rejections': { summary: 'Clear the list of rejections', response: { 200: Success } },
} satisfies EndpointTable
