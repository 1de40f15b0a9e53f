import { execFile } from 'node:child_process'
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import Sqlite from 'better-sqlite3'
import { sql } from 'kysely'
import { describe, expect, inject, test } from 'vitest'
import { describeRebuildProgress } from '../../../server/edges/cli/totals-commands'
import { listTables } from '../../../server/edges/cli/transfer/catalog'
import { readConfig } from '../../../server/platform/config'
import { openDatabase } from '../../../server/platform/db/database'
import { migrate, MIGRATIONS } from '../../../server/platform/db/migrate'
import { rebuildTimeline } from '../../../server/time/timeline/rebuild'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { command, succeeds } from '../../support/command'
import { beats } from '../../support/heartbeats'
import { billingWith } from '../../support/invoices'
import { PASSWORD, startStint, startWithUser } from '../../support/stint'
import { emptyStorage } from '../../support/storage'

const isOnPostgres = Boolean(inject('postgresUrl'))
const emptySqlite = async () => ({ ...(await emptyStorage()), DATABASE_URL: '' })
const newFile = async () => join((await emptyStorage()).STINT_DATA_DIR, 'backup.db')

const { bill } = billingWith({
  customer: { name: 'Acme' },
  projects: [],
  start: '2026-03-01',
  end: '2026-03-01',
  hourlyRate: 1,
  currency: 'USD',
  extraItems: [{ description: 'Fee', quantity: 1, unitPrice: 100 }],
})

async function fails(...call) {
  const { status, err } = await command(...call)
  expect(status).toBe(1)
  return err
}

async function withDb(storage, work) {
  const db = openDatabase(readConfig(storage), console)
  return work(db).finally(() => db.destroy())
}

function editFile(path, statements) {
  new Sqlite(path).exec(`pragma foreign_keys = off; ${statements}`).close()
}

/** More heartbeats than a page of the copy, and a deleted account whose id must not come back. */
async function startFilled(storage) {
  const { stint, user } = await startWithUser({ username: 'ada' }, { storage })
  await user.send(beats('2026-03-10T08:00Z', 700, 40, 'größe 🚀'))
  await (await stint.signUp()).delete('/user/account')
  return { stint, user, stats: await user.stats() }
}

/** Table → its rows, in an order that does not depend on the database. Empty tables are left out. */
async function rowsByTable(stint) {
  const tables = Object.entries(JSON.parse(await stint.dump())).filter(([, rows]) => rows.length > 0)
  return Object.fromEntries(tables.map(([name, rows]) => [name, rows.map(row => JSON.stringify(row)).sort()]))
}

async function expectSameServer(storage, original, rows) {
  const stint = await startStint({ storage })
  expect(await rowsByTable(stint)).toEqual(rows)
  const user = await stint.asUser(original.user.token)
  expect(await user.stats()).toEqual(original.stats)
  expect((await stint.signUp({ username: 'heir' })).id).toBe(3)
  await user.put('/admin/users/heir/role', { role: 'admin' })
  await user.delete('/user/account')
  expect(await stint.db.selectFrom('api_keys').select('id').where('user_id', '=', user.id).execute()).toEqual(
    [],
  )
}

test('every command has help, and a mistake is named', async () => {
  const listed = help =>
    [...help.split('Commands:')[1].matchAll(/^ {2}(?!help)([a-z-]+)/gm)].map(match => match[1])
  const names = listed(await succeeds({}, ['--help']))
  const userNames = listed(await succeeds({}, ['user', '--help'])).map(name => `user ${name}`)
  expect(names).toHaveLength(8)
  const manual = readFileSync('docs/command.md', 'utf8')
  for (const name of [...names, ...userNames]) {
    expect(await succeeds({}, [...name.split(' '), '--help'])).toContain(`Usage: stint ${name} `)
    expect(manual).toContain(`stint ${name}`)
  }
  expect(await fails({}, ['bakup'])).toContain('Did you mean backup?')
  expect(await fails({ DATABASE_URL: 'mysql://x' }, ['verify'])).toContain('DATABASE_URL must look like')

  const wrongFolder = await emptySqlite()
  for (const args of [['verify'], ['user', 'list'], ['backup', await newFile()]]) {
    expect(await fails(wrongFolder, args)).toContain(`There is no database in ${wrongFolder.STINT_DATA_DIR}`)
  }
  expect(readdirSync(wrongFolder.STINT_DATA_DIR)).toEqual([])
})

describe('backup and restore', () => {
  test('a backup restores every row to either database', async () => {
    const original = await startFilled()
    const rows = await rowsByTable(original.stint)
    const file = await newFile()
    expect(await succeeds(original.stint.storage, ['backup', file])).toContain('1 account and 700 heartbeats')
    if (process.platform !== 'win32') expect(statSync(file).mode & 0o777).toBe(0o600)
    expect(await fails(original.stint.storage, ['backup', file])).toContain('already exists')
    expect(await fails(original.stint.storage, ['backup', `${file}.d/x`])).toContain('does not exist')

    for (const target of [await emptySqlite(), ...(isOnPostgres ? [await emptyStorage()] : [])]) {
      expect(await succeeds(target, ['restore', file])).not.toContain('kept')
      await expectSameServer(target, original, rows)
    }
    expect(readdirSync(join(file, '..'))).toEqual(['backup.db'])
  })

  test('a backup that another process takes during uploads is of one moment', async () => {
    const { stint, user } = await startFilled()
    const file = await newFile()
    let isDone = false
    const backup = promisify(execFile)(process.execPath, ['dist/server.js', 'backup', file], {
      env: stint.storage,
    }).finally(() => (isDone = true))
    for (let batch = 0; !isDone; batch++) {
      await user.send(beats(new Date(Date.UTC(2025, 0, 1) + batch * 120_000).toISOString(), 2, 60))
      await new Promise(setImmediate)
    }
    await backup

    const target = await emptySqlite()
    const restored = Number(
      /([\d,]+) heartbeats/.exec(await succeeds(target, ['restore', file]))[1].replace(',', ''),
    )
    expect(restored).toBeGreaterThan(700)
    expect(restored).toBeLessThan(await user.storedCount())
    await succeeds(target, ['verify'])
  })

  test('a restore waits for the server to stop, and keeps what it replaces, even of a newer version', async () => {
    const { stint } = await startWithUser({ username: 'early' })
    const { storage } = stint
    const file = await newFile()
    await succeeds(storage, ['backup', file])
    await stint.signUp({ username: 'late' })
    expect(await fails(storage, ['restore', file])).toMatch(/in use\. Stop/)
    await sql`insert into kysely_migration values ('9999-future', '2099-01-01T00:00:00.000Z')`.execute(
      stint.db,
    )
    await stint.app.close()

    const [, kept] = /kept in (?:the schema )?(.+)\.\n/.exec(await succeeds(storage, ['restore', file]))
    expect(await succeeds(storage, ['user', 'list'])).toMatch(/early(?![^]*late)/)
    const keptUsers = isOnPostgres
      ? await withDb(storage, db => db.withSchema(kept).selectFrom('users').select('username').execute())
      : new Sqlite(kept).prepare('select username from users').all()
    expect(keptUsers.map(row => row.username).sort()).toEqual(['early', 'late'])
  })

  test('invoice numbers that were issued after the backup are not given out again', async () => {
    const { stint, user } = await startWithUser({ username: 'ada' })
    const { storage } = stint
    const [file, strangers] = [await newFile(), await newFile()]
    await bill(user)
    await succeeds(storage, ['backup', file])
    await bill(user)
    await user.put('/invoice-details', { name: 'Ada', numberPrefix: 'B-' })
    await bill(user)
    await bill(await stint.signUp({ username: 'late' }))
    await stint.app.close()

    const { out, err } = await command(storage, ['restore', file])
    expect(out).toMatch(/of ada continue after B-0001[^]*of ada continue after INV-0002/)
    expect(err).toMatch(/late has issued invoice numbers up to INV-0001.*the backup lacks this account/)
    // The second restore replaces data that has the counters, but no longer their invoices.
    await succeeds(storage, ['restore', file])
    const restored = await startStint({ storage })
    const again = await restored.asUser(user.token)
    expect((await bill(again)).number).toBe('INV-0003')
    await again.put('/invoice-details', { name: 'Ada', numberPrefix: 'B-' })
    expect((await bill(again)).number).toBe('B-0002')
    await restored.app.close()

    // Another server's first account has the same id.
    const other = await startWithUser({}, { now: '2026-03-13T00:00:00Z' })
    await succeeds(other.stint.storage, ['backup', strangers])
    expect((await command(storage, ['restore', strangers])).out).not.toContain('continue after')
  })

  test('a restore names the suspended accounts that it lets back in', async () => {
    const { stint, user } = await startWithUser()
    const file = await newFile()
    for (const username of ['gone', 'leaver']) await stint.signUp({ username })
    await user.post('/admin/users/gone/suspend')
    await succeeds(stint.storage, ['backup', file])
    await stint.signUp({ username: 'late' })
    for (const username of ['leaver', 'late']) await user.post(`/admin/users/${username}/suspend`)
    await stint.app.close()

    const { err } = await command(stint.storage, ['restore', file])
    expect(err.match(/stint user suspend \w+/g)).toEqual(['stint user suspend leaver'])
  })

  test('a restore says so when it cannot read the invoice numbers', async () => {
    const { stint } = await startWithUser()
    const file = await newFile()
    await succeeds(stint.storage, ['backup', file])
    await stint.app.close()
    expect(await command(stint.storage, ['restore', file])).toMatchObject({ status: 0, err: '' })
    await withDb(stint.storage, db => sql`drop table invoice_numbers`.execute(db))
    for (const [storage, reason] of [
      [stint.storage, 'the replaced data could not be read'],
      [await emptyStorage(), 'there was no data here'],
    ]) {
      expect(await command(storage, ['restore', file])).toMatchObject({
        status: 0,
        err: expect.stringContaining(`Invoice numbers were not carried over, because ${reason}`),
      })
    }
  })

  test('a bad file is refused, and nothing changes', async () => {
    const { stint } = await startFilled()
    const [good, bad] = [await newFile(), await newFile()]
    await succeeds(stint.storage, ['backup', good])
    await stint.app.close()
    const bytes = readFileSync(good)
    async function refusal(content, statements) {
      writeFileSync(bad, content)
      if (statements) editFile(bad, statements)
      return fails(stint.storage, ['restore', bad])
    }

    expect(await fails(stint.storage, ['restore', bad])).toContain('There is no file')
    expect(await refusal('')).toContain('holds no data of Stint')
    expect(await refusal('-- PostgreSQL database dump\n'.repeat(50))).toContain('is not a backup of Stint')
    expect(await refusal(bytes.subarray(0, bytes.length / 2))).toContain('is damaged')
    expect(await refusal(Buffer.from(bytes).fill(7, bytes.length - 40_000))).toContain('is damaged')
    expect(await refusal(bytes, 'delete from users')).toContain('refers to a missing row of users')
    expect(await refusal(bytes, `insert into kysely_migration values ('9999-future', '')`)).toContain(
      'newer version',
    )
    expect(await succeeds(stint.storage, ['user', 'list'])).toContain('ada')
    expect(readdirSync(stint.storage.STINT_DATA_DIR).filter(name => /replaced|partial/.test(name))).toEqual(
      [],
    )
  })

  test('an older database is backed up as it is, and migrated once restored', async () => {
    const [old, target, file] = [await emptyStorage(), await emptyStorage(), await newFile()]
    await withDb(old, db => migrate(db, Object.fromEntries(Object.entries(MIGRATIONS).slice(0, 2))))
    await succeeds(old, ['backup', file])
    expect(await withDb(old, listTables)).not.toContain('posts')
    await succeeds(target, ['restore', file])
    await succeeds(target, ['user', 'list'])
    expect(await withDb(target, listTables)).toContain('posts')
  })

  test.runIf(!isOnPostgres)('a damaged database can be replaced', async () => {
    const { stint } = await startWithUser({ username: 'ada' })
    const [file, target] = [await newFile(), await emptySqlite()]
    await succeeds(stint.storage, ['backup', file])
    writeFileSync(join(target.STINT_DATA_DIR, 'stint.db'), 'damaged'.repeat(999))
    expect(await command(target, ['restore', file])).toMatchObject({
      status: 0,
      out: expect.stringContaining('kept in'),
      err: expect.stringContaining('the replaced data could not be read'),
    })
    expect(await succeeds(target, ['user', 'list'])).toContain('ada')
  })
})

describe.runIf(isOnPostgres)('copy-db', () => {
  async function settings(source) {
    return { ...source.storage, DATABASE_URL: (await emptyStorage()).DATABASE_URL }
  }

  test('copies every row once, and warns while a server still uses SQLite', async () => {
    const original = await startFilled(await emptySqlite())
    const both = await settings(original.stint)
    expect(await command(both, ['copy-db'])).toMatchObject({
      status: 0,
      out: expect.stringContaining('1 account and 700 heartbeats'),
      err: expect.stringContaining('A server is using the SQLite database'),
    })
    expect(await fails(both, ['copy-db'])).toContain('is not empty')
    expect(await fails(original.stint.storage, ['copy-db'])).toContain('Set DATABASE_URL')
    await expectSameServer(both, original, await rowsByTable(original.stint))
  })

  test('a row that PostgreSQL refuses leaves it empty', async () => {
    const { stint } = await startFilled(await emptySqlite())
    const both = await settings(stint)
    await sql`update timelines set revision = 'many'`.execute(stint.db)
    expect(await fails(both, ['copy-db'])).toContain('Could not copy timelines')
    expect(await withDb(both, listTables)).toEqual([])
  })

  test("neither it nor a restore touches another program's tables", async () => {
    const { stint } = await startWithUser({}, { storage: await emptySqlite() })
    const [both, file] = [await settings(stint), await newFile()]
    await succeeds(stint.storage, ['backup', file])
    await withDb(both, db => sql`create table orders (id integer)`.execute(db))
    expect(await fails(both, ['copy-db'])).toContain('is not empty')
    expect(await fails(both, ['restore', file])).toContain("another program's tables")
    expect(await fails(both, ['backup', `${file}2`])).toContain('holds no data of Stint')
    expect(existsSync(`${file}2`)).toBe(false)
    expect(await withDb(both, listTables)).toEqual(['orders'])
  })
})

test('verify finds a wrong total, and rebuild mends it', async () => {
  const { stint, user, stats } = await startFilled()
  const { storage } = stint
  await stint.signUp({ username: 'sound' })
  expect(await succeeds(storage, ['verify'])).toContain('match the heartbeats in 2 accounts')

  await stint.db.deleteFrom('day_totals').execute()
  expect(await command(storage, ['verify'])).toEqual({
    status: 1,
    out: expect.stringMatching(/^ada: /),
    err: expect.stringContaining('in 1 of 2 accounts'),
  })
  await succeeds(storage, ['verify', '--user', 'sound'])
  expect(await fails(storage, ['rebuild', '--user', 'nobody'])).toContain('There is no user nobody')
  await succeeds(storage, ['rebuild', '--user', 'ADA@example.com'])
  await succeeds(storage, ['verify'])
  expect((await user.stats()).daily).toEqual(stats.daily)
})

test('the progress of a rebuild names the day that it has reached', async () => {
  const { stint, user } = await startWithUser()
  await user.send(beats('2026-03-01T00:00Z', 600, 120))
  await user.send(beats('2026-03-02T00:00Z', 600, 120))
  const seen = new Set()
  let isDone = false
  const work = rebuildTimeline(stint.services, user.id).finally(() => (isDone = true))
  while (!isDone)
    seen.add(
      await new Promise(resolve => setImmediate(resolve)).then(() =>
        describeRebuildProgress(stint.services, user.id),
      ),
    )
  await work
  expect([...seen].filter(Boolean)).toEqual([', up to 2026-03-02'])
})

test('verify tells how far it has come in a long history', async () => {
  const { stint, user } = await startWithUser()
  const history = beats('2026-03-01T00:00Z', 10_500, 10)
  for (let sent = 0; sent < history.length; sent += 1000) await user.send(history.slice(sent, sent + 1000))
  const days = []
  const onReach = untilMs => days.push(new Date(untilMs).toISOString().slice(0, 10))
  expect(await verifyTimeline(stint.services, user.id, onReach)).toEqual([])
  expect(days).toEqual(['2026-03-02'])
})

test('import adds a file to an account, once', async () => {
  const { stint, user } = await startWithUser({ username: 'ada' })
  const args = ['import', '--user', 'ada', 'tests/unit/import-files/samples/wakapi.csv']
  await succeeds(stint.storage, args)
  const stored = await user.storedCount()
  expect(stored).toBeGreaterThan(0)
  await succeeds(stint.storage, args)
  expect(await user.storedCount()).toBe(stored)
  expect(await fails(stint.storage, [...args.slice(0, 3), 'tests'])).toContain('tests is not a file')
})

test('import says which encoding it read, and takes another', async () => {
  const { stint } = await startWithUser({ username: 'ada' })
  const args = ['import', '--user', 'ada', 'tests/unit/import-files/samples/wakapi.csv']
  expect(await succeeds(stint.storage, args)).toContain('Encoding: utf-8')
  expect(await succeeds(stint.storage, [...args, '--encoding', 'CP1250'])).toContain('Encoding: windows-1250')
  expect(await fails(stint.storage, [...args, '--encoding', 'czech'])).toMatch(
    /--encoding.*must name a text encoding/,
  )
})

describe('user', () => {
  const signIn = async (stint, identifier, password) =>
    (await stint.post('/user/signin', { identifier, password })).status
  const printedPassword = out => /^Password: (.+)$/m.exec(out)[1]

  test('create makes the first account and later ones, by the rules of signing up', async () => {
    const storage = { ...(await emptyStorage()), STINT_DEFAULT_PLAN: 'BASIC', STINT_SIGNUP: 'invite' }
    const create = (...args) => ['user', 'create', ...args]
    await succeeds(
      storage,
      create('Ada', 'ada@example.com', '--timezone', 'Asia/Tokyo'),
      '\uFEFF two words \r\nmore',
    )
    const generated = printedPassword(await succeeds(storage, create('bob', 'bo@example.com', '-g')))

    expect(await fails(storage, create('ADA', 'x@example.com', '-g'))).toContain('already taken')
    expect(await fails(storage, create('cyd', 'not-mail', '-g'))).toContain('Email must be an email address')
    expect(await fails(storage, create('c y', 'cy@example.com', '-g'))).toContain('Username must start')
    expect(await fails(storage, create('cyd', 'cy@example.com', '--timezone', 'Mars'))).toContain('IANA')
    expect(await fails(storage, create('cyd', 'cy@example.com'), 'abc\n')).toContain(
      'Password must be at least',
    )
    expect(await fails(storage, create('cyd', 'cy@example.com'))).toContain('holds no password')

    const stint = await startStint({ storage })
    expect([await signIn(stint, 'ada', ' two words '), await signIn(stint, 'bob', generated)]).toEqual([
      200, 200,
    ])
    await succeeds(storage, ['user', 'set-plan', 'bob', 'PRO'])
    expect(await fails(storage, ['user', 'set-plan', 'bob', 'GOLD'])).toContain(
      'FREE, BASIC, PRO, ENTERPRISE',
    )
    const listed = (await succeeds(storage, ['user', 'list', '--json'])).trim().split('\n')
    expect(listed.map(line => JSON.parse(line))).toMatchObject([
      { username: 'Ada', plan: 'BASIC', timezone: 'Asia/Tokyo' },
      { username: 'bob', plan: 'PRO', timezone: 'UTC' },
    ])
    expect(await succeeds(storage, ['user', 'list'])).toMatch(
      /^1 +Ada +ada@example.com +BASIC +Asia\/Tokyo +20/m,
    )
  })

  test('reset-password ends sign-ins and reset codes, and leaves API keys', async () => {
    const { stint, user } = await startWithUser({ username: 'ada' })
    await stint.post('/user/send-reset-otp', { email: user.email })
    await succeeds(stint.storage, ['user', 'reset-password', 'ada'], 'another horse\n')
    const reset = { email: user.email, otp: stint.loggedCode(user.email), newPassword: 'a third horse' }
    expect((await stint.post('/user/reset-password', reset)).body.code).toBe('code_expired')
    expect((await user.get('/user/profile')).status).toBe(401)
    expect([await signIn(stint, 'ada', PASSWORD), await signIn(stint, 'ada', 'another horse')]).toEqual([
      401, 200,
    ])
    await user.send(beats('10:00', 1, 60))

    const withoutPasswords = {
      ...stint.storage,
      STINT_PASSWORDS: 'off',
      STINT_OIDC_ISSUER: 'https://login.example.com',
      STINT_OIDC_CLIENT_ID: 'stint',
      STINT_OIDC_CLIENT_SECRET: 'secret',
    }
    const { err } = await command(withoutPasswords, ['user', 'reset-password', 'ada', '-g'])
    expect(err).toContain('STINT_PASSWORDS is off')
  })

  test('delete needs confirming, and erases that account alone', async () => {
    const { stint, user } = await startFilled()
    await stint.signUp({ username: 'stays' })
    await succeeds(stint.storage, ['user', 'set-role', 'stays', 'admin'])
    expect(await fails(stint.storage, ['user', 'delete', 'ada'], 'ada\n')).toContain('Add --yes')
    expect(await user.storedCount()).toBe(700)
    await succeeds(stint.storage, ['user', 'delete', 'ada', '--yes'])
    const dump = await stint.dump()
    expect(dump).not.toMatch(/ada@example|größe/)
    expect(dump).toContain('stays@example.com')
  })
})
