import { hash } from 'node:crypto'
import type { SelectQueryBuilder } from 'kysely'
import type { ErasedStretch } from '../../feature'
import { countRows } from '../../platform/db/count-rows'
import { inChunks } from '../../platform/db/database'
import type { Db, Tables } from '../../platform/db/schema'
import { ALL_TIME } from '../../time/timeline/heartbeat-pages'

export function digestOf(commitHash: string): string {
  return hash('sha256', `commit ${commitHash}`, 'hex').slice(0, 16)
}

/** Those of the hashes whose commits were erased. */
export async function findErased(db: Db, userId: number, hashes: string[]): Promise<Set<string>> {
  const rows = await db
    .selectFrom('erased_commits')
    .select('digest')
    .where('user_id', '=', userId)
    .where('digest', 'in', hashes.map(digestOf))
    .execute()
  const digests = new Set(rows.map(({ digest }) => digest))
  return new Set(hashes.filter(each => digests.has(digestOf(each))))
}

export function markErased(tx: Db, userId: number, hashes: string[]): Promise<void> {
  return storeDigests(tx, userId, hashes.map(digestOf))
}

export async function storeDigests(tx: Db, userId: number, digests: string[]): Promise<void> {
  for (const chunk of inChunks(digests)) {
    await tx
      .insertInto('erased_commits')
      .values(chunk.map(digest => ({ user_id: userId, digest })))
      .onConflict(conflict => conflict.columns(['user_id', 'digest']).doNothing())
      .execute()
  }
}

/** Erases commits with those that they replaced. Returns how many of them were listed. */
export async function eraseCommits(tx: Db, userId: number, hashes: string[]): Promise<number> {
  let listed = 0
  for (const chunk of inChunks(hashes)) {
    for (const column of ['hash', 'replaced_by'] as const) {
      const gone = await tx
        .deleteFrom('commits')
        .where('user_id', '=', userId)
        .where(column, 'in', chunk)
        .returning(['hash', 'replaced_by'])
        .execute()
      await markErased(
        tx,
        userId,
        gone.map(row => row.hash),
      )
      listed += gone.filter(row => row.replaced_by === null).length
    }
  }
  return listed
}

export async function eraseCommitsIn(tx: Db, userId: number, stretch: ErasedStretch): Promise<void> {
  const rows = await commitsIn(tx, userId, stretch).select('hash').execute()
  await eraseCommits(
    tx,
    userId,
    rows.map(row => row.hash),
  )
}

export function eraseProjectCommits(tx: Db, userId: number, keys: Set<string>): Promise<void> {
  return eraseCommitsIn(tx, userId, { ...ALL_TIME, keys: [...keys] })
}

export function countCommitsIn(db: Db, userId: number, stretch: ErasedStretch): Promise<number> {
  return countRows(commitsIn(db, userId, stretch).where('replaced_by', 'is', null))
}

/** A commit at a stretch's very end describes its work, so it is part of it. */
function commitsIn(
  db: Db,
  userId: number,
  { startMs, endMs, keys }: ErasedStretch,
): SelectQueryBuilder<Tables, 'commits', object> {
  const inTime = db
    .selectFrom('commits')
    .where('user_id', '=', userId)
    .where(where => where.between('time_ms', startMs, endMs))
  return keys ? inTime.where('project_key', 'in', keys) : inTime
}
