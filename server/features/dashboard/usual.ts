import { DateTime } from 'luxon'
import type { Today } from '../../../src/shared/api/dashboard'
import type { Day } from '../../../src/shared/time'
import { ianaName } from '../../../src/shared/timezone'
import type { Viewer } from '../../core/stats/owner-read'
import { localHour } from '../../time/rule/zone'
import { forEachPacked } from '../../time/timeline/packing'

const WEEKS = 8
/** One day is no habit. */
const LEAST_DAYS = 2

/** The mean of today's weekday in recent weeks. Days without time are left out, so a holiday does not lower it. */
export async function readUsualDay({ tx, timeline, nowMs }: Viewer, firstDay: Day): Promise<Today['usual']> {
  const { userId, active } = timeline
  const now = localHour(active, nowMs)
  const earlier = Array.from({ length: WEEKS }, (_, week) => now.day - 7 * (week + 1))
  const rows = await tx
    .selectFrom('day_totals')
    .select(['day', 'hours'])
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .where('day', 'in', earlier)
    .where('duration_ms', '>', 0)
    .execute()
  const shown = rows.filter(row => row.day >= firstDay)
  const days = new Set(shown.map(row => row.day)).size
  if (days < LEAST_DAYS) return null

  const intoDay = (hour: number): number => (hour - active.dayStartsAtHour + 24) % 24
  const { minute } = DateTime.fromMillis(nowMs, { zone: ianaName(active.timezone) })
  const hoursGone = intoDay(now.hour) + minute / 60
  let [totalMs, byNowMs] = [0, 0]
  for (const row of shown) {
    forEachPacked(row.hours, (hour, ms) => {
      totalMs += ms
      // Totals are kept by the hour, so the hour that is under way counts in proportion.
      byNowMs += ms * Math.min(Math.max(hoursGone - intoDay(hour), 0), 1)
    })
  }
  return { duration: Math.round(totalMs / days), byNow: Math.round(byNowMs / days), days }
}
