import { ADDED_CATEGORY } from '../../src/shared/correction-limits'
import { inChunks } from '../db/database'
import type { ProjectDaysTable } from '../db/schema'
import { upsert } from '../db/upsert'
import { type DayTotal, durationOf } from '../time-rule/day-totals'
import { languageKey } from '../time-rule/names'
import type { OpenTimeline } from './timeline'

export async function addToProjectDays(
  open: OpenTimeline,
  generation: number,
  totals: DayTotal[],
): Promise<void> {
  const { tx, timeline, contexts } = open
  const owner = { user_id: timeline.userId, generation }
  const changes = new Map<string, ProjectDaysTable>()
  for (const total of totals) {
    const { day, context } = total
    const { named, final } = contexts.projectOf(context)
    const language = languageKey(context.language)
    const key = `${day} ${named} ${language}`
    const change = changes.get(key) ?? {
      user_id: timeline.userId,
      generation,
      day,
      named_project_id: named,
      language_key: language,
      project_id: final,
      duration_ms: 0,
      added_ms: 0,
    }
    change.duration_ms += durationOf(total)
    if (context.category === ADDED_CATEGORY) change.added_ms += durationOf(total)
    changes.set(key, change)
  }

  const rows = [...changes.values()].filter(row => row.duration_ms !== 0 || row.added_ms !== 0)
  await upsert(
    tx,
    'project_days',
    ['user_id', 'generation', 'day', 'named_project_id', 'language_key'],
    rows,
    {
      adding: ['duration_ms', 'added_ms'],
    },
  )
  for (const days of inChunks(rows.filter(row => row.duration_ms < 0).map(row => row.day))) {
    await tx
      .deleteFrom('project_days')
      .where(where => where.and({ ...owner, duration_ms: 0 }))
      .where('day', 'in', days)
      .execute()
  }
}
