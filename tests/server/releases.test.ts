import { readdirSync, readFileSync } from 'node:fs'
import { basename, join } from 'node:path'
import { expect, inject, test } from 'vitest'
import { makeFixture } from '../../scripts/fixture/make-fixture'
import { unsealKey } from '../../server/features/relay/key'
import { findOwner } from '../../server/features/sso/accounts'
import { verifyTimeline } from '../../server/time/timeline/verify'
import { command } from '../support/command'
import { storageFrom } from '../support/restored-storage'
import { STEP_MS, totpCode } from '../support/second-factor'
import { startStint, startWithUser } from '../support/stint'
import { emptyStorage } from '../support/storage'

const FOLDER = 'tests/fixtures/releases'

/** A revision counts changes, and a rebuild is one. A price's version is the revision at which it was set. */
function withoutRevisions(key, value) {
  if (value?.own !== undefined) delete value.version
  return key === 'revision' ? undefined : value
}

function withoutFirstFaults(key, value) {
  // Version 0.1.0 counted whole sessions under a filter, so they did not add up to the filtered total.
  if (/^\/coding-stats\/stats.*language=/.test(key)) {
    for (const summary of [value.data.summary, value.data.previousSummary])
      delete summary.averageSessionDuration
    for (const session of value.data.codingStats) delete session.duration
  }
  // Version 0.1.0 left out of both parts the lines that no plugin had attributed.
  if (value?.humanLinesChanged === undefined) return value
  return { ...value, humanLinesChanged: value.totalLinesChanged - value.aiLinesChanged }
}

/** The answers that must stay. A later version may add fields to them. */
function readRecord(stem) {
  const mend = basename(stem).startsWith('0.1.0') ? withoutFirstFaults : (_key, value) => value
  return JSON.parse(readFileSync(`${stem}.json`, 'utf8'), (key, value) =>
    mend(key, withoutRevisions(key, value)),
  )
}

async function expectHiddenKept({ db, services }, { username, identity, relayKey }) {
  expect(await findOwner(db, identity)).toMatchObject({ username })
  const relay = await db.selectFrom('relays').selectAll().executeTakeFirstOrThrow()
  expect(await unsealKey(services, relay)).toBe(relayKey)
}

async function expectSecondFactorKept(stint, password, { username, secret, recoveryCodes }) {
  const signIn = async code =>
    (await stint.post('/user/signin', { identifier: username, password, code })).body
  expect((await signIn(undefined)).token).toBeUndefined()
  // The code of this very moment was spent on switching the factor on.
  for (const code of [totpCode(secret, stint.clock.now() + STEP_MS), recoveryCodes[0]])
    expect(await signIn(code)).toMatchObject({ user: { username } })
}

async function expectSameAnswers(stem) {
  const { now, password, accounts, links = {}, hidden, secondFactor } = readRecord(stem)
  const storage = await storageFrom(`${stem}.db`)
  const stint = await startStint({ storage, now })

  async function compare() {
    for (const [path, answer] of Object.entries(links))
      expect((await stint.get(path)).body, path).toMatchObject(answer)
    for (const { username, apiKey, answers } of accounts) {
      const { token } = (await stint.post('/user/signin', { identifier: username, password })).body
      const read = (path, credential) => stint.get(path, undefined, { authorization: `Bearer ${credential}` })
      expect(answers['/dashboard'].data.ide_stats.totalTime).toBeGreaterThan(0)
      for (const [path, answer] of Object.entries(answers)) {
        expect((await read(path, token)).body, `${path} of ${username}`).toMatchObject(answer)
      }
      expect((await read('/users/current', apiKey)).body.data.username).toBe(username)
    }
  }

  await compare()
  if (hidden) await expectHiddenKept(stint, hidden)
  if (secondFactor) await expectSecondFactorKept(stint, password, secondFactor)
  expect(await command(storage, ['verify'])).toMatchObject({ status: 0 })
  expect(await command(storage, ['rebuild'])).toMatchObject({ status: 0 })
  await compare()
}

async function expectSameImport(stem) {
  const { now, exported, accounts } = readRecord(stem)
  const { answers } = accounts.find(({ username }) => username === exported.username)
  const { stint, user } = await startWithUser({ username: exported.username }, { now })
  const { status, out, err } = await command(stint.storage, [
    'import',
    '-u',
    user.username,
    `${stem}.jsonl.gz`,
  ])
  expect(status, out + err).toBe(0)
  for (const path of exported.paths) expect((await user.get(path)).body, path).toMatchObject(answers[path])
  expect((await user.get('/imports')).body.data).toMatchObject([{ rejected: 0 }])
  if (exported.teamInvoice) {
    const { id, number, items, timesheets, total } = answers[exported.teamInvoice].data
    expect((await user.get(`/invoices/${id}`)).body.data).toMatchObject({ number, items, timesheets, total })
  }
  expect(await verifyTimeline(stint.services, user.id)).toEqual([])
}

for (const file of readdirSync(FOLDER).filter(name => name.endsWith('.db'))) {
  const stem = join(FOLDER, file.replace(/\.db$/, ''))
  test(`opens ${file} with the answers that its version gave`, () => expectSameAnswers(stem))
  test(`imports the export beside ${file} to the same totals`, () => expectSameImport(stem))
}

// A fixture is always made on SQLite, and those above show that one restores into PostgreSQL.
if (!inject('postgresUrl'))
  test('a fixture made now opens and imports with the same answers', async () => {
    const stem = join((await emptyStorage()).STINT_DATA_DIR, 'next')
    await makeFixture(stem)
    await expectSameAnswers(stem)
    await expectSameImport(stem)
  })
