import { computed, onMount } from 'nanostores'
import { REVIEW_YEARS } from '../../shared/review-limits'
import { todayIn } from '../../shared/timezone'
import { callForData, RequestError } from '../core/api'
import { refreshOnActivity } from '../core/follow-activity'
import { $calendar } from '../core/preferences'
import { remote, valueOf } from '../core/remote'
import { $search, setSearch } from '../core/router'

/** The address's year, or else the current one. */
export const $year = computed([$search, $calendar], (search, calendar) => {
  const [asked, current] = [Number(search.get('year')), Number(todayIn(calendar).slice(0, 4))]
  return Number.isInteger(asked) && asked >= REVIEW_YEARS.first && asked < current ? asked : current
})

export function openYear(year: number): void {
  setSearch({ year: String(year) })
}

/** Null for a year that the plan hides. */
export const $review = remote({
  params: $year,
  load: (year, signal) =>
    callForData('GET /reviews/:year', { params: { year }, signal }).catch((error: unknown) => {
      if (error instanceof RequestError && error.failure.code === 'plan_required') return null
      throw error
    }),
})
onMount($review, () => refreshOnActivity($review))

/** The years to choose from, the newest first. The current one and the one on screen are always among them. */
export const $years = computed([$review, $year, $calendar], (state, year, calendar) => {
  const years = [Number(todayIn(calendar).slice(0, 4)), year, ...(valueOf(state)?.years ?? [])]
  return [...new Set(years)].sort((a, b) => b - a)
})
