import { atom, computed, onMount } from 'nanostores'
import { $reviewText } from '../../i18n/messages/review'
import type { Review, ReviewLink } from '../../shared/api/review'
import { attempt, createAction } from '../core/action'
import { call, callForData, nullIfGone } from '../core/api'
import { confirm } from '../core/confirm'
import { showSuccess } from '../core/feedback'
import { remote, valueOf } from '../core/remote'
import { $userId } from '../core/token'
import { $review, $year } from './review'

/** What the owner lets a picture or a new link show. */
interface Choices {
  projectIds: string[]
  showsAgents: boolean
}

const FIRST_CHOICES: Choices = { projectIds: [], showsAgents: true }

export const $choices = atom(FIRST_CHOICES)
onMount($choices, () => {
  const reset = (): void => $choices.set(FIRST_CHOICES)
  const unbinders = [$year.listen(reset), $userId.listen(reset), reset]
  return () => unbinders.forEach(unbind => unbind())
})

/** The link that was made for the present choices, if one was. */
export const $newLink = atom<ReviewLink | null>(null)
onMount($newLink, () => {
  const reset = (): void => $newLink.set(null)
  const unbinders = [$choices.listen(reset), reset]
  return () => unbinders.forEach(unbind => unbind())
})

/** The year with only what was chosen. */
export const $chosenReview = computed([$review, $choices], (state, choices): Review | undefined => {
  const review = valueOf(state)
  if (!review) return undefined
  return {
    ...review,
    projects: review.projects.filter(project => choices.projectIds.includes(project.id)),
    agents: choices.showsAgents ? review.agents : null,
  }
})

export function pickProject(id: string, isPicked: boolean): void {
  const others = pickedIds().filter(each => each !== id)
  $choices.set({ ...$choices.get(), projectIds: isPicked ? [...others, id] : others })
}

export function showAgents(showsAgents: boolean): void {
  $choices.set({ ...$choices.get(), showsAgents })
}

/** Leaves out a project that was merged or erased since it was picked. */
function pickedIds(): string[] {
  return $chosenReview.get()?.projects.map(project => project.id) ?? []
}

export const $links = remote({ load: (_params, signal) => callForData('GET /review-links', { signal }) })

export const creatingLink = createAction()

export async function createLink(): Promise<void> {
  const choices = $choices.get()
  const body = { year: $year.get(), projects: pickedIds(), showsAgents: choices.showsAgents }
  await creatingLink.run(async () => {
    const link = await callForData('POST /review-links', { body })
    if (choices === $choices.get()) $newLink.set(link)
    await $links.refresh()
  }, $reviewText.get().createFailed)
}

export async function revokeLink({ id, year }: ReviewLink): Promise<void> {
  const text = $reviewText.get()
  if (!(await confirm(text.revokeQuestion({ year: String(year) }), text.revoke))) return
  await attempt(async () => {
    await call('DELETE /review-links/:id', { params: { id } }).catch(nullIfGone)
    $links.patch(links => links.filter(link => link.id !== id))
    showSuccess(text.revoked)
  }, text.revokeFailed)
}
