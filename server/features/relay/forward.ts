import { setTimeout } from 'node:timers/promises'
import { type SelectQueryBuilder, sql, type UpdateQueryBuilder, type UpdateResult } from 'kysely'
import { HOUR_MS, SECOND_MS } from '../../../src/shared/time'
import { notify } from '../../core/notify/notify'
import { isLeased, startLease } from '../../platform/cluster/lease'
import { write } from '../../platform/db/database'
import type { Db, Tables } from '../../platform/db/schema'
import type { Services } from '../../services'
import { isStripped } from '../../time/rule/heartbeat'
import { ERASE_TIME } from '../erasure/erase-time'
import { unsealKey } from './key'
import { RELAY_FAILING } from './notices'
import { dequeue, postpone, readDue, type Waiting } from './queue'
import { NOT_FAILING } from './relays'
import { BATCH_SIZE, type Failure, type NamedHeartbeat, upload, type Verdict } from './request'
import type { RelayRow } from './tables'

/** Turns start this far apart, so that many relays do not crowd uploads out of the database. */
const TURN_GAP_MS = 5
/** A run starts no request after this long, so that a long queue or a slow host holds up no shutdown. */
const RUN_MS = 4 * SECOND_MS
/** A relay's share of one run, which keeps a backlog under WakaTime's ten requests a second. */
const REQUESTS_PER_RUN = 10

const FIRST_WAIT_MS = 15 * SECOND_MS
const LONGEST_WAIT_MS = HOUR_MS
/** A heartbeat that the other server has put off this often counts as rejected. That takes about a day. */
const TRIES_MAX = 32
/** The owner is told of an outage that has lasted this long, and of any other problem at once. */
const OUTAGE_NOTICE_MS = 6 * HOUR_MS
const OUTAGES: Failure['problem'][] = ['unreachable', 'rate_limited', 'server_error']

type Sendable = Waiting & { heartbeat: NamedHeartbeat }

/** Gives a turn to each relay that has something due. No turn waits for another, so a host that hangs delays nobody else. */
export async function forwardDue(services: Services): Promise<void> {
  const { db, clock, config, log } = services
  if (!config.allowsRelays) return
  const due = await selectReady(db, clock.now()).orderBy('relays.due_ms').execute()
  const deadline = performance.now() + RUN_MS
  const turns: Promise<void>[] = []
  for (const relay of due) {
    if (performance.now() > deadline) break
    if (isLeased(relay, clock.now())) continue
    const turn = takeTurn(services, relay, deadline).catch((err: unknown) =>
      log.error({ err, userId: relay.user_id }, 'Could not relay heartbeats'),
    )
    turns.push(turn)
    await Promise.race([turn, setTimeout(TURN_GAP_MS)])
  }
  await Promise.all(turns)
}

/** An erasure holds a relay back, because it reaches its heartbeats only page by page. */
function selectReady(db: Db, nowMs: number): SelectQueryBuilder<Tables, 'relays', RelayRow> {
  return db
    .selectFrom('relays')
    .selectAll()
    .where('relays.due_ms', '<=', nowMs)
    .where(
      sql<boolean>`
        exists (select 1 from relay_queue q where q.user_id = relays.user_id and q.due_ms <= ${nowMs})
        and exists (select 1 from users where id = relays.user_id and suspended_ms is null)
        and not exists (select 1 from tasks where tasks.user_id = relays.user_id and kind = ${ERASE_TIME.name})`,
    )
}

/** Sends under the relay's lease, so that of several servers only one sends each heartbeat. */
async function takeTurn(services: Services, seen: RelayRow, deadline: number): Promise<void> {
  const { db, clock } = services
  const own = db.updateTable('relays').where('user_id', '=', seen.user_id)
  const lease = startLease(clock, (claim, lease_until_ms) =>
    own.set({ lease_until_ms }).where('claim', '=', claim).execute(),
  )
  const { claim } = lease.columns
  try {
    await own.set(lease.columns).where('claim', 'is not distinct from', seen.claim).execute()
    for (let requests = 0; requests < REQUESTS_PER_RUN; requests++) {
      // Read for each request, so that a change, a removal or a suspension applies at once.
      const relay = await selectReady(db, clock.now())
        .where(where => where.and({ user_id: seen.user_id, claim }))
        .executeTakeFirst()
      if (!relay || !(await sendBatch(services, relay)) || performance.now() > deadline) break
    }
  } finally {
    lease.end()
    await own.set({ claim: null }).where('claim', '=', claim).execute()
  }
}

/** Returns false if the relay should rest. */
async function sendBatch(services: Services, relay: RelayRow): Promise<boolean> {
  const key = await unsealKey(services, relay)
  const waiting = await readDue(services, relay.user_id, BATCH_SIZE)
  await dequeue(
    services.db,
    relay.user_id,
    waiting.filter(entry => !isSendable(entry)),
  )
  const batch = pickBatch(waiting.filter(isSendable))
  if (batch.length === 0) return true

  const heartbeats = batch.map(({ heartbeat }) => heartbeat)
  const outcome = await upload({ address: relay.address, key }, heartbeats, services.config)
  if (Array.isArray(outcome)) await settle(services, relay, batch, outcome)
  else await backOff(services, relay, outcome)
  return Array.isArray(outcome)
}

/** False for what an erasure or the retention period has taken while it waited. */
function isSendable(entry: Waiting): entry is Sendable {
  return Boolean(entry.heartbeat?.sent) && !(entry.heartbeat && isStripped(entry.heartbeat))
}

/** A request's headers name one sender. A heartbeat that was tried before goes alone, so it can fail no other. */
function pickBatch([first, ...rest]: Sendable[]): Sendable[] {
  if (!first) return []
  const { machine, userAgent } = first.heartbeat.sent
  const fits = ({ tries, heartbeat: { sent } }: Sendable): boolean =>
    tries === 0 && sent.machine === machine && sent.userAgent === userAgent
  return first.tries > 0 ? [first] : [first, ...rest.filter(fits)]
}

async function settle(
  { db, clock }: Services,
  relay: RelayRow,
  batch: Waiting[],
  verdicts: Verdict[],
): Promise<void> {
  const nowMs = clock.now()
  const judged = (wanted: Verdict): Waiting[] =>
    batch.filter(({ tries }, index) => {
      const isSpent = verdicts[index] === 'later' && tries + 1 >= TRIES_MAX
      return (isSpent ? 'rejected' : verdicts[index]) === wanted
    })
  const [forwarded, rejected] = [judged('forwarded'), judged('rejected')]
  await write(db, async tx => {
    const { numUpdatedRows } = await updateUnchanged(tx, relay)
      .set(row => ({
        ...NOT_FAILING,
        // The relay that has waited longest goes first in the next run.
        due_ms: nowMs,
        forwarded: row('forwarded', '+', forwarded.length),
        rejected: row('rejected', '+', rejected.length),
        last_forwarded_ms: forwarded.length > 0 ? nowMs : relay.last_forwarded_ms,
      }))
      .executeTakeFirst()
    if (numUpdatedRows === 0n) return
    await dequeue(tx, relay.user_id, [...forwarded, ...rejected])
    for (const entry of judged('split')) await postpone(tx, relay.user_id, entry, nowMs)
    for (const entry of judged('later')) await postpone(tx, relay.user_id, entry, nowMs + waitMs(entry.tries))
  })
}

async function backOff(services: Services, relay: RelayRow, failure: Failure): Promise<void> {
  const { problem, status = null, retryAfterMs = 0 } = failure
  const nowMs = services.clock.now()
  const sinceMs = relay.failing_since_ms ?? nowMs
  const { numUpdatedRows } = await updateUnchanged(services.db, relay)
    .set({
      problem,
      problem_status: status,
      failing_since_ms: sinceMs,
      failures: relay.failures + 1,
      due_ms: nowMs + Math.max(waitMs(relay.failures), Math.min(Math.ceil(retryAfterMs), LONGEST_WAIT_MS)),
    })
    .executeTakeFirst()
  const isWorthTelling = !OUTAGES.includes(problem) || nowMs - sinceMs >= OUTAGE_NOTICE_MS
  if (numUpdatedRows > 0n && isWorthTelling)
    await notify(services, relay.user_id, `relay:${sinceMs}`, RELAY_FAILING, {
      isKeyRefused: problem === 'key_refused',
    })
}

/** An answer says nothing about an address or key that was saved during the request, so it is then ignored. */
function updateUnchanged(
  db: Db,
  { user_id, sealed_key }: RelayRow,
): UpdateQueryBuilder<Tables, 'relays', 'relays', UpdateResult> {
  return db.updateTable('relays').where(where => where.and({ user_id, sealed_key }))
}

function waitMs(earlierFailures: number): number {
  return Math.min(FIRST_WAIT_MS * 2 ** earlierFailures, LONGEST_WAIT_MS)
}
