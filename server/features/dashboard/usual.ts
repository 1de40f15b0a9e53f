import type { Today } from '../../../src/shared/api/dashboard'
import type { Day } from '../../../src/shared/time'
import { passedShares } from '../../core/stats/by-now'
import type { Viewer } from '../../core/stats/owner-read'
import { localDay } from '../../time/rule/zone'
import { forEachPacked } from '../../time/timeline/packing'

const WEEKS = 8
/** One day is no habit. */
const LEAST_DAYS = 2

/** The mean of today's weekday in recent weeks. Days without time are left out, so a holiday does not lower it. */
export async function readUsualDay({ tx, timeline, nowMs }: Viewer, firstDay: Day): Promise<Today['usual']> {
  const { userId, active } = timeline
  const today = localDay(active, nowMs)
  const earlier = Array.from({ length: WEEKS }, (_, week) => today - 7 * (week + 1))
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

  const passed = passedShares(active, nowMs)
  let [totalMs, byNowMs] = [0, 0]
  for (const row of shown) {
    forEachPacked(row.hours, (hour, ms) => {
      totalMs += ms
      byNowMs += ms * passed(hour)
    })
  }
  return { duration: Math.round(totalMs / days), byNow: Math.round(byNowMs / days), days }
}
