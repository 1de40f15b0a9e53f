import { sql } from 'kysely'
import type { AgentFigures } from '../../../src/shared/api/agents'
import { groupBy } from '../../../src/shared/group-by'
import { UNKNOWN } from '../../../src/shared/missing-names'
import type { Day } from '../../../src/shared/time'
import type { DayRange } from '../../core/stats/range'
import { selectedAgentDays, type Selection } from '../../core/stats/selection'
import type { Db } from '../../platform/db/schema'
import { selectColumns } from '../../platform/db/select-columns'
import { costOfRow, createEstimator } from './prices'
import { namesOf, readAgentClients, readSessionProfiles, type SessionProfile } from './profiles'

/** A row of agent totals, with its names and its cost. Every figure is a sum of these, which is why all agree. */
export interface AgentRow extends Omit<AgentFigures, 'sessions'> {
  day: Day
  sessionHash: number
  session: SessionProfile | undefined
  project: string
  branch: string
  agent: string
  model: string
}

const COLUMNS = {
  day: 'day',
  sessionHash: 'session_hash',
  projectId: 'named_project_id',
  clientId: 'client_id',
  duration: 'duration_ms',
  prompts: 'prompts',
  promptLength: 'prompt_length',
  inputTokens: 'input_tokens',
  cachedInputTokens: 'cached_input_tokens',
  outputTokens: 'output_tokens',
  lines: 'lines',
  linesDeleted: 'lines_deleted',
}

/** Call it in a snapshot. With `sessionHashes`, it reads only those sessions. */
export async function readAgentRows(
  selection: Selection,
  range: DayRange,
  nowMs: number,
  sessionHashes?: number[],
): Promise<AgentRow[]> {
  const { tx, timeline } = selection
  const { userId } = timeline
  if (!timeline.hasAgents || sessionHashes?.length === 0) return []
  const only = sessionHashes ? sql`and session_hash in (${sql.join(sessionHashes)})` : sql``
  const columns = await selectColumns<Record<keyof typeof COLUMNS, number> & { branch: string }>(
    tx,
    { ...COLUMNS, branch: 'branch' },
    sql`${selectedAgentDays(selection, range)} ${only}`,
  )
  const clients = await readAgentClients(tx, userId)
  const sessions = await readSessionProfiles(tx, timeline, columns.sessionHash, clients)
  const projects = await readProjectNames(tx, userId)
  const estimate = await createEstimator(tx, userId, nowMs)

  return columns.day.map((day, index) => {
    const at = (column: number[]): number => column[index] ?? 0
    const session = sessions.get(at(columns.sessionHash))
    const { agent, model } = namesOf(clients.get(at(columns.clientId)), session)
    const tokens = {
      inputTokens: at(columns.inputTokens),
      cachedInputTokens: at(columns.cachedInputTokens),
      outputTokens: at(columns.outputTokens),
    }
    const cost = costOfRow(estimate, model, tokens, session)
    return {
      day,
      sessionHash: at(columns.sessionHash),
      session,
      project: projects.get(at(columns.projectId)) ?? UNKNOWN,
      branch: columns.branch[index] || UNKNOWN,
      agent,
      model,
      duration: at(columns.duration),
      prompts: at(columns.prompts),
      promptLength: at(columns.promptLength),
      inputTokens: tokens.inputTokens,
      cachedInputTokens: tokens.cachedInputTokens,
      outputTokens: tokens.outputTokens,
      lines: at(columns.lines),
      linesDeleted: at(columns.linesDeleted),
      costMicros: cost.costMicros,
      subscriptionCostMicros: cost.subscriptionCostMicros,
      unpricedTokens: cost.unpricedTokens,
    }
  })
}

/** By id, the name of the project that each stands for after merges. */
async function readProjectNames(tx: Db, userId: number): Promise<Map<number, string | undefined>> {
  const rows = await tx
    .selectFrom('projects')
    .select(['id', 'name', 'merged_into'])
    .where('user_id', '=', userId)
    .execute()
  const names = new Map(rows.map(({ id, name }) => [id, name]))
  return new Map(rows.map(({ id, merged_into }) => [id, names.get(merged_into ?? id)]))
}

export function sumRows(rows: AgentRow[]): AgentFigures {
  const sessions = new Set<number>()
  const sum: AgentFigures = {
    duration: 0,
    sessions: 0,
    prompts: 0,
    promptLength: 0,
    inputTokens: 0,
    cachedInputTokens: 0,
    outputTokens: 0,
    lines: 0,
    linesDeleted: 0,
    costMicros: null,
    subscriptionCostMicros: 0,
    unpricedTokens: 0,
  }
  for (const row of rows) {
    sum.duration += row.duration
    sum.sessions = sessions.add(row.sessionHash).size
    sum.prompts += row.prompts
    sum.promptLength += row.promptLength
    sum.inputTokens += row.inputTokens
    sum.cachedInputTokens += row.cachedInputTokens
    sum.outputTokens += row.outputTokens
    sum.lines += row.lines
    sum.linesDeleted += row.linesDeleted
    if (row.costMicros !== null) sum.costMicros = (sum.costMicros ?? 0) + row.costMicros
    sum.subscriptionCostMicros += row.subscriptionCostMicros
    sum.unpricedTokens += row.unpricedTokens
  }
  return sum
}

/** The most time first, and then by name. */
export function sumRowsBy(
  rows: AgentRow[],
  field: 'project' | 'branch' | 'agent' | 'model',
): Record<string, AgentFigures> {
  const sums = [...groupBy(rows, row => row[field])].map(([name, group]) => [name, sumRows(group)] as const)
  return Object.fromEntries(
    sums.sort(([nameA, a], [nameB, b]) => b.duration - a.duration || (nameA < nameB ? -1 : 1)),
  )
}
