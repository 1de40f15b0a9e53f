import type { Generated } from 'kysely'
import type { AgentTime } from '../../../src/shared/choices'
import type { Day } from '../../../src/shared/time'
import type { LargeTables } from '../../platform/db/delete-page'
import type { Flag } from '../../platform/db/schema'

/** A row per user. Every change to a user's activity locks this row first. */
export interface TimelinesTable {
  user_id: number
  revision: number
  /** Rises when the totals of a settled day change. */
  settled_revision: number
  generation: number
  timezone: string
  day_start_hour: number
  /** 0 is Monday. */
  week_start: number
  idle_timeout_minutes: number
  count_ai_activity: Flag
  agent_time: AgentTime
  /** Set with the first agent heartbeat, so that other users' uploads need not look for any. */
  has_agents: Flag
  /** Set while the user has a relay, so that other users' uploads need not look for one. */
  has_relay: Flag
  /** No correction reaches past this. */
  corrected_until_ms: number
  /** No heartbeat is later than this, and no session block reaches past that. */
  last_heartbeat_ms: number
  blocks_until_ms: number
  /** The newest id given to one of the user's clients, projects, contexts or corrections. */
  last_id: number
  /** When the live session times out. Cleared once its end event is sent. */
  live_until_ms: number | null
  /** JSON: the generation that is being filled for new rules. */
  rebuild: string | null
  /** JSON: the user's aliases. They are here so that following them costs no query. */
  aliases: string | null
}

export interface ClientsTable {
  user_id: number
  id: number
  key: string
  user_agent: string | null
  machine: string | null
  editor: string
  operating_system: string
  last_heartbeat_ms: number
}

export interface ProjectsTable {
  user_id: number
  id: number
  key: string
  /** The project's id in the API. */
  uuid: string
  /** The spelling of the project's earliest heartbeat, unless the user has chosen one. */
  name: string
  is_name_chosen: Generated<Flag>
  description: Generated<string>
  is_public: Generated<Flag>
  /** Null until the project is first shown. */
  color: string | null
  is_color_chosen: Generated<Flag>
  /** Of the description and visibility. */
  version: Generated<number>
  /** The id of the final merge target. Null if the project is not merged. */
  merged_into: number | null
  first_heartbeat_ms: number
  last_heartbeat_ms: number
}

export interface ContextsTable {
  user_id: number
  id: number
  key: string
  entity: string
  type: string
  category: string
  project: string | null
  branch: string | null
  language: string | null
  root_depth: number | null
  dependencies: string | null
  /** Zero for time added by hand. */
  client_id: number
  /** The project after merges. Null if `project` is an unfilled placeholder. */
  project_id: number | null
  /** The project before merges. */
  named_project_id: number | null
  /** The move or addition that gave this context its ticket, or else the last one that applied to it. */
  correction_id: string | null
  /** The last move, if that is not `correction_id`. Undoing either deletes the context. */
  moved_by: string | null
  language_key: string
  path: string | null
}

export interface HeartbeatsTable {
  user_id: number
  time_ms: number
  hash_high: number
  hash_low: number
  session_hash: number
  /** An index into `ROLES`. */
  role: number
  /** The context with placeholders filled. Null for the marker of an erased heartbeat. */
  context_id: number | null
  /** The context as sent. Null if it equals `context_id`. */
  sent_context_id: number | null
  is_write: Flag
  /** Imported with its time cut to the second, so a precise duplicate replaces it. */
  is_whole_second: Flag
  is_ai: Flag
  /** Set when erasing its project renamed the heartbeat, so that a re-upload cannot restore the old name. */
  is_renamed: Flag
  line_additions: number | null
  line_deletions: number | null
  human_line_changes: number | null
  ai_line_changes: number | null
  characters_typed: number | null
  lines: number | null
  line_number: number | null
  cursor_position: number | null
  ai_usage: string | null
}

export interface DayTotalsTable {
  user_id: number
  generation: number
  day: Day
  context_id: number
  duration_ms: number
  /** Packed pairs of local hour and milliseconds. */
  hours: string
  lines_changed: number
  characters_typed: number
  ai_lines: number
  human_lines: number
}

/** The day totals summed over files, branches and editors, for readers of many days or many users. */
export interface ProjectDaysTable {
  user_id: number
  generation: number
  day: Day
  /** The project before merges, so several rows can share a day, `project_id` and language. */
  named_project_id: number
  language_key: string
  /** The project after merges. */
  project_id: number
  duration_ms: number
  /** The part of `duration_ms` that was added by hand. */
  added_ms: number
  lines_changed: Generated<number>
  characters_typed: Generated<number>
  /** AI plus human lines. The three edit counts keep the row of a day that has edits but no time. */
  attributed_lines: Generated<number>
}

/** What one agent session did on one local day, for each value that a filter or a breakdown can take. */
export interface AgentDaysTable {
  user_id: number
  generation: number
  day: Day
  session_hash: number
  /** Before merges. */
  named_project_id: number
  client_id: number
  /** Empty for none. */
  branch: string
  language_key: string
  category: string
  duration_ms: number
  heartbeats: number
  subscribed: number
  prompts: number
  prompt_length: number
  input_tokens: number
  cached_input_tokens: number
  output_tokens: number
  lines: number
  lines_deleted: number
}

export interface SessionsTable {
  user_id: number
  generation: number
  start_ms: number
  end_ms: number
  gaps: number
  lines_changed: number
  characters_typed: number
  /** Packed pairs of context id and milliseconds. */
  parts: string
}

export interface TimelineTables {
  timelines: TimelinesTable
  clients: ClientsTable
  projects: ProjectsTable
  contexts: ContextsTable
  heartbeats: HeartbeatsTable
  day_totals: DayTotalsTable
  project_days: ProjectDaysTable
  sessions: SessionsTable
  /** The sums of a part of a long session. `end_ms` is excluded. */
  session_blocks: SessionsTable
  agent_days: AgentDaysTable
}

export const AGENT_DAY_KEY = [
  'day',
  'session_hash',
  'named_project_id',
  'client_id',
  'branch',
  'language_key',
  'category',
] as const

/** The tables that hold a row for each generation. */
export const GENERATION_TABLES: LargeTables = {
  day_totals: ['generation', 'day', 'context_id'],
  project_days: ['generation', 'day', 'named_project_id', 'language_key'],
  sessions: ['generation', 'start_ms'],
  session_blocks: ['generation', 'start_ms'],
  agent_days: ['generation', ...AGENT_DAY_KEY],
}

export const TIMELINE_TABLES: LargeTables = {
  contexts: ['id'],
  ...GENERATION_TABLES,
  heartbeats: ['time_ms', 'hash_high', 'hash_low', 'session_hash'],
}
