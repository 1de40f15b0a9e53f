import { sql } from 'kysely'
import type { Commit, CommitList, CommitsQuery } from '../../../src/shared/api/commits'
import { dateToDay, dayToDate, toInstant } from '../../../src/shared/time'
import type { Viewer } from '../../core/stats/owner-read'
import { readShown } from '../../core/stats/shown'
import { countRows } from '../../platform/db/count-rows'
import { ok } from '../../platform/http/api'
import { invalidInput } from '../../platform/http/errors'
import { sameProjectKeys } from '../../time/rule/merges'
import { projectKey, UNKNOWN } from '../../time/rule/names'
import { startOfDay } from '../../time/rule/zone'
import { loadMerges } from '../../time/timeline/correction-rows'
import { createProjectFinder } from '../../time/timeline/projects'
import { readTicketResolver } from '../tickets/resolver'
import { CommitMeter } from './durations'
import type { CommitsTable } from './tables'

/** A page of commits, newest first, as far back as the plan shows. */
export async function listCommits(
  { tx, timeline, nowMs }: Viewer,
  { project, branch, ticket, hash, start, end, page, limit }: CommitsQuery & { hash?: string },
): Promise<CommitList> {
  if (start !== undefined && end !== undefined && end < start)
    throw invalidInput('end', 'End must not be before start')
  const { userId, active } = timeline
  const { firstDay } = await readShown(tx, timeline, nowMs)
  const shownFromMs = firstDay > 0 ? startOfDay(active, firstDay) : 0
  const [merges, findProject] = [await loadMerges(tx, userId), await createProjectFinder(tx, userId)]
  const resolve = await readTicketResolver(tx, userId)
  const ticketOf = (row: Pick<CommitsTable, 'project' | 'branch'>): string | null =>
    resolve({ projectId: findProject(row.project)?.id ?? null, branch: row.branch })

  let asked = tx.selectFrom('commits').where('user_id', '=', userId).where('replaced_by', 'is', null)
  if (project !== undefined)
    asked = asked.where('project_key', 'in', sameProjectKeys(merges, projectKey(project)))
  if (branch !== undefined)
    asked = asked.where('branch', 'in', branch === UNKNOWN ? ['', UNKNOWN] : [branch.normalize()])
  if (hash !== undefined) asked = asked.where('hash', 'like', `${hash}%`)
  if (start !== undefined) asked = asked.where('time_ms', '>=', startOfDay(active, dateToDay(start)))
  if (end !== undefined) asked = asked.where('time_ms', '<', startOfDay(active, dateToDay(end) + 1))
  if (ticket !== undefined) {
    const branches = await asked.select(['project', 'branch']).distinct().execute()
    const pairs = branches
      .filter(row => ticketOf(row) === ticket)
      .map(row => sql`(${row.project}, ${row.branch})`)
    if (pairs.length === 0) return { ...ok([]), page, limit, total: 0 }
    asked = asked.where(sql<boolean>`(project, branch) in (values ${sql.join(pairs)})`)
  }

  const shown = asked.where('time_ms', '>=', shownFromMs)
  const total = await countRows(shown)
  const hidden = await asked.select('hash').where('time_ms', '<', shownFromMs).limit(1).executeTakeFirst()
  const rows = await shown
    .selectAll()
    .orderBy('time_ms', 'desc')
    .orderBy('hash', 'desc')
    .limit(limit)
    .offset((page - 1) * limit)
    .execute()

  const meter = new CommitMeter(tx, timeline, { merges, findProject }, shownFromMs)
  const commits: Commit[] = []
  for (const row of rows) {
    commits.push({
      hash: row.hash,
      project: findProject(row.project)?.name ?? row.project,
      branch: row.branch || null,
      ticket: ticketOf(row),
      time: toInstant(row.time_ms),
      subject: row.subject,
      duration: await meter.durationOf(row),
    })
  }
  return { ...ok(commits), page, limit, total, shownFrom: hidden && dayToDate(firstDay) }
}
