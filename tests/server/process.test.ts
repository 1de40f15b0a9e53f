import { sql } from 'kysely'
import { expect, onTestFinished, test } from 'vitest'
import { readConfig } from '../../server/config'
import { openDatabase } from '../../server/db/database'
import { beats } from '../support/heartbeats'
import { comparable, naiveTotals } from '../support/naive-totals'
import { spawnStint } from '../support/process'
import { emptyStorage } from '../support/storage'
import { until } from '../support/until'

async function start(env, args) {
  const server = await spawnStint(env, args)
  onTestFinished(() => server.stop('SIGKILL'))
  return server
}

function open(storage) {
  const db = openDatabase(readConfig(storage), console)
  onTestFinished(() => db.destroy())
  return db
}

test('nothing acknowledged is lost when the process is killed, and the totals match what was stored', async () => {
  const storage = await emptyStorage()
  // The server's own zone must not matter.
  const server = await start({ ...storage, TZ: 'Pacific/Kiritimati' })
  const { token, apiKey } = await server.signUp('killed')
  const all = beats('2025-01-01T00:00Z', 20_000, 30)
  const acknowledged = []
  let next = 0
  async function uploadUntilRefused() {
    while (next < all.length) {
      const batch = all.slice(next, (next += 25))
      await server.send(apiKey, batch)
      acknowledged.push(...batch)
    }
  }
  const uploads = Promise.allSettled([1, 2, 3, 4].map(uploadUntilRefused))
  await until('uploads are under way', () => acknowledged.length >= 500)
  await server.stop('SIGKILL')
  expect((await uploads).map(upload => upload.status)).toContain('rejected')

  const restarted = await start(storage)
  const rows = await open(storage).selectFrom('heartbeats').select('time_ms').execute()
  const storedTimes = new Set(rows.map(row => row.time_ms / 1000))
  expect(acknowledged.filter(item => !storedTimes.has(item.time))).toEqual([])

  const { data } = await restarted.call('GET', '/coding-stats/stats?period=all', token)
  const stored = all.filter(item => storedTimes.has(item.time))
  expect(comparable(data)).toEqual(naiveTotals(stored, { timezone: 'UTC', idleTimeoutMinutes: 15 }))
  expect(await restarted.stop()).toBe(0)
})

test('a process killed during a migration leaves no trace of it, and the server starts with the same totals', async () => {
  const storage = await emptyStorage()
  const server = await start(storage)
  const { token, apiKey } = await server.signUp('upgraded')
  await server.send(apiKey, beats('2025-01-01T00:00Z', 3, 60))
  await server.stop()

  const upgrade = await start(storage, ['--import', 'tsx', 'tests/support/stalled-migration.ts'])
  await upgrade.stop('SIGKILL')

  const restarted = await start(storage)
  expect((await restarted.call('GET', '/dashboard', token)).data.ide_stats.totalTime).toBe(120_000)
})

test('refuses a database from a newer version', async () => {
  const storage = await emptyStorage()
  await (await start(storage)).stop()
  await sql`insert into kysely_migration values ('9999-future', '2099-01-01T00:00:00.000Z')`.execute(
    open(storage),
  )
  await expect(start(storage)).rejects.toThrow(/status 1.*belongs to a newer Stint.*9999-future/)
})

test('a bad setting stops the start with its name', async () => {
  await expect(start({ ...(await emptyStorage()), STINT_SIGNUP: 'closed' })).rejects.toThrow(
    /status 1.*STINT_SIGNUP must be one of open, invite/,
  )
})
