import { sql } from 'kysely'
import type { ReportFigures } from '../../../../src/shared/api/reports'
import { addFigures, noFigures } from '../../../../src/shared/report-figures'
import type { Day } from '../../../../src/shared/time'
import { NO_TRAITS, readCachedContexts, type Traits } from '../../../core/stats/context-cache'
import type { Viewer } from '../../../core/stats/owner-read'
import type { DayRange } from '../../../core/stats/range'
import { projectDays, selectedAgentDays, selectedTotalsAlone } from '../../../core/stats/selection'
import { selectColumns } from '../../../platform/db/select-columns'
import { costOfRow, createEstimator } from '../../agents/prices'
import { namesOf, readAgentClients, readSessionProfiles } from '../../agents/profiles'

/** The time of one project, before merges, under one set of traits. Each is named once, for all its days. */
export interface Source {
  namedProjectId: number | null
  traits: Traits
  days: Map<Day, ReportFigures>
}

/** The user's own time with all its traits. The context cache spares a join for each row. */
export async function readOwnTime({ tx, timeline }: Viewer, range: DayRange): Promise<Source[]> {
  const { ids, days, durations } = await selectColumns<{ ids: number; days: Day; durations: number }>(
    tx,
    { ids: 't.context_id', days: 't.day', durations: 't.duration_ms' },
    sql`${selectedTotalsAlone({ tx, timeline, filters: {} }, range)} and t.duration_ms > 0`,
  )
  const { fileOf, files, traitsOf, traits } = await readCachedContexts(tx, timeline, ids)
  const sources = new Map<number, Source>()
  ids.forEach((id, row) => {
    const namedProjectId = files.values[fileOf[id] ?? 0]?.named_project_id ?? null
    const index = traitsOf[id] ?? 0
    const key = (namedProjectId ?? 0) * traits.values.length + index
    let source = sources.get(key)
    if (!source) sources.set(key, (source = newSource(namedProjectId, traits.values[index] ?? NO_TRAITS)))
    figuresOn(source, days[row] ?? 0).duration += durations[row] ?? 0
  })
  return [...sources.values()]
}

/** The same time with no trait but the language's key, from far fewer rows. */
export async function readProjectTime({ tx, timeline }: Viewer, range: DayRange): Promise<Source[]> {
  const columns = await selectColumns<{ project: number; language: string; day: Day; duration: number }>(
    tx,
    { project: 'named_project_id', language: 'language_key', day: 'day', duration: 'duration_ms' },
    sql`${projectDays(timeline, range)} and duration_ms > 0`,
  )
  const sources = new Map<string, Source>()
  columns.project.forEach((project, row) => {
    const language_key = columns.language[row] ?? ''
    const key = `${project} ${language_key}`
    let source = sources.get(key)
    if (!source) sources.set(key, (source = newSource(project, { ...NO_TRAITS, language_key })))
    figuresOn(source, columns.day[row] ?? 0).duration += columns.duration[row] ?? 0
  })
  return [...sources.values()]
}

const AGENT_NUMBERS = {
  day: 'day',
  session: 'session_hash',
  project: 'named_project_id',
  client: 'client_id',
  duration: 'duration_ms',
  input: 'input_tokens',
  cachedInput: 'cached_input_tokens',
  output: 'output_tokens',
}
const AGENT_TEXTS = { branch: 'branch', language: 'language_key', category: 'category' }
type AgentColumns = Record<keyof typeof AGENT_NUMBERS, number> & Record<keyof typeof AGENT_TEXTS, string>

export async function readAgentWork({ tx, timeline, nowMs }: Viewer, range: DayRange): Promise<Source[]> {
  if (!timeline.hasAgents) return []
  const columns = await selectColumns<AgentColumns>(
    tx,
    { ...AGENT_NUMBERS, ...AGENT_TEXTS },
    sql`${selectedAgentDays({ tx, timeline, filters: {} }, range)}
      and duration_ms + input_tokens + cached_input_tokens + output_tokens > 0`,
  )
  const clients = await readAgentClients(tx, timeline.userId)
  const sessions = await readSessionProfiles(tx, timeline, columns.session, clients)
  const estimate = await createEstimator(tx, timeline.userId, nowMs)

  const sources = new Map<string, Source>()
  columns.day.forEach((day, row) => {
    const at = (column: number[]): number => column[row] ?? 0
    const traits = {
      ...NO_TRAITS,
      client_id: at(columns.client),
      language_key: columns.language[row] ?? '',
      branch: columns.branch[row] || null,
      category: columns.category[row] ?? '',
    }
    const key = [
      at(columns.project),
      traits.client_id,
      traits.language_key,
      traits.branch,
      traits.category,
    ].join('\0')
    let source = sources.get(key)
    if (!source) sources.set(key, (source = newSource(at(columns.project), traits)))

    const session = sessions.get(at(columns.session))
    const tokens = {
      inputTokens: at(columns.input),
      cachedInputTokens: at(columns.cachedInput),
      outputTokens: at(columns.output),
    }
    const { model } = namesOf(clients.get(traits.client_id), session)
    const cost = costOfRow(estimate, model, tokens, session)
    addFigures(figuresOn(source, day), {
      duration: 0,
      agentDuration: at(columns.duration),
      costMicros: cost.costMicros,
      subscriptionCostMicros: cost.subscriptionCostMicros,
      unpricedTokens: cost.unpricedTokens,
    })
  })
  return [...sources.values()]
}

function newSource(namedProjectId: number | null, traits: Traits): Source {
  return { namedProjectId, traits, days: new Map() }
}

function figuresOn({ days }: Source, day: Day): ReportFigures {
  let figures = days.get(day)
  if (!figures) days.set(day, (figures = noFigures()))
  return figures
}
