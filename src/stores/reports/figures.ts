import type { Breakdown, Stats } from '../../shared/api/stats'

export function isEmptyReport({ summary }: Stats): boolean {
  return summary.totalDuration === 0 && summary.totalSessions === 0 && summary.totalLinesChanged === 0
}

/** The hours that have time. Their names are padded, so that a tie goes to the earlier one. */
export function hourBreakdown(hourly: Stats['hourly']): Breakdown {
  return Object.fromEntries(
    hourly
      .filter(({ duration }) => duration > 0)
      .map(({ hour, duration }) => [String(hour).padStart(2, '0'), { duration, files: 0 }]),
  )
}

/** Days added up by month or year, each under the date of its first day in the range. */
export function totalsPer(unit: 'month' | 'year', daily: Stats['daily']): Stats['daily'] {
  const totals = new Map<string, Stats['daily'][number]>()
  for (const { date, duration } of daily) {
    const key = date.slice(0, unit === 'month' ? 7 : 4)
    const total = totals.get(key)
    if (total) total.duration += duration
    else totals.set(key, { date, duration })
  }
  return [...totals.values()]
}
