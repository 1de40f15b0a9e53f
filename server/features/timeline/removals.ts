import type { Correction } from '../../../src/shared/api/corrections'
import { REMOVALS_MAX } from '../../../src/shared/timeline-limits'
import type { Db } from '../../platform/db/schema'
import type { Interval } from '../../time/rule/corrections'
import { toCorrection } from '../corrections/columns'

/** The removals that overlap an interval. They explain a day's gaps, because removed time is in no lane. */
export async function readRemovals(
  db: Db,
  userId: number,
  { startMs, endMs }: Interval,
  whose: 'own' | 'agents',
): Promise<Correction[]> {
  if (startMs >= endMs) return []
  const rows = await db
    .selectFrom('corrections')
    .selectAll()
    .where(where => where.and({ user_id: userId, kind: 'remove' }))
    .where('agent_session', whose === 'own' ? 'is' : 'is not', null)
    .where('end_ms', '>', startMs)
    .where('start_ms', '<', endMs)
    .orderBy('created_ms', 'desc')
    .orderBy('number', 'desc')
    .limit(REMOVALS_MAX)
    .execute()
  return rows.map(toCorrection)
}
