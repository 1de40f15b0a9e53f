import { onMount } from 'nanostores'
import type { GoalList } from '../../shared/api/goals'
import type { CodingUpdate } from '../../shared/api/live'
import { isCrossed } from '../../shared/goals'
import { dateToDay, weekdayOf } from '../../shared/time'
import { callForData } from '../core/api'
import { isSameName } from '../core/names'
import { remote } from '../core/remote'
import { followUpdates } from '../stats/follow-updates'

export const $goals = remote({
  load: (_params, signal) => callForData('GET /goals', { signal }),
})

onMount($goals, () => followUpdates($goals, advanceGoals))

/** Applies a live update. Returns null, for a refetch, when a target is crossed, as the server computes streaks. */
function advanceGoals(list: GoalList, { placement, duration, revision }: CodingUpdate): GoalList | null {
  if (placement?.date !== list.range.end) return null
  const { date, names } = placement
  const next = { ...structuredClone(list), revision }
  for (const goal of next.goals) {
    const isCounted =
      goal.weekdays.includes(weekdayOf(dateToDay(date))) &&
      (goal.countedProjects?.some(name => isSameName(name, names.project)) ?? true) &&
      (goal.language === null || isSameName(goal.language, names.language))
    if (!isCounted) continue
    goal.current.duration += duration
    if (goal.current.status === 'open' && isCrossed(goal, goal.current.duration)) return null
  }
  return next
}
