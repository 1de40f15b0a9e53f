import type { Goal, GoalList, GoalTerms } from '../../src/shared/api/goals'
import { type Day, dayToDate, toInstant } from '../../src/shared/time'
import { snapshot } from '../db/database'
import type { Db } from '../db/schema'
import { notFound } from '../http/errors'
import { firstShownDay, readAllowance } from '../plans/allowance'
import type { Services } from '../services'
import type { DayRange } from '../stats/range'
import { knownLanguage, languageKey } from '../time-rule/names'
import { localDay } from '../time-rule/zone'
import { findProject, projectIdOf } from '../timeline/projects'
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
    const goals: Goal[] = []
    for (const row of await listGoalRows(tx, userId)) {
      if (id !== undefined && row.id !== id) continue
      const createdOn = localDay(timezone, row.created_ms)
      const firstEarlier = periodOf(row.period, today).start - EARLIER_PERIODS * PERIOD_DAYS[row.period]
      const shownFrom = Math.max(firstShown, firstEarlier)
      goals.push(await measureGoal(tx, timeline, row, { createdOn, shownFrom, today }))
    }
    const range = { start: dayToDate(periodOf('week', today).start), end: dayToDate(today), timezone }
    return { revision: timeline.revision, range, goals }
  })
}

export function onlyGoal({ goals: [goal] }: GoalList): Goal {
  if (!goal) throw notFound('Goal')
  return goal
}

export async function measureGoal(
  tx: Db,
  timeline: Timeline,
  row: GoalRow,
  calendar: Calendar,
): Promise<Goal> {
  const terms = termsOf(row)
  const { project, language, period } = terms
  const times = await readTimes(tx, timeline, terms, {
    start: periodOf(period, Math.min(calendar.createdOn, calendar.shownFrom)).start,
    end: periodOf(period, calendar.today).end,
  })
  return {
    ...terms,
    // As live updates and every other screen spell them.
    project: project && ((await findProject(tx, timeline.userId, project))?.name ?? project),
    language: language && (knownLanguage(languageKey(language)) ?? language),
    id: row.id,
    createdAt: toInstant(row.created_ms),
    ...judge(terms, times, calendar),
  }
}

async function readTimes(
  tx: Db,
  timeline: Timeline,
  { project, language }: GoalTerms,
  range: DayRange,
): Promise<Map<Day, number>> {
  const { userId, active } = timeline
  let query = tx
    .selectFrom('project_days')
    .select(({ fn }) => ['day', fn.sum<number>('duration_ms').as('ms')])
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .where(where => where.between('day', range.start, range.end))
    .groupBy('day')
  if (project) query = query.where('project_id', '=', projectIdOf(userId, project))
  if (language) query = query.where('language_key', '=', languageKey(language))
  return new Map((await query.execute()).map(({ day, ms }) => [day, ms]))
}
