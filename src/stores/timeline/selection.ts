import { atom, computed } from 'nanostores'
import type { AgentLane, Lane, Stretch, TimelineDay } from '../../shared/api/timeline'
import { HOUR_MS, MINUTE_MS, toInstant } from '../../shared/time'
import { STRETCH_HOURS_MAX } from '../../shared/timeline-limits'
import { callForData } from '../core/api'
import { isSameName } from '../core/names'
import { remote, valueOf } from '../core/remote'
import { $route } from '../core/router'
import { instantOf, isValid, overlaps, type Span, spanOf } from './clock'
import { type Draft, openDraft } from './draft'
import { $historyScope } from './history'
import { joinSwitching } from './switching'
import { $day, $linkedAgent } from './timeline'

export interface Selection extends Span {
  /** Empty means all of them. */
  project: string
  /** The id of an agent session. Without one, the selection is of the user's own time. */
  agent?: string
}

export interface PlacedStretch extends Selection, Stretch {}

export function stretchesOf({ project, stretches }: Lane): PlacedStretch[] {
  return stretches.map(stretch => ({ ...stretch, ...spanOf(stretch), project }))
}

export function agentStretchesOf({ id, stretches }: AgentLane): PlacedStretch[] {
  return stretches.map(stretch => ({
    ...stretch,
    ...spanOf(stretch),
    project: stretch.project ?? '',
    added: null,
    agent: id,
  }))
}

export function findAgentLane(day: TimelineDay, id: string | undefined): AgentLane | undefined {
  return day.agents.lanes.find(lane => lane.id === id)
}

/** All that a session did on the day. Null if it was removed whole. */
export function wholeSession(lane: AgentLane): Selection | null {
  const [first, last] = [lane.stretches[0], lane.stretches.at(-1)]
  return first && last
    ? { project: '', agent: lane.id, ...spanOf({ start: first.start, end: last.end }) }
    : null
}

export function stretchesInOrder(day: TimelineDay): PlacedStretch[] {
  return joinSwitching(day.lanes)
    .flatMap(stretchesOf)
    .sort((a, b) => a.startMs - b.startMs)
}

export function isInLane(selection: Selection, lane: Pick<Selection, 'project' | 'agent'>): boolean {
  if (selection.agent !== lane.agent) return false
  return selection.project === '' || lane.project === '' || isSameName(selection.project, lane.project)
}

export function touches(selection: Selection | null, stretch: Selection): boolean {
  return selection !== null && isInLane(selection, stretch) && overlaps(selection, stretch)
}

/** The user's selection. It applies only to the route and the day on which it was made. */
const $choice = atom<{ route: unknown; date?: string; selection: Selection | null } | null>(null)

export const $selection = computed(
  [$choice, $route, $linkedAgent, $day],
  (choice, route, agent, state): Selection | null => {
    const day = valueOf(state)
    if (!day) return null
    if (choice && choice.route === route && choice.date === day.date) {
      // A selection goes with its session's lane, or a correction of it would apply to the user's own time.
      const chosenAgent = choice.selection?.agent
      return chosenAgent && !findAgentLane(day, chosenAgent) ? null : choice.selection
    }
    const atMs = Date.parse(route?.search.at ?? '')
    const holds = ({ startMs, endMs }: Span): boolean => startMs <= atMs && atMs < endMs
    if (agent) {
      const lane = findAgentLane(day, agent)
      return lane ? (agentStretchesOf(lane).findLast(holds) ?? wholeSession(lane)) : null
    }
    // Stretches of two projects can overlap. The one that began last is selected.
    return stretchesInOrder(day).findLast(holds) ?? null
  },
)

export function select(selection: Selection | null): void {
  $choice.set({ route: $route.get(), date: valueOf($day.get())?.date, selection })
}

/**
 * Grows the selection to hold a stretch. Across two projects it becomes one of all projects. It never spans two
 * agent sessions, or an agent's time and the user's.
 */
export function extendSelection(stretch: Selection): void {
  const selection = $selection.get()
  if (!selection || !isValid(selection) || selection.agent !== stretch.agent) return select(stretch)
  select({
    agent: stretch.agent,
    project: selection.project === stretch.project ? stretch.project : '',
    startMs: Math.min(selection.startMs, stretch.startMs),
    endMs: Math.max(selection.endMs, stretch.endMs),
  })
}

/** From a project's first instant on the day to its last. Without a project, of all of them. */
export function selectAll(day: TimelineDay, project = ''): void {
  const stretches = stretchesInOrder(day).filter(stretch => !project || stretch.project === project)
  const endMs = stretches.reduce((ms, stretch) => Math.max(ms, stretch.endMs), 0)
  select({ project, ...(stretches[0] ? { startMs: stretches[0].startMs, endMs } : defaultSpan(day)) })
}

/** The default span: the past hour today, or 09:00 to 10:00 on another day. */
function defaultSpan(day: TimelineDay): Span {
  const { startMs, endMs } = spanOf(day)
  const nowMs = Math.floor(Date.now() / MINUTE_MS) * MINUTE_MS
  const untilMs = startMs < nowMs && nowMs < endMs ? nowMs : instantOf(day, '10:00', 'endMs', startMs)
  return { startMs: Math.max(startMs, untilMs - HOUR_MS), endMs: untilMs }
}

export function hasDetails(span: Span): boolean {
  return isValid(span) && span.endMs - span.startMs <= STRETCH_HOURS_MAX * HOUR_MS
}

export const $details = remote({
  params: computed([$selection, $day], (selection, state) => {
    const day = valueOf(state)
    if (!selection || !day || !hasDetails(selection)) return null
    const { startMs, endMs, project, agent } = selection
    const query = {
      start: toInstant(startMs),
      end: toInstant(endMs),
      project: project || undefined,
      agentSession: agent,
    }
    // The revision is a parameter, so that the details are refetched whenever the day changes.
    return { query, revision: day.revision }
  }),
  load: async (params, signal) =>
    params && callForData('GET /timeline/stretch', { query: params.query, signal }),
})

/** Starts a change to the selection. Afterwards the selection follows the time to where it went. */
export function correctSelection(day: TimelineDay, kind: Exclude<Draft['kind'], 'undo'>): void {
  const selection = $selection.get()
  const project = selection?.project ?? ''
  const span = selection && isValid(selection) ? selection : defaultSpan(day)
  if (kind === 'merge') {
    openDraft({
      kind,
      source: project,
      onDone({ target }) {
        select(project ? { ...span, project: target.trim() } : selection)
        // A merge belongs to no day, so only the whole list can show it and undo it.
        $historyScope.set('all')
      },
    })
    return
  }
  const agent = kind === 'move' || kind === 'remove' ? findAgentLane(day, selection?.agent) : undefined
  openDraft({
    kind,
    agent,
    when: { timezone: day.timezone, span },
    [kind === 'add' ? 'target' : 'source']: project,
    onDone: ({ when, source, target }) =>
      select({ ...(when?.span ?? span), project: target.trim() || source, agent: agent?.id }),
  })
}
