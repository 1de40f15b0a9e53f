import type { Goal, GoalList } from '../../src/shared/api/goals'
import { type Day, dayToDate, toInstant } from '../../src/shared/time'
import { snapshot } from '../db/database'
import type { Db } from '../db/schema'
import { notFound } from '../http/errors'
import { firstShownDay, readAllowance } from '../plans/allowance'
import type { Services } from '../services'
import { knownLanguage, languageKey } from '../time-rule/names'
import { localDay } from '../time-rule/zone'
import { findProject } from '../timeline/projects'
import { readTimeline, type Timeline } from '../timeline/timeline'
import { type Calendar, judge, PERIOD_DAYS, periodOf } from './judge'
import { type GoalRow, listGoalRows, termsOf } from './rows'

const EARLIER_PERIODS = 13

/** All of a user's goals as they stand now, or only the one with `id`. */
export function readGoals({ db, clock }: Services, userId: number, id?: string): Promise<GoalList> {
  return snapshot(db, async tx => {
    const timeline = await readTimeline(tx, userId)
    const { timezone } = timeline.active
    const today = localDay(timezone, clock.now())
    const firstShown = firstShownDay(await readAllowance(tx, userId, clock.now()), today)
    const rows = (await listGoalRows(tx, userId)).filter(row => id === undefined || row.id === id)
    const goals = await measureGoals(tx, timeline, rows, row => {
      const firstEarlier = periodOf(row.period, today).start - EARLIER_PERIODS * PERIOD_DAYS[row.period]
      const shownFrom = Math.max(firstShown, firstEarlier)
      return { createdOn: localDay(timezone, row.created_ms), shownFrom, today }
    })
    const range = { start: dayToDate(periodOf('week', today).start), end: dayToDate(today), timezone }
    return { revision: timeline.revision, range, goals }
  })
}

export function onlyGoal({ goals: [goal] }: GoalList): Goal {
  if (!goal) throw notFound('Goal')
  return goal
}

/** The goals share one read of the totals, as each may span years. */
export async function measureGoals(
  tx: Db,
  { userId, active }: Timeline,
  rows: GoalRow[],
  calendarOf: (row: GoalRow) => Calendar,
): Promise<Goal[]> {
  if (rows.length === 0) return []
  const days = rows
    .map(calendarOf)
    .flatMap(({ createdOn, shownFrom, today }) => [createdOn, shownFrom, today])
  const totals = await tx
    .selectFrom('project_days')
    .select(['day', 'project_id', 'language_key', 'duration_ms'])
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .where('day', '>=', periodOf('week', Math.min(...days)).start)
    .execute()

  const goals: Goal[] = []
  for (const row of rows) {
    const project = row.project === null ? undefined : await findProject(tx, userId, row.project)
    const language = row.language && languageKey(row.language)
    const times = new Map<Day, number>()
    for (const { day, project_id, language_key, duration_ms } of totals) {
      if (row.project !== null && project_id !== project?.id) continue
      if (language === null || language_key === language) times.set(day, (times.get(day) ?? 0) + duration_ms)
    }
    const terms = termsOf(row)
    goals.push({
      ...terms,
      // As live updates and every other screen spell them.
      project: project?.name ?? row.project,
      language: language && (knownLanguage(language) ?? row.language),
      id: row.id,
      createdAt: toInstant(row.created_ms),
      ...judge(terms, times, calendarOf(row)),
    })
  }
  return goals
}
