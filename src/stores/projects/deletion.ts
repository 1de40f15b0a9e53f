import { atom, computed } from 'nanostores'
import { $projectsText } from '../../i18n/messages/projects'
import { $timelineText } from '../../i18n/messages/timeline'
import type { Loss } from '../../shared/api/corrections'
import type { Project } from '../../shared/api/projects'
import { cutMiddle, lettersOf } from '../../shared/cut-middle'
import { call, callForData, RequestError } from '../core/api'
import { showError, showSuccess } from '../core/feedback'
import { remote, valueOf } from '../core/remote'
import { $route } from '../core/router'
import { $userId } from '../core/token'
import { $periodSeries, $periodStats, $projects, isMissing } from './projects'

/** The project that the user is being asked about. */
export const $deletion = atom<{ project: Project; onGone?: () => void } | null>(null)
export const $deletingIds = atom<string[]>([])

for (const $place of [$route, $userId]) $place.listen(cancelDeletion)

const $preview = remote({
  params: computed($deletion, deletion => deletion?.project.id),
  async load(id, signal): Promise<{ id: string; loss: Loss | null } | null> {
    if (!id) return null
    try {
      return { id, loss: await callForData('GET /projects/:id/deletion', { params: { id }, signal }) }
    } catch (error) {
      // Another tab has deleted the project, so nothing is left to lose.
      if (isMissing(error)) return { id, loss: null }
      throw error
    }
  },
})

export const retryDeletionPreview = $preview.refresh

/** What the deletion takes. It cannot be confirmed before this is ready. */
export const $deletionPreview = computed([$preview, $deletion], (state, deletion) => {
  const preview = valueOf(state)
  const isReady = preview?.id === deletion?.project.id && Boolean(preview)
  return { isReady, hasFailed: state.status === 'failed', loss: isReady ? preview?.loss : null }
})

export function askToDelete(project: Project, onGone?: () => void): void {
  $deletion.set({ project, onGone })
}

export function cancelDeletion(): void {
  $deletion.set(null)
}

export async function confirmDeletion(): Promise<void> {
  const deletion = $deletion.get()
  if (!deletion || !$deletionPreview.get().isReady) return
  const text = $projectsText.get()
  const { id } = deletion.project
  const maxHeartbeats = $deletionPreview.get().loss?.heartbeats
  $deletion.set(null)
  $deletingIds.set([...$deletingIds.get(), id])
  try {
    await call('DELETE /projects/:id', { params: { id }, query: { maxHeartbeats } })
  } catch (error) {
    if (error instanceof RequestError && error.failure.field === 'maxHeartbeats') {
      showError($timelineText.get().moreToErase)
      $deletion.set(deletion)
      return
    }
    // A 404 means that another tab already deleted the project.
    if (!isMissing(error)) {
      showError(text.deleteFailed)
      return
    }
  } finally {
    $deletingIds.set($deletingIds.get().filter(other => other !== id))
  }
  $projects.patch(all => ({ ...all, projects: all.projects.filter(project => project.id !== id) }))
  // The socket also triggers this refresh, but it may be disconnected.
  void $periodStats.refresh()
  void $periodSeries.refresh()
  showSuccess(text.deleted)
  deletion.onGone?.()
}

const BUTTON_NAME_MAX = 20

export function shorten(name: string): string {
  return cutMiddle(name, text => lettersOf(text).length <= BUTTON_NAME_MAX)
}
