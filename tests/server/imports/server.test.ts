import { expect, test } from 'vitest'
import { agentBeats, agentStats, prompt } from '../../support/agents'
import { beats, minutesByDay } from '../../support/heartbeats'
import { SOURCE_KEY, startSource } from '../../support/source-server'
import { startWithUser } from '../../support/stint'
import { until } from '../../support/until'

const allowing = { env: { STINT_ALLOW_PRIVATE_ADDRESSES: 'on' } }
const DATES = ['2026-03-01', '2026-03-02', '2026-03-03']
const days = Object.fromEntries(DATES.map(date => [date, beats(`${date}T09:00:00Z`, 3, 60)]))

async function importFrom(user, address, key = SOURCE_KEY) {
  const { status, body } = await user.post('/imports/server', { address, key })
  expect(status, body.message).toBe(202)
  return until('the import has ended', async () => {
    const { data } = (await user.get(`/imports/${body.data.id}`)).body
    return data.status !== 'running' && data
  })
}

test('a source that answers day 2 of 3 once with 429 and HTML gives 3 days, and its key is kept nowhere', async () => {
  const { stint, user } = await startWithUser({}, allowing)
  const limit = (response, tries) => tries === 1 && response.writeHead(429).end('<h1>Slow down</h1>')
  const source = await startSource({ days, trouble: { [DATES[1]]: limit } })

  expect(await importFrom(user, `${source.url}/api/v1?api_key=${SOURCE_KEY}`)).toMatchObject({
    status: 'done',
    stored: 9,
  })
  expect(minutesByDay(await user.stats())).toEqual(Object.fromEntries(DATES.map(date => [date, 2])))
  const kept = (await stint.dump()) + stint.logs.join()
  for (const form of [SOURCE_KEY, btoa(SOURCE_KEY)]) expect(kept).not.toContain(form)
})

test('a day that keeps failing is named, and a second run adds only that day', async () => {
  const { user } = await startWithUser({}, allowing)
  const source = await startSource({
    days,
    trouble: { [DATES[1]]: (response, tries) => tries === 1 && response.writeHead(402).end() },
  })
  expect(await importFrom(user, source.url)).toMatchObject({
    status: 'failed',
    stored: 6,
    message: expect.stringContaining("2026-03-02 (outside the account's plan there)"),
  })
  expect(await importFrom(user, source.url)).toMatchObject({ status: 'done', stored: 3, duplicates: 6 })
})

test('a private address is refused at once unless the operator allows it', async () => {
  const { user } = await startWithUser()
  const source = await startSource({ days })
  for (const address of [source.url, source.url.replace('http:', 'https:')]) {
    const { status, body } = await user.post('/imports/server', { address, key: SOURCE_KEY })
    expect({ status, field: body.field }).toEqual({ status: 400, field: 'address' })
    expect(body.message).toContain('STINT_ALLOW_PRIVATE_ADDRESSES')
  }
  expect(source.requests).toEqual([])
})

test('another Stint gives the same totals, once its rules are adopted', async () => {
  const old = await startWithUser({ timezone: 'America/Los_Angeles' })
  await old.user.put('/user/settings', { idleTimeoutMinutes: 30 })
  const headers = {
    'user-agent': 'wakatime/v2.9.1 (linux-6.8.0-x86_64) go1.25.6 neovim/1004 vim-wakatime/11.2.0',
    'x-machine-name': 'Zo%C3%AB+box',
  }
  // The first heartbeat stands alone, days before any time is counted.
  await old.user.send(beats('2026-03-01T12:00:00Z', 1, 0))
  await old.user.send(
    beats('2026-03-07T07:30:00.125Z', 5, 1200, 'shop', { branch: 'main', line_additions: 2 }),
    headers,
  )
  await old.user.send(
    beats('2026-03-11T20:00:00.5Z', 40, 45.25, '東京', { is_write: true, characters_typed: 9 }),
  )

  // An erased project's gaps must not go to the heartbeats before them.
  await old.user.send(beats('2026-03-11T20:05:10Z', 3, 200, 'erased'))
  const erased = (await old.user.get('/projects')).body.data.find(project => project.name === 'erased')
  await old.user.delete(`/projects/${erased.id}`)

  const { user } = await startWithUser({}, allowing)
  const result = await importFrom(user, `${await old.stint.listen()}/app/settings`, old.user.key)
  expect(result).toMatchObject({
    status: 'done',
    stored: 49,
    sourceRules: { timezone: 'America/Los_Angeles', idleTimeoutMinutes: 30 },
  })
  await user.put('/user/settings', result.sourceRules)
  const { total } = (await user.post(`/imports/${result.id}/reconcile`)).body.data.reconciliation
  expect(total.sourceDuration).toBeCloseTo(total.stintDuration, -4)
  expect(total.reasons.filter(({ reason }) => reason !== 'rounding')).toEqual([])
  const [theirs, ours] = [await old.user.stats(), await user.stats()]
  for (const stats of [theirs, ours])
    Object.assign(stats, { revision: 0, codingStats: stats.codingStats.length })
  expect(ours).toEqual(theirs)
})

test("another Stint gives the same agent figures, and its markers of agents' heartbeats", async () => {
  const old = await startWithUser()
  const usage = { ai_input_tokens: 9, ai_cached_input_tokens: 5e9, ai_output_tokens: 3, ai_line_changes: -2 }
  const heartbeats = [
    ...beats('09:00:30', 20, 60),
    ...['09:00', '09:06:10', '09:15:10'].map(time => prompt(time, 'a-1', { ai_subscription_plan: 'max' })),
    ...['a-1', 'b-2'].flatMap(session => agentBeats('09:01', 20, 60, session, usage)),
  ]
  await old.user.send(heartbeats)
  await old.user.post('/timeline/erase', { start: '2026-03-12T09:05:00Z', end: '2026-03-12T09:08:00Z' })

  const { user } = await startWithUser({}, allowing)
  expect(await importFrom(user, await old.stint.listen(), old.user.key)).toMatchObject({ status: 'done' })
  const listed = async ({ plugin }) =>
    (await plugin.get('/users/current/heartbeats?date=2026-03-12&markers=true')).body.data
  const theirs = await listed(old.user)
  expect(theirs.filter(item => item.session).map(item => item.is_prompt)).toContain(true)
  // Sending all again must not bring back what was erased.
  await user.send(heartbeats)
  expect(await listed(user)).toEqual(theirs)
  expect({ ...(await agentStats(user)), revision: 0 }).toEqual({
    ...(await agentStats(old.user)),
    revision: 0,
  })
})
