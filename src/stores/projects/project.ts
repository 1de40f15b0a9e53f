import { computed, onMount } from 'nanostores'
import { $projectsText } from '../../i18n/messages/projects'
import type { CodingUpdate } from '../../shared/api/live'
import type { Project, ProjectChange, ProjectStats } from '../../shared/api/projects'
import { APP_ROUTES } from '../../shared/routes'
import { liveAgentStats } from '../agents/stats'
import { AlreadyShown, createAction } from '../core/action'
import { callForData, RequestError } from '../core/api'
import { showSuccess } from '../core/feedback'
import { type NameList, nameListOf, namesIn } from '../core/name-list'
import { remote } from '../core/remote'
import { $route } from '../core/router'
import type { OwnForm } from '../core/versions'
import { liveSessionOf } from '../stats/apply-update'
import { followUpdates } from '../stats/follow-updates'
import { askToDelete } from './deletion'
import { $projects, $projectSpan, isMissing } from './projects'

export interface OpenProject extends ProjectStats {
  project: Project
}

/** Of all projects, because a filter needs a plan that has filters and a project's page does not. */
export const $periodAgentStats = liveAgentStats($projectSpan)

export const $projectId = computed($route, route =>
  route?.route === 'project' ? route.params.id : undefined,
)

/** The project of the address with its figures for the period. Null if the user has no such project. */
export const $openProject = remote({
  params: computed([$projectId, $projectSpan], (id, query) => ({ id, query })),
  async load({ id, query }, signal): Promise<OpenProject | null> {
    if (id === undefined) return null
    try {
      const [project, stats] = await Promise.all([
        callForData('GET /projects/:id', { params: { id }, signal }),
        callForData('GET /projects/:id/stats', {
          params: { id },
          query: { ...query, compare: 'calendar' },
          signal,
        }),
      ])
      return { ...stats, project }
    } catch (error) {
      if (isMissing(error) || (error instanceof RequestError && error.failure.field === 'id')) return null
      throw error
    }
  },
})
onMount($openProject, () => followUpdates($openProject, skipOtherProject))

/** An update in another project changes none of this one's figures, so it needs no refetch. */
function skipOtherProject(open: OpenProject, update: CodingUpdate): OpenProject | null {
  const { placement, revision, timestamp } = update
  if (!placement || [placement.names.project, update.project].includes(open.project.name)) return null
  return { ...open, revision, liveSession: liveSessionOf(update), lastHeartbeatAt: timestamp }
}

export const savingProject = createAction()

/** Returns whether it was saved. */
export function saveDescription(
  id: string,
  form: OwnForm<Project, { description: string }>,
): Promise<boolean> {
  return save(id, () => form.submit(body => callForData('PUT /projects/:id', { params: { id }, body })))
}

export interface GroupingFields {
  /** An id, or empty for none. */
  customer: string
  labels: NameList
}

export function groupingOf({ customer, labels }: Project): GroupingFields {
  return { customer: customer?.id ?? '', labels: nameListOf(labels) }
}

/**
 * Returns whether it was saved. The customer is sent only if it differs from `opened`, because a change on the
 * customer's side does not raise the project's version.
 */
export function saveGrouping(opened: Project, form: OwnForm<Project, GroupingFields>): Promise<boolean> {
  const { id } = opened
  return save(id, () =>
    form.submit(({ customer, labels, version }) => {
      const customerId = customer === groupingOf(opened).customer ? undefined : customer || null
      return callForData('PUT /projects/:id', {
        params: { id },
        body: { customerId, labels: namesIn(labels), version },
      })
    }),
  )
}

/** For a switch, which says what it does whatever was changed elsewhere, and so sends no version. */
export function saveProject(id: string, change: ProjectChange): Promise<boolean> {
  return save(id, () => callForData('PUT /projects/:id', { params: { id }, body: change }))
}

function save(id: string, send: () => Promise<Project>): Promise<boolean> {
  const text = $projectsText.get()
  return savingProject.run(async () => {
    const project = await send().catch((error: unknown) => {
      // The page shows the newer description if the form is cancelled.
      if (error instanceof AlreadyShown) void $openProject.refresh()
      throw error
    })
    $openProject.patch(open => (open?.project.id === id ? { ...open, project } : open))
    // A fetch in flight may have been answered before this change.
    const state = $openProject.get()
    if (state.status === 'ready' && state.isRefreshing) void $openProject.refresh()
    // The list may still be loaded, and no event tells it of a new description or visibility.
    void $projects.refresh()
    showSuccess(text.saved)
  }, text.saveFailed)
}

export function deleteOpenProject(project: Project): void {
  askToDelete(project, () => $projectId.get() === project.id && $route.open(APP_ROUTES.projects, true))
}
