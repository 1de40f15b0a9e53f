import { deleteNotifications } from '../../core/notify/inbox'
import { inChunks } from '../../platform/db/database'
import type { Db } from '../../platform/db/schema'
import type { Services } from '../../services'
import { forgettingAliases } from '../../time/timeline/aliases'
import { ALL_TIME, spanPages } from '../../time/timeline/heartbeat-pages'
import { deleteUnusedProjects } from '../../time/timeline/projects'
import { lockTimeline, readTimeline, type Timeline } from '../../time/timeline/timeline'

/** Heartbeats per page of the scan. Pages are large, because the scan measures nothing. */
const SCAN_SIZE = 20_000
/** How many times the scan runs optimistically, restarting after an upload, before it takes the lock. */
const UNLOCKED_SEARCHES = 3

/**
 * Deletes every context, project, client and alias that no heartbeat and no total refers to any more.
 * `alsoCommit` runs in the same transaction.
 */
export async function deleteUnusedNames(
  { db, features }: Services,
  userId: number,
  alsoCommit: (tx: Db) => Promise<void>,
): Promise<void> {
  for (let round = 0, isDone = false; !isDone; round++) {
    const { revision } = await readTimeline(db, userId)
    const usedIds = round < UNLOCKED_SEARCHES ? await contextsOfHeartbeats(db, userId) : null
    isDone = await lockTimeline(db, userId, async ({ tx, timeline }) => {
      if (usedIds && timeline.revision !== revision) return false
      await forgettingAliases({ tx, timeline }, async () => {
        const branches = await deleteUnusedContexts(
          tx,
          timeline,
          usedIds ?? (await contextsOfHeartbeats(tx, userId)),
        )
        for (const feature of features) await feature.onBranchesErased?.(tx, userId, branches)
        await deleteUnusedProjects(tx, userId)
        await deleteUnusedClients(tx, userId)
      })
      timeline.revision++
      await alsoCommit(tx)
      return true
    })
  }
}

async function contextsOfHeartbeats(db: Db, userId: number): Promise<Set<number | null>> {
  const used = new Set<number | null>()
  for await (const { startMs, endMs } of spanPages(db, userId, ALL_TIME, SCAN_SIZE)) {
    const rows = await db
      .selectFrom('heartbeats')
      .select(['context_id', 'sent_context_id'])
      .distinct()
      .where('user_id', '=', userId)
      .where(where => where.between('time_ms', startMs, endMs))
      .execute()
    for (const row of rows) used.add(row.context_id).add(row.sent_context_id)
  }
  return used
}

/**
 * Checks all of the user's contexts, because one sent with a placeholder can name an erased file but no
 * project. Returns the branches of those that it deleted.
 */
async function deleteUnusedContexts(
  tx: Db,
  { userId, active, rebuild }: Timeline,
  usedIds: Set<number | null>,
): Promise<Set<string>> {
  const inTotals = tx
    .selectFrom('day_totals')
    .select('context_id')
    .where('user_id', '=', userId)
    .where('generation', 'in', [active.number, (rebuild ?? active).number])
  const contexts = await tx
    .selectFrom('contexts')
    .select(['id', 'branch'])
    .where('user_id', '=', userId)
    .where(where => where('correction_id', 'is', null).or('id', 'not in', inTotals))
    .execute()
  const unused = contexts.filter(({ id }) => !usedIds.has(id))
  for (const ids of inChunks(unused.map(({ id }) => id))) {
    await tx.deleteFrom('contexts').where('user_id', '=', userId).where('id', 'in', ids).execute()
  }
  return new Set(unused.flatMap(({ branch }) => branch ?? []))
}

/** Also deletes the notifications that name a machine with no client left. */
async function deleteUnusedClients(tx: Db, userId: number): Promise<void> {
  const gone = await tx
    .deleteFrom('clients')
    .where('user_id', '=', userId)
    .where('id', 'not in', tx.selectFrom('contexts').select('client_id').where('user_id', '=', userId))
    .returning('machine')
    .execute()
  if (gone.length === 0) return
  const machines = new Set<unknown>(gone.map(row => row.machine))
  const left = await tx.selectFrom('clients').select('machine').where('user_id', '=', userId).execute()
  for (const { machine } of left) machines.delete(machine)
  await deleteNotifications(tx, userId, facts => machines.has(facts.machine))
}
