import { atom, computed, onMount, type ReadableAtom } from 'nanostores'
import { $timelineText } from '../../i18n/messages/timeline'
import type { Correction, CorrectionList, SuspectSession } from '../../shared/api/corrections'
import { SUSPECT_SESSION_HOURS } from '../../shared/correction-limits'
import { HOUR_MS } from '../../shared/time'
import { createAction } from '../core/action'
import { call, callForData } from '../core/api'
import { showSuccess } from '../core/feedback'
import { type Pages, pages } from '../core/pages'
import { type Remote, remote, type RemoteStore, valueOf } from '../core/remote'
import { onServerEvent, refreshOnConnect } from '../core/socket'
import { type DayBounds, overlaps, type Span, spanOf } from './clock'
import { $changeCount, openDraft } from './draft'
import { $day } from './timeline'
import { $week } from './week'

const PAGE_SIZE = 10

export const HISTORY_SCOPES = ['shown', 'all'] as const

/** Whether the corrections of the day or week on screen are listed, or all of them. */
export const $historyScope = atom<(typeof HISTORY_SCOPES)[number]>('shown')
onMount($historyScope, () => () => $historyScope.set('shown'))

function historyOf($shown: ReadableAtom<Remote<{ start: string; end: string }>>): Pages<CorrectionList> {
  const $filter = computed([$shown, $historyScope], (state, scope) => {
    const shown = valueOf(state)
    return scope === 'all' ? {} : shown ? { start: shown.start, end: shown.end } : null
  })
  const history = pages($filter, (filter, page, signal) =>
    call('GET /corrections', { query: { ...filter, page, limit: PAGE_SIZE }, signal }),
  )
  onMount(history.$list, () => refreshOnCorrection(history.$list))
  return history
}

export const dayHistory = historyOf($day)
export const weekHistory = historyOf($week)

/** A removal's part of the day on screen. */
export interface Removal extends Span {
  correction: Correction
}

export function placeRemovals(day: DayBounds, removals: Correction[]): Removal[] {
  const { startMs, endMs } = spanOf(day)
  return removals
    .map(correction => ({
      correction,
      startMs: Math.max(startMs, Date.parse(correction.start ?? '')),
      endMs: Math.min(endMs, Date.parse(correction.end ?? '')),
    }))
    .sort((a, b) => a.startMs - b.startMs)
}

/** In order of time. They explain the day's gaps, as removed time is in no lane. */
export const $removals = computed($day, (state): Removal[] => {
  const day = valueOf(state)
  return day ? placeRemovals(day, day.removals) : []
})

export const $suspects = remote({
  load: (_params, signal) => callForData('GET /suspect-sessions', { signal }),
})

function refreshOnCorrection(store: Pick<RemoteStore<unknown>, 'refresh'>): () => void {
  const refresh = (): void => void store.refresh()
  const stops = [
    onServerEvent('statsChanged', refresh),
    refreshOnConnect(store),
    $changeCount.listen(refresh),
  ]
  return () => stops.forEach(stop => stop())
}

onMount($suspects, () => refreshOnCorrection($suspects))
// A session that is still running grows, and may become suspect while it is watched.
onMount($suspects, () =>
  onServerEvent('codingUpdate', ({ session }) => {
    if (session.duration > SUSPECT_SESSION_HOURS * HOUR_MS) void $suspects.refresh()
  }),
)

export const $suspectsOfDay = computed([$suspects, $day], (suspects, state) => {
  const day = valueOf(state)
  return (valueOf(suspects) ?? []).filter(session => day && overlaps(spanOf(session), spanOf(day)))
})

/** Widens a span that cuts a suspect session at the day's edge, so that it holds the rest. Otherwise undefined. */
export function pastMidnight(sessions: SuspectSession[], day: DayBounds, span: Span): Span | undefined {
  const bounds = spanOf(day)
  const across = (ms: number): Span | undefined =>
    sessions.map(spanOf).find(({ startMs, endMs }) => startMs < ms && ms < endMs)
  const before = span.startMs === bounds.startMs ? across(span.startMs) : undefined
  const after = span.endMs === bounds.endMs ? across(span.endMs) : undefined
  return (before ?? after) && { startMs: (before ?? span).startMs, endMs: (after ?? span).endMs }
}

export const keepingSuspect = createAction()

export function keepSuspect({ start }: SuspectSession): Promise<boolean> {
  const text = $timelineText.get()
  return keepingSuspect.run(async () => {
    await call('POST /suspect-sessions/keep', { body: { start } })
    $suspects.patch(sessions => sessions.filter(session => session.start !== start))
    $changeCount.set($changeCount.get() + 1)
    showSuccess(text.keepDone)
  }, text.changeFailed)
}

/** Opens a removal of the whole session, which the user can narrow. */
export function removeSuspect(session: SuspectSession): void {
  const day = valueOf($day.get())
  if (day)
    openDraft({ kind: 'remove', when: { timezone: day.timezone, span: spanOf(session) }, sparesAdded: true })
}
