import { expect, test } from 'vitest'
import { importAlias } from '../../../server/features/aliases/aliases'
import { verifyTimeline } from '../../../server/time/timeline/verify'
import { ALIASES_MAX } from '../../../src/shared/aliases'
import { agentBeats, agentStats } from '../../support/agents'
import { beat, beats, MINUTE, minutes } from '../../support/heartbeats'
import { exportedText, importFile } from '../../support/import-runs'
import { projectPath } from '../../support/profiles'
import { startWithUser } from '../../support/stint'
import { until } from '../../support/until'
import { read } from '../reports/support'
import { data, inMinutes, startTeam } from '../teams/support'

const on = (machine, editor = 'vim') => ({ 'x-machine-name': machine, 'user-agent': `${editor}-wakatime/1` })
const alias = (user, kind, from, into) => data(user.post('/aliases', { kind, from, into }))

/** 10 minutes of TypeScript in Vim on a laptop, and 5 of TSX in Emacs in a container. */
async function work(user) {
  await user.send(beats('10:00', 2, 600), on('laptop'))
  await user.send(beats('11:00', 2, 300, 'blog', { language: 'typescriptreact' }), on('c0ffee', 'emacs'))
}

async function namesOf(user) {
  const { languageStats, editorStats, machineStats } = await user.stats()
  return [languageStats, editorStats, machineStats].map(minutes)
}

test('an alias holds wherever its name is shown or filtered, and undoing it leaves no trace', async () => {
  const { stint, user } = await startWithUser({ username: 'ada' })
  await user.put('/user/settings', { privacy: { profileVisibility: 'public' } })
  await work(user)
  await user.send(agentBeats('12:00', 2, 60, 'a', { language: 'TSX' }), on('c0ffee'))
  const terms = { kind: 'atLeast', period: 'day', target: 60 * MINUTE }
  const goal = await data(user.post('/goals', { ...terms, language: 'TSX' }))
  const profile = async () => inMinutes((await data(stint.get('/profiles/ada'))).stats.languages)
  const [statsBefore, profileBefore] = [await user.stats(), await profile()]

  const made = [
    await alias(user, 'language', 'tsx', 'Web'),
    await alias(user, 'language', 'TypeScript', 'web'),
    await alias(user, 'editor', 'Emacs', 'Vim'),
    await alias(user, 'machine', 'c0ffee', 'laptop'),
    await alias(user, 'machine', 'laptop', 'Work'),
  ]
  const ends = (await data(user.get('/aliases'))).map(each => each.shownAs)
  expect(ends).toEqual(['Web', 'Web', 'Vim', 'Work', 'Work'])
  expect(await namesOf(user)).toEqual([{ Web: 15 }, { Vim: 15 }, { Work: 15 }])
  expect((await user.stats()).codingStats.map(session => session.language)).toEqual(['Web', 'Web'])

  for (const filters of [
    { language: 'web', editor: 'Vim', machine: 'Work' },
    { language: 'typescriptreact', editor: 'Emacs', machine: 'c0ffee' },
  ]) {
    expect((await user.stats(filters)).summary.totalDuration).toBe(15 * MINUTE)
    expect((await read(user, '/reports/stats', filters)).summary.totalDuration).toBe(15 * MINUTE)
    const csv = await user.get(`/reports?format=csv&groupBy=machine&${new URLSearchParams(filters)}`)
    expect(csv.body).toContain('Work,900000,')
  }
  expect((await agentStats(user, { language: 'Web', machine: 'Work' })).summary.duration).toBe(MINUTE)
  expect(
    await read(user, '/timeline/stretch', 'start=2026-03-12T09:00:00Z&end=2026-03-12T12:00:00Z'),
  ).toMatchObject({
    editors: [{ name: 'Vim' }],
    machines: [{ name: 'Work' }],
  })
  expect((await data(user.get('/user/editors'))).filter(row => row.editor === 'Vim')).toMatchObject([
    { machine: 'Work' },
  ])
  await user.plugin.post('/users/current/heartbeats.bulk', [{}], on('c0ffee', 'emacs'))
  expect(await data(user.get('/user/rejections'))).toMatchObject([{ editor: 'Vim', machine: 'Work' }])
  // Other servers spell an editor in lower case, and such an address must outlast an alias.
  expect((await user.plugin.get('/users/current/stats/last_7_days?editor=emacs')).body.data).toMatchObject({
    languages: [{ name: 'Web', total_seconds: 900 }],
    editors: [{ name: 'Vim', total_seconds: 900 }],
    machines: [{ name: 'Work', total_seconds: 900 }],
  })
  expect((await stint.get('/users/ada/stats/last_7_days')).body.data.languages).toMatchObject([
    { name: 'Web' },
  ])
  expect(await profile()).toEqual([['Web', 15]])
  expect((await stint.get('/badges/ada/languages.svg')).body).toContain('Web')
  expect((await read(user, '/leaderboard', {}))[0].languages).toEqual(['TypeScript', 'TSX'])

  // A goal that is saved as it is shown still follows the undo.
  expect(await data(user.put(`/goals/${goal.id}`, { ...terms, language: 'Web' }))).toMatchObject({
    language: 'Web',
    current: { duration: 15 * MINUTE },
  })
  expect(await verifyTimeline(stint.services, user.id)).toEqual([])

  for (const { id } of made) expect((await user.delete(`/aliases/${id}`)).status).toBe(200)
  expect({ ...(await user.stats()), revision: 0 }).toEqual({ ...statsBefore, revision: 0 })
  expect(await profile()).toEqual(profileBefore)
  expect((await data(user.get('/goals'))).goals).toMatchObject([
    { language: 'TSX', current: { duration: 5 * MINUTE } },
  ])
})

test('an open tab is told of an alias, and its live updates carry the new names', async () => {
  const { user } = await startWithUser()
  await user.send([beat('17:57'), beat('17:58')], on('c0ffee'))
  const { received } = await user.connect()
  await alias(user, 'language', 'ts', 'Web')
  await alias(user, 'machine', 'c0ffee', 'laptop')
  const { revision } = await user.stats()
  await user.send([beat('17:59')], on('c0ffee'))
  await until('the update arrives', () => received('codingUpdate').length > 0)
  expect(received('statsChanged').at(-1)).toEqual({ revision })
  expect(received('codingUpdate')).toMatchObject([
    { revision: revision + 1, language: 'Web', placement: { names: { language: 'Web', machine: 'laptop' } } },
  ])
})

test("a team sees each member's languages under that member's aliases", async () => {
  const { ada, bob, url, join, seenOfBob } = await startTeam()
  await join(bob, { languages: true })
  await alias(bob, 'language', 'Haskell', 'csharp')
  await alias(bob, 'language', 'TypeScript', 'C#')
  await alias(ada, 'language', 'C#', 'Go')
  expect(inMinutes((await seenOfBob()).languages)).toEqual([['C#', 15]])
  const { rows } = await read(ada, `${url}/reports`, {
    period: '7days',
    groupBy: 'language',
    language: 'csharp',
  })
  expect(rows).toMatchObject([{ language: 'C#', duration: 15 * MINUTE }])
})

test('refuses an alias that is empty, idle, a fork, a circle or one too many', async () => {
  const { stint, user } = await startWithUser()
  const { id } = await alias(user, 'machine', 'a', 'b')
  await alias(user, 'machine', 'b', 'c')
  for (const [kind, from, into, refusal] of [
    ['machine', ' ', 'b', { field: 'from' }],
    ['machine', 'x', 'y'.repeat(256), { field: 'into' }],
    ['project', 'x', 'y', { field: 'kind' }],
    ['language', 'csharp', 'C#', { code: 'merge_into_itself' }],
    ['machine', 'e\u0301', '\u00e9', { code: 'merge_into_itself' }],
    ['machine', 'a', 'd', { code: 'already_merged', field: 'from' }],
    ['machine', 'c', 'a', { code: 'merge_circle', field: 'into' }],
  ])
    expect(await user.post('/aliases', { kind, from, into })).toMatchObject({ status: 400, body: refusal })
  expect((await (await stint.signUp()).delete(`/aliases/${id}`)).status).toBe(404)

  for (let count = 2; count < ALIASES_MAX; count++)
    await importAlias(stint.services, user.id, { kind: 'editor', from: `e${count}`, into: 'Vim' })
  const { body } = await user.post('/aliases', { kind: 'editor', from: 'one more', into: 'Vim' })
  expect(body).toMatchObject({ code: 'limit_reached', message: expect.stringContaining(`${ALIASES_MAX}`) })
})

test('aliases travel in an export, and go with the last time that had their name', async () => {
  const { stint, user } = await startWithUser()
  await work(user)
  await alias(user, 'machine', 'c0ffee', 'client-box')
  await alias(user, 'machine', 'client-box', 'laptop')
  await alias(user, 'machine', 'laptop', 'Work')
  await alias(user, 'language', 'TSX', 'TypeScript')
  await alias(user, 'editor', 'Not seen yet', 'Vim')
  const file = await exportedText(stint, user)

  const twin = await stint.signUp()
  for (const round of ['first', 'second'])
    expect(await importFile(stint, twin, file), round).toMatchObject({ status: 'done', rejected: 0 })
  expect(await data(twin.get('/aliases'))).toHaveLength(5)
  expect(await namesOf(twin)).toEqual(await namesOf(user))

  const rival = await stint.signUp()
  await alias(rival, 'machine', 'laptop', 'Home')
  expect(await importFile(stint, rival, file)).toMatchObject({ status: 'done', rejected: 1 })
  expect((await namesOf(rival))[2]).toEqual({ Home: 15 })

  for (const each of [user, twin, rival]) await data(each.delete(await projectPath(each, 'blog')))
  expect((await data(user.get('/aliases'))).map(each => each.from)).toEqual(['laptop', 'Not seen yet'])
  expect(await stint.dump()).not.toMatch(/c0ffee|client-box/)
})
