import { computed, onMount } from 'nanostores'
import type { CodingUpdate } from '../../shared/api/live'
import type { Project, ProjectList } from '../../shared/api/projects'
import { PROJECT_PAGE_SIZE } from '../../shared/project-limits'
import { APP_ROUTES } from '../../shared/routes'
import { sum } from '../../shared/sum'
import { dateToDay } from '../../shared/time'
import { call, callForData, RequestError } from '../core/api'
import { remote, valueOf } from '../core/remote'
import { $route } from '../core/router'
import { toSearchParams } from '../core/search-params'
import { type Span, spanIn } from '../core/span'
import { followUpdates } from '../stats/follow-updates'
import { liveSeries } from '../stats/series'
import { liveStats, TOP_ROWS } from '../stats/stats'

export interface AllProjects extends Pick<ProjectList, 'revision' | 'range'> {
  projects: Project[]
}

export const $projects = remote({ load: (_params, signal) => loadProjects(signal) })
onMount($projects, () => followUpdates($projects, addUpdate))

export const $projectSpan = computed($route, route => spanIn(route?.search))

/** The figures of the chosen period, above the list. */
export const $periodStats = liveStats(
  computed($projectSpan, span => ({ ...span, limit: TOP_ROWS, compare: 'calendar' as const })),
)
export const $periodSeries = liveSeries($projectSpan)

/** Not live, because a title that changes while it is read would only distract. */
const $knownEditors = remote({ load: (_params, signal) => callForData('GET /user/editors', { signal }) })

/** Whether no other editor has ever reported, whatever the period. Only then does the title name VS Code. */
export const $isVsCodeOnly = computed(
  $knownEditors,
  state => valueOf(state)?.every(({ editor }) => editor === 'VS Code') ?? false,
)

/** The project that is being worked on now. */
export const $liveProjectName = computed($periodStats, stats => valueOf(stats)?.liveSession?.project)

/** Marks pages read at different revisions. No update can follow this revision, so the next one causes a refetch. */
const MIXED_REVISIONS = -2

/** All pages, as the search and the order are about every project. */
async function loadProjects(signal: AbortSignal): Promise<AllProjects> {
  const loadPage = (page: number): Promise<ProjectList> =>
    call('GET /projects', { query: { page, limit: PROJECT_PAGE_SIZE.max }, signal })
  const first = await loadPage(1)
  const pages = [first]
  while (pages.length * first.limit < first.total) pages.push(await loadPage(pages.length + 1))

  const byId = new Map(pages.flatMap(page => page.data).map(project => [project.id, project]))
  const revision = pages.every(page => page.revision === first.revision) ? first.revision : MIXED_REVISIONS
  return { projects: [...byId.values()], revision, range: first.range }
}

/** Applies a live update to the most recent project. Any other update returns null, for a refetch. */
function addUpdate(all: AllProjects, update: CodingUpdate): AllProjects | null {
  const { placement, duration, revision } = update
  const [latest, ...others] = all.projects
  if (!placement || latest?.name !== update.project || latest.name !== placement.names.project) return null
  if (placement.date > all.range.end) return null

  const dayIndex = dateToDay(placement.date) - dateToDay(all.range.start)
  const grown: Project = {
    ...latest,
    recentDays: latest.recentDays.map((ms, index) => (index === dayIndex ? ms + duration : ms)),
    stats: {
      ...latest.stats,
      totalDuration: latest.stats.totalDuration + duration,
      totalLinesChanged: latest.stats.totalLinesChanged + update.linesChanged,
      lastActivity: update.timestamp,
    },
  }
  return { ...all, revision, projects: [grown, ...others] }
}

export function recentTimeOf({ recentDays }: Pick<Project, 'recentDays'>): number {
  return sum(recentDays)
}

/** The chosen period goes along. Without one, a project that has been quiet for 30 days opens on all time. */
export function projectPath(project: Project, span: Span = {}): string {
  const search = toSearchParams(span).toString() || (recentTimeOf(project) > 0 ? '' : 'period=all')
  return `${APP_ROUTES.projects}/${project.id}${search && `?${search}`}`
}

export function isMissing(error: unknown): boolean {
  return error instanceof RequestError && error.status === 404
}
