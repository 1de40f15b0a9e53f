import { expect, test } from 'vitest'
import { DAY_MS } from '../../../src/shared/time'
import { beat, MINUTE } from '../../support/heartbeats'
import { startWithUser } from '../../support/stint'

const VS_CODE = 'stint/0.1.0 (darwin-24.3.0-arm64) vscode/1.104.1 vscode-stint/0.1.0'
const NEOVIM = 'wakatime/v2.9.1 (linux-6.8.0-x86_64) go1.25.6 neovim/1004 vim-wakatime/11.2.0'

function upload(user, items, machine = 'laptop') {
  const headers = { 'user-agent': VS_CODE, 'x-machine-name': machine }
  return user.plugin.post('/users/current/heartbeats.bulk', items, headers)
}

const listOf = async user => (await user.get('/user/rejections')).body.data

test('counts rejected items by machine, editor and reason, and keeps no name from them', async () => {
  const { stint, user } = await startWithUser()
  const early = beat('23:00', 'secret-client', { branch: 'secret-branch' })
  await upload(user, [
    early,
    beat('10:00'),
    early,
    { ...early, time: 'secret', entity: '', user_agent: NEOVIM },
  ])
  stint.clock.advance(MINUTE)
  await upload(user, [early])

  expect(await listOf(user)).toEqual([
    {
      machine: 'laptop',
      editor: 'VS Code',
      outcome: 'rejected',
      field: null,
      reason: expect.stringContaining('time is more than an hour in the future'),
      count: 3,
      lastRejectedAt: '2026-03-12T18:01:00.000Z',
    },
    {
      machine: 'laptop',
      editor: 'Neovim',
      outcome: 'rejected',
      field: null,
      reason: 'entity must not be empty; time must be a number',
      count: 1,
      lastRejectedAt: '2026-03-12T18:00:00.000Z',
    },
  ])
  expect(await user.storedCount()).toBe(1)
  expect(await stint.dump()).not.toMatch(/secret-client|secret-branch/)
})

test('records items that are no heartbeat at all', async () => {
  const { user } = await startWithUser()
  await upload(user, [null, 7, beat('10:00', 'shop', { user_agent: 'a\0b', entity: 7 })])
  const list = await listOf(user)
  expect(list.map(({ editor, reason }) => `${editor}: ${reason}`).sort()).toEqual([
    'VS Code: entity must be text',
    'VS Code: heartbeat is required',
    'VS Code: heartbeat must be a JSON object',
  ])
})

test('lists fields that were cut or dropped after the rejections, and keeps no value of theirs', async () => {
  const { stint, user } = await startWithUser()
  await upload(user, [{}])
  stint.clock.advance(MINUTE)
  await upload(user, [
    beat('10:00', 'shop', { line_additions: 'hush', machine: 'desk' }),
    beat('10:01', 'shop', { line_additions: 'hush', machine: 'desk', branch: `${'b'.repeat(255)}hush` }),
  ])
  expect(await listOf(user)).toMatchObject([
    { machine: 'laptop', outcome: 'rejected' },
    { machine: 'desk', editor: 'VS Code', outcome: 'dropped', field: 'line_additions', count: 2 },
    { outcome: 'cut', field: 'branch', reason: 'branch must be at most 255 characters', count: 1 },
  ])
  expect(await stint.dump()).not.toContain('hush')
})

test('keeps the newest 50, for 30 days', async () => {
  const { stint, user } = await startWithUser()
  for (let machine = 1; machine <= 52; machine++) {
    stint.clock.advance(MINUTE)
    await upload(user, [{}], `machine-${machine}`)
  }
  const stored = () => stint.db.selectFrom('rejections').select('machine').orderBy('last_ms').execute()
  expect(await stored()).toHaveLength(50)
  expect((await stored())[0]).toEqual({ machine: 'machine-3' })
  stint.clock.advance(30 * DAY_MS)
  await stint.runJobs()
  expect(await stored()).toEqual([{ machine: 'machine-52' }])
})

test("one user neither reads nor clears another's", async () => {
  const { stint, user } = await startWithUser()
  const other = await stint.signUp()
  await upload(user, [{}])
  expect(await listOf(other)).toEqual([])
  await other.delete('/user/rejections')
  expect(await listOf(user)).toHaveLength(1)
  await user.delete('/user/rejections')
  expect(await listOf(user)).toEqual([])
})
