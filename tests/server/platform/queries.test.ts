import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { sql } from 'kysely'
import { expect, inject, test } from 'vitest'
import { readLastSession } from '../../../server/core/live/live-session'
import { write } from '../../../server/platform/db/database'
import { upsert } from '../../../server/platform/db/upsert'
import { loadStretch } from '../../../server/time/timeline/stretch'
import { withTimeline } from '../../../server/time/timeline/timeline'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { succeeds } from '../../support/command'
import { NOW, startStint, startWithUser } from '../../support/stint'
import { emptyStorage, upTo } from '../../support/storage'

const HISTORY = Array.from({ length: 1000 }, (_, index) => ({
  entity: `/code/app/file-${index}.ts`,
  type: 'file',
  project: 'app',
  time: Date.parse(NOW) / 1000 - index * 30,
}))

test.runIf(inject('postgresUrl'))('a user who is newer than the statistics is not read whole', async () => {
  const { stint, user } = await startWithUser()
  await user.send(HISTORY)
  await sql`analyze`.execute(stint.db)
  const newcomer = await stint.signUp()
  await newcomer.send(HISTORY)

  const rowsRead = await withTimeline(stint.services, newcomer.id, async open => {
    const soFar = async () =>
      (
        await sql`select sum(seq_tup_read + idx_tup_fetch) as count from pg_stat_xact_user_tables
          where relname in ('heartbeats', 'contexts')`.execute(open.tx)
      ).rows[0].count
    const before = await soFar()
    const nowMs = Date.parse(NOW)
    expect(await loadStretch(open, { startMs: nowMs, endMs: nowMs })).toHaveLength(2)
    expect((await readLastSession(open.tx, open.timeline)).fileName).toBe('file-0.ts')
    return (await soFar()) - before
  })

  expect(rowsRead).toBeGreaterThan(0)
  expect(rowsRead).toBeLessThan(50)
})

test.runIf(inject('postgresUrl'))("the manual's partitioning keeps everything working", async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  await Promise.all([user, other].map(each => each.send(HISTORY.slice(500))))
  const [, script] = /```sql\n(.*?)```/s.exec(readFileSync('docs/operations.md', 'utf8'))
  await sql.raw(script.replaceAll(/ tablespace \w+/g, '')).execute(stint.db)

  await user.send(HISTORY)
  expect((await user.stats()).summary.totalDuration).toBe(999 * 30_000)
  expect(await verifyTimeline(stint.services, user.id)).toEqual([])
  expect((await other.delete('/user/account')).status).toBe(200)
  expect([await user.storedCount(), await other.storedCount()]).toEqual([1000, 0])

  const [file, copy] = [join(stint.storage.STINT_DATA_DIR, 'backup.db'), await emptyStorage()]
  expect(await succeeds(stint.storage, ['backup', file])).toContain('1 account and 1,000 heartbeats')
  expect(await succeeds(copy, ['restore', file])).toContain('1 account and 1,000 heartbeats')
})

test('an upsert is seen by the rest of its transaction, and fails or is undone with it', async () => {
  const { db } = await startStint()
  const save = (tx, value) => upsert(tx, 'server_settings', ['name'], [{ name: 'probe', value }])
  const read = async tx =>
    (await tx.selectFrom('server_settings').select('value').where('name', '=', 'probe').executeTakeFirst())
      .value

  await write(db, async tx => {
    await save(tx, 'first')
    await save(tx, 'second')
    expect(await read(tx)).toBe('second')
    await save(tx, 'third $1')
  })
  await expect(write(db, tx => save(tx, null))).rejects.toThrow(/null/i)
  await expect(
    write(db, tx => save(tx, 'undone').then(() => Promise.reject(new Error('no')))),
  ).rejects.toThrow('no')
  await write(db, () => Promise.resolve())
  expect(await read(db)).toBe('third $1')
})

test('a loop of awaited queries lets other work run', async () => {
  const { db } = await startStint()
  let hasOtherRun = false
  setImmediate(() => (hasOtherRun = true))
  for (let count = 0; count < 100_000 && !hasOtherRun; count++) await sql`select 1`.execute(db)
  expect(hasOtherRun).toBe(true)
})

test('a long result reads the same each time, also after its table has changed', async () => {
  const { db } = await startStint()
  await sql`create table probe as select n, 'row ' || n as label from ${upTo(30)}`.execute(db)
  const read = async () => (await sql`select * from probe order by n`.execute(db)).rows
  const expected = Array.from({ length: 30 }, (_, index) => ({ n: index + 1, label: `row ${index + 1}` }))
  expect([await read(), await read()]).toEqual([expected, expected])

  await sql`alter table probe rename column label to name`.execute(db)
  expect(await read()).toEqual(expected.map(({ n, label }) => ({ n, name: label })))
})
