import type { Relay, RelayRequest } from '../../../src/shared/api/relay'
import { toInstant, toInstantOrNull } from '../../../src/shared/time'
import { type Actor, recordAudit } from '../../core/audit/record'
import { scrubDeleted, write } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import { assertVersion } from '../../platform/http/versions'
import type { Services } from '../../services'
import { lockTimeline } from '../../time/timeline/timeline'
import { sealKey } from './key'
import { countQueued } from './queue'
import type { RelayRow } from './tables'

export const NOT_FAILING = {
  problem: null,
  problem_status: null,
  failing_since_ms: null,
  failures: 0,
  due_ms: 0,
}
const NO_HISTORY = { forwarded: 0, rejected: 0, dropped: 0, last_forwarded_ms: null }

export async function readRelay(services: Services, userId: number): Promise<Relay | null> {
  const row = await findRow(services.db, userId)
  return row ? describe(services, services.db, row) : null
}

/** `address` must have been checked. What waits stays, so that a mistyped address or key loses nothing. */
export async function saveRelay(
  services: Services,
  userId: number,
  { address, key, version }: RelayRequest,
  by: Actor,
): Promise<Relay> {
  const sealed_key = await sealKey(services, { user_id: userId, address }, key)
  return lockTimeline(services.db, userId, async ({ tx, timeline }) => {
    const old = await findRow(tx, userId)
    if (old) await assertVersion(version, old.version, () => describe(services, tx, old))
    const values = {
      address,
      sealed_key,
      version: (old?.version ?? 0) + 1,
      ...NOT_FAILING,
      ...(old?.address !== address && NO_HISTORY),
    }
    const saved = await tx
      .insertInto('relays')
      .values({ user_id: userId, ...values })
      .onConflict(conflict => conflict.column('user_id').doUpdateSet(values))
      .returningAll()
      .executeTakeFirstOrThrow()
    timeline.hasRelay = true
    await makeDue(tx, userId)
    await recordAudit(tx, services.clock, { action: 'relay_set', by })
    return describe(services, tx, saved)
  })
}

export function retryNow({ db }: Services, userId: number): Promise<void> {
  return write(db, tx => makeDue(tx, userId))
}

/** Returns false if the user had none. */
export async function removeRelay({ db, clock }: Services, userId: number, by: Actor): Promise<boolean> {
  const hadRelay = await lockTimeline(db, userId, async ({ tx, timeline }) => {
    if (!timeline.hasRelay) return false
    timeline.hasRelay = false
    for (const table of ['relays', 'relay_queue'] as const)
      await tx.deleteFrom(table).where('user_id', '=', userId).execute()
    await recordAudit(tx, clock, { action: 'relay_removed', by })
    return true
  })
  if (hadRelay) await scrubDeleted(db)
  return hadRelay
}

async function makeDue(tx: Db, userId: number): Promise<void> {
  for (const table of ['relays', 'relay_queue'] as const)
    await tx
      .updateTable(table)
      .set({ due_ms: 0 })
      .where('user_id', '=', userId)
      .where('due_ms', '>', 0)
      .execute()
}

function findRow(db: Db, userId: number): Promise<RelayRow | undefined> {
  return db.selectFrom('relays').selectAll().where('user_id', '=', userId).executeTakeFirst()
}

async function describe({ config, clock }: Services, db: Db, row: RelayRow): Promise<Relay> {
  const queued = await countQueued(db, row.user_id)
  const busy = row.problem ? 'retrying' : 'sending'
  const state = !config.allowsRelays ? 'off' : queued > 0 ? busy : 'idle'
  return {
    address: row.address,
    state,
    problem: row.problem,
    problemStatus: row.problem_status,
    failingSince: toInstantOrNull(row.failing_since_ms),
    nextTryAt: state === 'retrying' ? toInstant(Math.max(row.due_ms, clock.now())) : null,
    queued,
    forwarded: row.forwarded,
    rejected: row.rejected,
    dropped: row.dropped,
    lastForwardedAt: toInstantOrNull(row.last_forwarded_ms),
    version: row.version,
  }
}
