import type { Effect } from '../../src/shared/api/corrections'
import { sum } from '../../src/shared/sum'
import { creditsWithin, type Evidence } from '../time-rule/credits'
import { addTo } from '../time-rule/measure'
import { finalKey, type Merges } from '../time-rule/merges'
import { projectKey, projectName } from '../time-rule/names'
import { loadMerges } from '../timeline/correction-rows'
import { createProjectFinder } from '../timeline/projects'
import type { Difference } from '../timeline/remeasure'
import type { OpenTimeline } from '../timeline/timeline'
import type { Amendment } from './apply'

/** Project name to milliseconds. */
type Tally = Map<string, number>

export async function effectOnSpan(
  { tx, timeline }: OpenTimeline,
  { span, before, after }: Difference,
): Promise<Effect> {
  const findProject = await createProjectFinder(tx, timeline.userId)
  const tally = (evidence: Evidence): Tally => {
    const times: Tally = new Map()
    for (const { context, startMs, endMs } of creditsWithin(span, evidence, timeline.active)) {
      addTo(times, findProject(context.project)?.name ?? projectName(context.project), endMs - startMs)
    }
    return times
  }
  const [was, is] = [tally(before), tally(after)]
  return { total: { before: sum(was.values()), after: sum(is.values()) }, projects: changed(was, is) }
}

export async function effectOfMerge(
  { tx, timeline }: OpenTimeline,
  { before, after }: Amendment,
): Promise<Effect> {
  const { userId, active } = timeline
  const projects = await tx
    .selectFrom('projects')
    .select(['id', 'key', 'name'])
    .where('user_id', '=', userId)
    .execute()
  const totals = await tx
    .selectFrom('project_days')
    .select(({ fn }) => ['named_project_id as id', fn.sum<number>('duration_ms').as('ms')])
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .groupBy('named_project_id')
    .execute()
  const keys = new Map(projects.map(({ id, key }) => [id, key]))
  const names = new Map(projects.map(({ key, name }) => [key, name]))
  const tally = (merges: Merges): Tally => {
    const times: Tally = new Map()
    for (const { id, ms } of totals) {
      const key = finalKey(merges, keys.get(id) ?? '')
      addTo(times, names.get(key) ?? projectName(after?.project ?? null), ms)
    }
    return times
  }

  const merges = await loadMerges(tx, userId)
  const was = tally(merges)
  if (before) merges.delete(projectKey(before.source))
  if (after) merges.set(projectKey(after.source), projectKey(after.project))
  const changes = changed(was, tally(merges))
  const totalMs = sum(changes.map(change => change.before))
  return { total: { before: totalMs, after: totalMs }, projects: changes }
}

/** Those that lose time come first. */
function changed(was: Tally, is: Tally): Effect['projects'] {
  return [...new Set([...was.keys(), ...is.keys()])]
    .map(project => ({ project, before: was.get(project) ?? 0, after: is.get(project) ?? 0 }))
    .filter(({ before, after }) => before !== after)
    .sort((a, b) => a.after - a.before - (b.after - b.before) || (a.project < b.project ? -1 : 1))
}
