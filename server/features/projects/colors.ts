import { sql } from 'kysely'
import type { ProjectColor } from '../../../src/shared/api/projects'
import type { Viewer } from '../../core/stats/owner-read'
import { resolveRange } from '../../core/stats/range'
import { projectDays } from '../../core/stats/selection'
import { inChunks } from '../../platform/db/database'
import { type Db, type Flag, toFlag } from '../../platform/db/schema'
import type { Services } from '../../services'
import { projectKey } from '../../time/rule/names'
import { lockTimeline, withSnapshot } from '../../time/timeline/timeline'
import { assignColors } from './assign-colors'

export interface ColoredProject extends ProjectColor {
  id: number
  /** False while the colour is only worked out, and could still depend on projects that arrive later. */
  isStored: boolean
}

interface Row {
  id: number
  name: string
  color: string | null
  is_color_chosen: Flag
  recent_ms: number
}

/** The colour of each project that is not merged into another. It writes nothing, so it can run in a snapshot. */
export async function readProjectColors({ tx, timeline, nowMs }: Viewer): Promise<ColoredProject[]> {
  const recent = await resolveRange(tx, timeline, { period: '30days' }, nowMs)
  const { rows } = await sql<Row>`
    select p.id, p.name, p.color, p.is_color_chosen, coalesce(recent.ms, 0) as recent_ms
    from (
      select coalesce(merged_into, id) as id, min(first_heartbeat_ms) as first_ms
      from projects where user_id = ${timeline.userId} group by coalesce(merged_into, id)
    ) age
    join projects p on p.user_id = ${timeline.userId} and p.id = age.id
    left join (
      select project_id, sum(duration_ms) as ms ${projectDays(timeline, recent)} group by project_id
    ) recent on recent.project_id = p.id
    order by age.first_ms, p.id`.execute(tx)
  const colors = assignColors(
    rows.map(row => ({ color: row.color, isChosen: row.is_color_chosen === 1, recentMs: row.recent_ms })),
  )
  return rows.map(({ id, name, color: stored, is_color_chosen }, index) => {
    const color = colors[index] as string
    return { id, name, color, isColorChosen: is_color_chosen === 1, isStored: color === stored }
  })
}

/** Reads the colours and stores the new ones, so that a colour that was shown once stays. */
export async function settleProjectColors(
  { db, clock }: Services,
  userId: number,
): Promise<ColoredProject[]> {
  const nowMs = clock.now()
  const projects = await withSnapshot(db, userId, open => readProjectColors({ ...open, nowMs }))
  if (projects.every(project => project.isStored)) return projects
  return lockTimeline(db, userId, open => storeProjectColors({ ...open, nowMs }))
}

/** Call this under the timeline's lock. */
export async function storeProjectColors(viewer: Viewer): Promise<ColoredProject[]> {
  const projects = await readProjectColors(viewer)
  const changed = projects.filter(project => !project.isStored)
  for (const color of new Set(changed.map(project => project.color))) {
    for (const ids of inChunks(changed.filter(each => each.color === color).map(each => each.id))) {
      await viewer.tx
        .updateTable('projects')
        .set({ color })
        .where('user_id', '=', viewer.timeline.userId)
        .where('id', 'in', ids)
        .execute()
    }
  }
  return projects
}

/** Null leaves the choice to `assignColors` again. */
export async function chooseColor(tx: Db, userId: number, id: number, color: string | null): Promise<void> {
  await tx
    .updateTable('projects')
    .set({ color, is_color_chosen: toFlag(color !== null) })
    .where(where => where.and({ user_id: userId, id }))
    .execute()
}

/** A colour that was chosen here stays, and so does any other unless the imported one was chosen. */
export async function restoreColor(
  tx: Db,
  userId: number,
  { name, color, isColorChosen }: ProjectColor,
): Promise<void> {
  await tx
    .updateTable('projects')
    .set({ color, is_color_chosen: toFlag(isColorChosen) })
    .where(where => where.and({ user_id: userId, key: projectKey(name) }))
    .where(where => (isColorChosen ? where('is_color_chosen', '=', 0) : where('color', 'is', null)))
    .execute()
}

export async function keepColorOnRename(tx: Db, userId: number, from: string, into: string): Promise<void> {
  await sql`
    update projects set (color, is_color_chosen) = (
      select color, is_color_chosen from projects where user_id = ${userId} and key = ${projectKey(from)})
    where user_id = ${userId} and key = ${projectKey(into)}`.execute(tx)
}
