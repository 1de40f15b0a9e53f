import { type RawBuilder, sql } from 'kysely'
import { RELAY_QUEUE_MAX } from '../../../src/shared/relay-limits'
import { countRows } from '../../platform/db/count-rows'
import { write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { upsert } from '../../platform/db/upsert'
import { repeatInPages } from '../../platform/tasks/paging'
import type { Services } from '../../services'
import { type Heartbeat, type Identity, identityKey } from '../../time/rule/heartbeat'
import { toHeartbeats } from '../../time/timeline/heartbeat-rows'
import type { Stretch } from '../../time/timeline/rewrite'
import { type OpenTimeline, withSnapshot } from '../../time/timeline/timeline'
import { IDENTITY_COLUMNS, type RelayQueueTable } from './tables'

const TRIM_PAGE_SIZE = 1000
const IDENTITY = sql.raw(IDENTITY_COLUMNS.join())
/** Matches a row of `relay_queue` with its row of `heartbeats`. */
const SAME_HEARTBEAT = sql.raw(
  ['user_id', ...IDENTITY_COLUMNS].map(name => `heartbeats.${name} = relay_queue.${name}`).join(' and '),
)

export interface Waiting extends Identity {
  tries: number
  /** As it is stored now. Undefined if a copy has replaced it. */
  heartbeat: Heartbeat | undefined
}

/**
 * Queues the heartbeats that an upload has added. A repeat is not queued, which also ends a loop: a heartbeat
 * that other servers pass back is already here.
 */
export async function enqueueNew({ tx, timeline }: OpenTimeline, stretches: Stretch[]): Promise<void> {
  if (!timeline.hasRelay) return
  const added = stretches.flatMap(({ before, after }) => {
    const known = new Set(before.map(identityKey))
    return after.filter(heartbeat => !known.has(identityKey(heartbeat)))
  })
  const rows = added.map(({ timeMs, hashHigh, hashLow, sessionHash }) => ({
    user_id: timeline.userId,
    time_ms: timeMs,
    hash_high: hashHigh,
    hash_low: hashLow,
    session_hash: sessionHash,
    tries: 0,
    due_ms: 0,
  }))
  await upsert(tx, 'relay_queue', ['user_id', ...IDENTITY_COLUMNS], rows)
}

/** The oldest entries that are due. */
export function readDue({ db, clock }: Services, userId: number, limit: number): Promise<Waiting[]> {
  return withSnapshot(db, userId, async ({ tx, contexts }) => {
    const rows = await tx
      .selectFrom('relay_queue')
      .selectAll()
      .where('user_id', '=', userId)
      .where('due_ms', '<=', clock.now())
      .orderBy(IDENTITY)
      .limit(limit)
      .execute()
    if (rows.length === 0) return []
    const stored = await tx
      .selectFrom('heartbeats')
      .selectAll()
      .where(isOneOf(userId, rows.map(toIdentity)))
      .execute()
    const heartbeats = new Map((await toHeartbeats(contexts, stored)).map(each => [identityKey(each), each]))
    return rows.map(row => {
      const identity = toIdentity(row)
      return { ...identity, tries: row.tries, heartbeat: heartbeats.get(identityKey(identity)) }
    })
  })
}

export async function dequeue(tx: Db, userId: number, entries: Identity[]): Promise<void> {
  if (entries.length > 0) await tx.deleteFrom('relay_queue').where(isOneOf(userId, entries)).execute()
}

/** Counts a try, and lets the rest of the queue pass until `dueMs`. */
export async function postpone(tx: Db, userId: number, entry: Waiting, dueMs: number): Promise<void> {
  await tx
    .updateTable('relay_queue')
    .set({ tries: entry.tries + 1, due_ms: dueMs })
    .where(isOneOf(userId, [entry]))
    .execute()
}

export function countQueued(db: Db, userId: number): Promise<number> {
  return countRows(db.selectFrom('relay_queue').where('user_id', '=', userId))
}

/** Only keeps the count true. The sender skips an erased heartbeat by itself. */
export async function dequeueErased({ db }: Services, userId: number): Promise<void> {
  if (!(await db.selectFrom('relays').select('user_id').where('user_id', '=', userId).executeTakeFirst()))
    return
  await sql`
    delete from relay_queue where user_id = ${userId}
    and not exists (select 1 from heartbeats where ${SAME_HEARTBEAT} and context_id is not null)`.execute(db)
}

/** Drops the oldest entries of each queue that is over the limit. A job does this, so that no upload counts. */
export async function trimQueues({ db }: Services): Promise<void> {
  const full = await db
    .selectFrom('relay_queue')
    .select('user_id')
    .groupBy('user_id')
    .having(row => row.fn.countAll(), '>', RELAY_QUEUE_MAX)
    .execute()
  for (const { user_id } of full) await repeatInPages(() => write(db, tx => trimPage(tx, user_id)))
}

async function trimPage(tx: Db, userId: number): Promise<boolean> {
  const relay = tx.updateTable('relays').where('user_id', '=', userId)
  // The row is locked before counting, or two servers would each drop the excess.
  await relay.set(row => ({ dropped: row.ref('dropped') })).execute()
  const excess = Math.min((await countQueued(tx, userId)) - RELAY_QUEUE_MAX, TRIM_PAGE_SIZE)
  if (excess <= 0) return false
  await sql`
    delete from relay_queue where user_id = ${userId} and (${IDENTITY}) in (
      select ${IDENTITY} from relay_queue where user_id = ${userId} order by ${IDENTITY} limit ${excess}
    )`.execute(tx)
  await relay.set(row => ({ dropped: row('dropped', '+', excess) })).execute()
  return true
}

/** The list of times lets both databases use the primary key. */
function isOneOf(userId: number, identities: Identity[]): RawBuilder<boolean> {
  const tuples = identities.map(
    ({ timeMs, hashHigh, hashLow, sessionHash }) =>
      sql`(${IDENTITY}) = (${sql.join([timeMs, hashHigh, hashLow, sessionHash])})`,
  )
  const times = sql.join(identities.map(({ timeMs }) => timeMs))
  return sql`user_id = ${userId} and time_ms in (${times}) and (${sql.join(tuples, sql` or `)})`
}

function toIdentity(row: RelayQueueTable): Identity {
  return {
    timeMs: row.time_ms,
    hashHigh: row.hash_high,
    hashLow: row.hash_low,
    sessionHash: row.session_hash,
  }
}
