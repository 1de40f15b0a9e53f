import { sql } from 'kysely'
import { LRUCache } from 'lru-cache'
import { ACHIEVEMENTS } from '../../../src/shared/achievements'
import type { Day } from '../../../src/shared/time'
import type { DayRange } from '../../core/stats/range'
import { selectedTotals, type Selection } from '../../core/stats/selection'
import type { Db } from '../../platform/db/schema'
import { yieldToOthers } from '../../platform/tasks/paging'
import { namingOf } from '../../time/rule/naming'
import { localDay } from '../../time/rule/zone'
import type { Timeline } from '../../time/timeline/timeline'
import { readProfileAgents } from './agents'
import { History, type HistoryRow } from './history'

/** Rows of totals per page. Pages are small, because on SQLite other requests wait for each one. */
const PAGE_SIZE = 4000
const MAX_CACHED_HISTORIES = 1000
const MAX_CACHED_ENTRIES = 250_000
const LAST_DAY: Day = 2 ** 31 - 1

type Cache = LRUCache<string, History, Timeline>
const caches = new WeakMap<Db, Cache>()

/**
 * Returns a user's history, cached per revision because profiles are public. Concurrent callers share one
 * read, and the revision comes from the database, so no server goes stale. Call this outside a transaction.
 */
export function historyOf(db: Db, timeline: Timeline): Promise<History> {
  const cache = caches.get(db) ?? createCache(db)
  return cache.forceFetch(`${timeline.userId} ${timeline.revision}`, { context: timeline })
}

function createCache(db: Db): Cache {
  const cache: Cache = new LRUCache({
    max: MAX_CACHED_HISTORIES,
    maxSize: MAX_CACHED_ENTRIES,
    sizeCalculation: history => history.size,
    // Waiting callers still get the result if its entry is evicted during the read.
    ignoreFetchAbort: true,
    fetchMethod: (_key, _stale, { context }) => readHistory(db, context),
  })
  caches.set(db, cache)
  return cache
}

async function readHistory(db: Db, timeline: Timeline): Promise<History> {
  const history = new History()
  for (let start = -LAST_DAY; start <= LAST_DAY;) {
    const end = await lastDayOfPage(db, timeline, start)
    const rows = await readHistoryRows({ tx: db, timeline, filters: {} }, { start, end })
    for (const row of rows) history.add(row)
    start = end + 1
    await yieldToOthers()
  }
  await addLongSession(db, timeline, history)
  history.agents = await readProfileAgents(db, timeline)

  // Starts over if a rebuild switched generations between pages, because the old rows are being deleted.
  const now = await db
    .selectFrom('timelines')
    .select(['generation', 'timezone', 'day_start_hour'])
    .where('user_id', '=', timeline.userId)
    .executeTakeFirst()
  if (!now || now.generation === timeline.active.number) return history
  const active = {
    ...timeline.active,
    number: now.generation,
    timezone: now.timezone,
    dayStartsAtHour: now.day_start_hour,
  }
  return readHistory(db, { ...timeline, active })
}

/** The selected time in day order, with each language under the key and the name that it is shown by. */
async function readHistoryRows(selection: Selection, range: DayRange): Promise<HistoryRow[]> {
  const { rows } = await sql<HistoryRow>`
    select t.day, c.project_id, c.language_key, c.language, sum(t.duration_ms) as duration_ms
    ${selectedTotals(selection, range)} and t.duration_ms > 0
    group by t.day, c.project_id, c.language_key, c.language
    order by t.day`.execute(selection.tx)
  const naming = namingOf(selection.timeline)
  return rows.map(row => ({
    ...row,
    language_key: naming.keyOf('language', row.language_key),
    language: naming.nameOf('language', row.language),
  }))
}

async function lastDayOfPage(db: Db, { userId, active }: Timeline, start: Day): Promise<Day> {
  const row = await db
    .selectFrom('day_totals')
    .select('day')
    .where(where => where.and({ user_id: userId, generation: active.number }))
    .where('day', '>=', start)
    .orderBy('day')
    .limit(1)
    .offset(PAGE_SIZE)
    .executeTakeFirst()
  return row?.day ?? LAST_DAY
}

/** Only one session matters: the first that was long enough, or else the longest. */
async function addLongSession(db: Db, { userId, active }: Timeline, history: History): Promise<void> {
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
  history.addSession(localDay(active, reachedMs - 1), session.length_ms)
}
