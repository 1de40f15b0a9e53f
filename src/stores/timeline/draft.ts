import { atom, computed } from 'nanostores'
import { $timelineText } from '../../i18n/messages/timeline'
import { $serverText } from '../../i18n/server-text'
import type { Correction, Effect, Erased, Erasure, NewCorrection } from '../../shared/api/corrections'
import type { AgentLane } from '../../shared/api/timeline'
import { toInstant } from '../../shared/time'
import { createAction } from '../core/action'
import { callForData, RequestError } from '../core/api'
import { causeOf, showError, showSuccess } from '../core/feedback'
import { remote } from '../core/remote'
import { $route } from '../core/router'
import { $userId } from '../core/token'
import { pauseInTyping } from '../core/typing'
import { isValid, type Span, spanOf } from './clock'

/** A change that is being prepared. Nothing happens until it is applied. */
export interface Draft {
  kind: Correction['kind'] | 'erase' | 'undo'
  /** For the kinds that concern an interval. */
  when?: { timezone: string; span: Span }
  /** The project whose time changes. Empty means all of them. */
  source: string
  /** The project that gets the time. */
  target: string
  note: string
  /** The ticket of the time that is moved or added. */
  ticket?: string
  /** The agent session that a move or removal applies to, instead of the user's own time. */
  agent?: Pick<AgentLane, 'id' | 'agent' | 'model'>
  /** A removal leaves time that was added by hand alone. */
  sparesAdded?: boolean
  /** The user has confirmed that this erasure cannot be undone. Any other edit takes that back. */
  isUnderstood?: boolean
  undone?: Correction
  onDone?: (applied: Draft) => void
}

export type DraftField = 'start' | 'end' | 'source' | 'target' | 'note' | 'ticket'

type Request = { correct: NewCorrection } | { erase: Erasure } | { undo: { id: string } }

interface Outcome {
  effect: Effect
  hasMatch: boolean
  erased?: Erased
}

export interface Preview extends Outcome {
  request: Request
}

export const $draft = atom<Draft | null>(null)
export const applying = createAction()

/** Counts this page's own changes, so that it shows them even while the socket is down. */
export const $changeCount = atom(0)

for (const $place of [$route, $userId]) $place.listen(closeDraft)

export function openDraft(draft: Pick<Draft, 'kind'> & Partial<Draft>): void {
  applying.$error.set(null)
  $draft.set({ source: '', target: '', note: '', ...draft })
}

export function editDraft(change: Partial<Draft>): void {
  const draft = $draft.get()
  if (draft) openDraft({ ...draft, isUnderstood: false, ...change })
}

export function closeDraft(): void {
  $draft.set(null)
}

/** Turns from undoing a removal to erasing what it hides. */
export function eraseRemoved({ start, end, project }: Correction, timezone: string): void {
  const span = spanOf({ start: start ?? '', end: end ?? '' })
  openDraft({ kind: 'erase', when: { timezone, span }, source: project ?? '' })
}

/** Null until the draft is complete. */
function requestFor(draft: Draft): Request | null {
  const { kind, when, undone, note, agent, sparesAdded } = draft
  const [source, target] = [draft.source.trim() || undefined, draft.target.trim() || undefined]
  if (undone) return { undo: { id: undone.id } }
  if (kind === 'merge') return source && target ? { correct: { kind, from: source, into: target } } : null
  if (!when || !isValid(when.span)) return null

  const interval = { start: toInstant(when.span.startMs), end: toInstant(when.span.endMs) }
  if (kind === 'erase') return { erase: { ...interval, project: source, prefersAdded: true } }
  if (kind === 'remove')
    return { correct: { kind, ...interval, project: source, agentSession: agent?.id, sparesAdded, note } }
  const ticket = draft.ticket?.trim() || undefined
  // With only a ticket, moved time stays in its project.
  const project = target ?? (ticket && kind === 'move' ? source : undefined)
  if (!project || kind === 'undo') return null
  return { correct: { kind, ...interval, project, from: source, agentSession: agent?.id, ticket, note } }
}

async function send(
  request: Request,
  options?: { query: { preview: true }; signal: AbortSignal },
): Promise<Outcome> {
  if ('correct' in request) return callForData('POST /corrections', { ...options, body: request.correct })
  if ('undo' in request) {
    const effect = await callForData('DELETE /corrections/:id', { ...options, params: request.undo })
    return { effect, hasMatch: true }
  }
  const erased = await callForData('POST /timeline/erase', { ...options, body: request.erase })
  return {
    erased,
    effect: erased.effect,
    hasMatch: erased.range !== null || erased.corrections > 0 || Boolean(erased.commits),
  }
}

/** A note changes no figure, so typing one asks for no new preview. */
const $previewRequest = computed($draft, draft => draft && requestFor({ ...draft, note: '' }))

export const $preview = remote({
  params: $previewRequest,
  async load(request, signal): Promise<Preview | null> {
    if (!request) return null
    await pauseInTyping()
    return { request, ...(await send(request, { query: { preview: true }, signal })) }
  },
})

/** The preview, if it matches the current draft. A draft cannot be applied without one. */
export const $shownPreview = computed([$preview, $previewRequest], (state, request) => {
  const preview = state.status === 'ready' ? state.value : null
  return preview && JSON.stringify(preview.request) === JSON.stringify(request) ? preview : null
})

export const $canApply = computed([$draft, $shownPreview], (draft, preview) =>
  Boolean(preview?.hasMatch && (draft?.kind !== 'erase' || draft.isUnderstood)),
)

/** Why the preview or the change was refused, and the field to mend if there is one. */
export const $draftProblem = computed(
  [$draft, $preview, applying.$error, $serverText],
  (draft, preview, refusal): { field?: DraftField; message: string } | null => {
    const error = refusal ?? (preview.status === 'failed' ? preview.error : null)
    if (!draft || !error) return null
    const field = error instanceof RequestError ? fieldOf(draft, error.failure.field) : undefined
    return { field, message: causeOf(error) }
  },
)

function fieldOf({ kind }: Draft, sent: string | undefined): DraftField | undefined {
  if (kind === 'undo') return undefined
  if (sent === 'start' || sent === 'end' || sent === 'note' || sent === 'ticket') return sent
  if (sent === 'into' || (sent === 'project' && (kind === 'move' || kind === 'add'))) return 'target'
  return sent === 'from' && kind === 'merge' ? 'source' : undefined
}

export async function applyDraft(): Promise<void> {
  const draft = $draft.get()
  const request = draft && requestFor(draft)
  if (!request || !$canApply.get()) return
  await applying.run(
    async () => {
      const maxHeartbeats = $shownPreview.get()?.erased?.heartbeats
      const { hasMatch, erased } = await send(
        'erase' in request ? { erase: { ...request.erase, maxHeartbeats } } : request,
      )
      $changeCount.set($changeCount.get() + 1)
      const text = $timelineText.get()
      // Another device can have changed the time since the preview.
      if (!hasMatch) showError(draft.kind === 'merge' ? text.noSuchProject : text.nothingMatches)
      else showSuccess(erased?.isAddedTime ? text.eraseAddedDone : text[`${draft.kind}Done`])
      if ($draft.get()?.kind !== draft.kind) return
      closeDraft()
      draft.onDone?.(draft)
    },
    error => (error.failure.field === 'maxHeartbeats' ? $timelineText.get().moreToErase : causeOf(error)),
  )
  if (applying.$error.get()?.failure.field === 'maxHeartbeats') {
    editDraft({ isUnderstood: false })
    void $preview.refresh()
  }
}
