import { groupBy } from '../../../../src/shared/group-by'
import { sumOf } from '../../../../src/shared/sum'
import { type Day, dayToDate } from '../../../../src/shared/time'

/** Keeps the message readable when every other day of years failed. */
const RUNS_NAMED_MAX = 20

interface Run {
  first: Day
  last: Day
}

/** The days that an import could not get, by cause. */
export class MissingDays {
  readonly #causes = new Map<Day, string>()

  get days(): Day[] {
    return [...this.#causes.keys()].sort((a, b) => a - b)
  }

  add(cause: string, first: Day, last = first): void {
    for (let day = first; day <= last; day++) this.#causes.set(day, cause)
  }

  /** "3 days could not be fetched: 2026-01-02, 2026-01-05 to 2026-01-06 (the server limits requests)". */
  describe(): string {
    const byCause = groupBy(this.days, day => this.#causes.get(day) ?? '')
    const causes = [...byCause].map(([cause, days]) => `${nameRuns(runsOf(days))} (${cause})`)
    return `${countDays(runsOf(this.days))} could not be fetched: ${causes.join('; ')}`
  }
}

function runsOf(days: Day[]): Run[] {
  const runs: Run[] = []
  for (const day of days) {
    const previous = runs.at(-1)
    if (previous?.last === day - 1) previous.last = day
    else runs.push({ first: day, last: day })
  }
  return runs
}

function nameRuns(runs: Run[]): string {
  const named = runs
    .slice(0, RUNS_NAMED_MAX)
    .map(({ first, last }) =>
      first === last ? dayToDate(first) : `${dayToDate(first)} to ${dayToDate(last)}`,
    )
  const rest = runs.slice(RUNS_NAMED_MAX)
  return named.join(', ') + (rest.length > 0 ? ` and ${countDays(rest)} after that` : '')
}

function countDays(runs: Run[]): string {
  const count = sumOf(runs, ({ first, last }) => last - first + 1)
  return count === 1 ? '1 day' : `${count.toLocaleString('en')} days`
}
