import { sql } from 'kysely'
import { ACHIEVEMENTS } from '../../../src/shared/achievements'
import type { DayRange } from '../../core/stats/range'
import { selectedTotals } from '../../core/stats/selection'
import type { Db } from '../../platform/db/schema'
import type { NamedRead } from '../../platform/reads/named-read'
import { namingOf } from '../../time/rule/naming'
import { localDay } from '../../time/rule/zone'
import { readTimeline, type Timeline } from '../../time/timeline/timeline'
import { readProfileAgents } from './agents'
import type { HistoryData } from './history'
import { type HistoryRow, HistoryTally } from './history-tally'

const ALL_DAYS: DayRange = { start: -(2 ** 31 - 1), end: 2 ** 31 - 1 }

export const HISTORY: NamedRead<{ userId: number }, HistoryData> = {
  name: 'profile history',
  async run(tx, { userId }) {
    const timeline = await readTimeline(tx, userId)
    const tally = new HistoryTally()
    for (const row of await readHistoryRows(tx, timeline)) tally.add(row)
    await addLongSession(tx, timeline, tally)
    return { ...tally.toData(), agents: await readProfileAgents(tx, timeline) }
  },
}

/** All time in day order, with each language under the key and the name that it is shown by. */
async function readHistoryRows(tx: Db, timeline: Timeline): Promise<HistoryRow[]> {
  const { rows } = await sql<HistoryRow>`
    select t.day, c.project_id, c.language_key, c.language, sum(t.duration_ms) as duration_ms
    ${selectedTotals({ tx, timeline, filters: {} }, ALL_DAYS)} and t.duration_ms > 0
    group by t.day, c.project_id, c.language_key, c.language
    order by t.day`.execute(tx)
  const naming = namingOf(timeline)
  return rows.map(row => ({
    ...row,
    language_key: naming.keyOf('language', row.language_key),
    language: naming.nameOf('language', row.language),
  }))
}

/** Only one session matters: the first that was long enough, or else the longest. */
async function addLongSession(db: Db, { userId, active }: Timeline, tally: HistoryTally): Promise<void> {
  const { target } = ACHIEVEMENTS.deepFocus
  const length = sql<number>`end_ms - start_ms`
  const session = await db
    .selectFrom('sessions')
    .select(['start_ms', length.as('length_ms')])
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .orderBy(sql`case when ${length} < ${target} then ${length} else ${target} end`, 'desc')
    .orderBy('start_ms')
    .limit(1)
    .executeTakeFirst()
  if (!session) return
  const reachedMs = session.start_ms + Math.min(session.length_ms, target)
  tally.addSession(localDay(active, reachedMs - 1), session.length_ms)
}
