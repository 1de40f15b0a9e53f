// Converts between a correction in the API and its row.
import type { z } from 'zod'
import type { Correction, NewCorrection } from '../../../src/shared/api/corrections'
import { toInstant, toInstantOrNull } from '../../../src/shared/time'
import { toFlag } from '../../platform/db/schema'
import { type Merges, sameProjectKeys } from '../../time/rule/merges'
import { projectKey } from '../../time/rule/names'
import type { CorrectionRow } from '../../time/timeline/correction-rows'
import { assertCanMerge, assertIsName, readInterval, refusal } from './checks'

export type CorrectionRequest = z.output<typeof NewCorrection>

/** Validates a request and converts it to a row's columns. */
export function toColumns(
  request: CorrectionRequest,
  merges: Merges,
  nowMs: number,
): Omit<CorrectionRow, 'id' | 'number' | 'created_ms'> {
  const { kind } = request
  if (request.kind === 'merge') {
    assertCanMerge(merges, request.from, request.into)
    const target = { project: request.into, project_key: projectKey(request.into) }
    return {
      kind,
      ...target,
      source: request.from,
      source_keys: null,
      start_ms: null,
      end_ms: null,
      agent_session: null,
      spares_added: 0,
      ticket: null,
      note: '',
    }
  }

  const { startMs, endMs } = readInterval(request, nowMs)
  const project = request.kind === 'remove' ? null : request.project
  const source =
    (request.kind === 'remove' ? request.project : request.kind === 'move' && request.from) || null
  const sourceKeys = source === null ? null : sameProjectKeys(merges, projectKey(source))
  if (project !== null) assertIsName('project', project)
  const ticket = request.kind === 'remove' ? null : (request.ticket ?? null)
  const agentSession = request.kind === 'add' ? null : (request.agentSession ?? null)
  if (ticket !== null && agentSession !== null) {
    const message = "An agent's time takes its ticket from its branch. Assign the branch instead"
    throw refusal('ticket_with_agent', 'ticket', message)
  }
  if (ticket === null && project !== null && sourceKeys?.includes(projectKey(project))) {
    throw refusal('same_project', 'project', 'This time is in that project already')
  }
  return {
    kind,
    start_ms: startMs,
    end_ms: endMs,
    project,
    project_key: project && projectKey(project),
    source,
    source_keys: sourceKeys && JSON.stringify(sourceKeys),
    agent_session: agentSession,
    spares_added: toFlag(request.kind === 'remove' && request.sparesAdded === true),
    ticket,
    note: request.note,
  }
}

export function toCorrection(row: CorrectionRow): Correction {
  const { id, kind, project, source, note } = row
  return {
    id,
    kind,
    start: toInstantOrNull(row.start_ms),
    end: toInstantOrNull(row.end_ms),
    project: kind === 'merge' ? null : (project ?? source),
    from: kind === 'remove' ? null : source,
    into: kind === 'merge' ? project : null,
    agentSession: row.agent_session,
    sparesAdded: row.spares_added === 1,
    ticket: row.ticket,
    note,
    createdAt: toInstant(row.created_ms),
  }
}
