import { copyFileSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { expect, test } from 'vitest'
import { makeFixture } from '../../scripts/fixture/make-fixture'
import { command } from '../support/command'
import { startStint } from '../support/stint'
import { emptyStorage } from '../support/storage'

const FOLDER = 'tests/fixtures/databases'

/** A later version may add fields. A revision counts changes, and a rebuild is one. */
const withoutRevisions = (key, value) => (key === 'revision' ? undefined : value)

async function expectSameAnswers(stem) {
  const { now, password, accounts } = JSON.parse(readFileSync(`${stem}.json`, 'utf8'), withoutRevisions)
  const storage = await emptyStorage()
  const copy = join(storage.STINT_DATA_DIR, storage.DATABASE_URL ? 'fixture.db' : 'stint.db')
  copyFileSync(`${stem}.db`, copy)
  if (storage.DATABASE_URL) expect(await command(storage, ['restore', copy])).toMatchObject({ status: 0 })
  const stint = await startStint({ storage, now })

  async function compare() {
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
  expect(await command(storage, ['verify'])).toMatchObject({ status: 0 })
  expect(await command(storage, ['rebuild'])).toMatchObject({ status: 0 })
  await compare()
}

for (const file of readdirSync(FOLDER).filter(name => name.endsWith('.db'))) {
  test(`opens ${file} with the answers that its version gave`, () =>
    expectSameAnswers(join(FOLDER, file.replace(/\.db$/, ''))))
}

test('a fixture made now opens with the same answers', async () => {
  const stem = join((await emptyStorage()).STINT_DATA_DIR, 'next')
  await makeFixture(stem)
  await expectSameAnswers(stem)
})
