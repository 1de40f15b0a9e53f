import { expect, test, vi } from 'vitest'
import { beat, beats } from '../../support/heartbeats'
import { markPublic, projectPath } from '../../support/profiles'
import { startWithUser } from '../../support/stint'
import { getAt, minutesOf, read, startWithAna } from '../../support/wakatime'
import { endTrial } from '../tickets/support'

const minutesByDate = ({ data }) =>
  Object.fromEntries(data.map(day => [day.range.date, day.grand_total.total_seconds / 60]))

test('every filter narrows every route that sums time, and the others refuse it by name', async () => {
  const { stint, user } = await startWithAna()
  await user.put(await projectPath(user, 'secret'), { labels: ['Client'] })
  await user.send(
    ['16:00', '16:03'].map(time =>
      beat(time, 'shop', { type: 'app', entity: 'Claude 3f2a', language: null }),
    ),
  )
  await user.send(['17:00', '17:02'].map(time => beat(time, 'docs', { entity: '/w/docs/é/e\u0301.md' })))
  const own = path => read(user.plugin, `/users/current/${path}`)
  for (const [filter, minutes] of Object.entries({
    'project=SHOP': 25,
    'language=go': 17,
    'editor=vscode': 22,
    'operating_system=Mac': 17,
    'machine=Tower': 22,
    'label=client': 17,
    'label=none': 0,
    'category=Debugging': 17,
    'branch=main': 22,
    'branches=main, merger': 39,
    'entity=/w/secret/src/a.ts': 17,
    'entity=Prompting': 3,
    'entity=/w/docs/%C3%A9/%C3%A9.md': 2,
    'language=Go&project=shop': 0,
    'language=&branches=': 44,
  })) {
    const selector = filter.replaceAll('=', ':').replaceAll('&', '/')
    const summary = (await getAt(stint, `/api/summary?interval=any&${filter}`, user)).json()
    const totals = [
      (await own(`stats?${filter}`)).data.total_seconds,
      (await own(`stats/2026?timezone=Asia/Kathmandu&${filter}`)).data.total_seconds,
      (await own(`summaries?range=this_year&${filter}`)).cumulative_total.seconds,
      (await own(`all_time_since_today?${filter}`)).data.total_seconds,
      summary.projects.reduce((sum, { total }) => sum + total, 0),
    ]
    expect(totals, filter).toEqual(totals.map(() => minutes * 60))
    if (filter.endsWith('=')) continue
    const shield = await getAt(stint, `/api/compat/shields/v1/current/${selector}/interval:any`, user)
    expect(shield.json().message, filter).toBe(minutes ? `${minutes} mins` : '0 secs')
  }

  for (const [path, field] of [
    ['/users/current/durations?date=today&language=Go', 'language'],
    ['/users/current/heartbeats?date=today&project=shop', 'project'],
    ['/users/current/statusbar/today?project=shop', 'project'],
    ['/users/current/projects?label=client', 'label'],
    ['/users/current/stats?start=2026-03-01', 'start'],
    ['/users/current/stats?branch=a&branches=b', 'branch'],
    ['/users/current/stats/today?is_including_today=false', 'is_including_today'],
    ['/users/current/stats/2026-13', 'range'],
    ['/leaders?country_code=PT', 'country_code'],
    ['/leaders?is_hireable=true', 'is_hireable'],
  ])
    expect(await user.plugin.get(path), path).toMatchObject({ status: 400, body: { field } })
  await read(user.plugin, '/leaders?is_hireable=false&country_code=&cache=1')

  const { data } = await own('stats/today?project=secret')
  const [, laptop] = (await own('machine_names')).data
  expect(data).toMatchObject({ branches: [{ name: 'merger' }], machines: [{ machine_name_id: laptop.id }] })
  expect((await read(user.plugin, '/users/current')).data).toMatchObject({
    profile_url: expect.stringMatching(/^http.*\/@Ana$/),
    has_premium_features: true,
  })
  expect((await own('projects/SHOP')).data.first_heartbeat_at).toBe('2026-01-05T15:00:00.000Z')
})

test('a borrowed range means what it means to its owner', async () => {
  const { stint, user } = await startWithAna()
  const minutesIn = async range =>
    (await read(user.plugin, `/users/current/stats/${range}`)).data.total_seconds / 60
  for (const [range, minutes] of Object.entries({
    day: 4,
    today: 25,
    2026: 39,
    2025: 0,
    '2026-01': 10,
    '2026-12': 0,
    'last_7_days?is_including_today=false': 4,
  }))
    expect(await minutesIn(range), range).toBe(minutes)
  const untilYesterday = async range =>
    (await read(user.plugin, `/users/current/stats/${range}?is_including_today=false`)).data
  expect(await untilYesterday('last_7_days')).toMatchObject({ days_including_holidays: 7 })
  expect(await untilYesterday('month')).toMatchObject({ days_including_holidays: 11 })
  expect((await read(user.plugin, '/users/ana/statusbar/week')).data.grand_total.text).toBe('29 mins')
  expect((await read(user.plugin, '/users/ana/status_bar/today')).data.range.text).toBe('Today')
  expect((await read(user.plugin, '/users/ana/summaries?start=7_days&end=7_days')).data).toHaveLength(7)

  // The 24 hours begin a minute and a half into the gap from 14:12 to 14:19.
  stint.clock.set('2026-03-13T14:13:30Z')
  for (const range of ['24_hours', 'last_day', 'Last 24 Hours'])
    expect(await minutesIn(range), range).toBe(5.5)
  expect((await read(stint, '/users/ana/stats/24_hours')).data).toMatchObject({
    start: '2026-03-12T14:14:00Z',
    timezone: null,
    daily_average: 300,
    days_including_holidays: 1,
  })
  expect((await stint.get('/users/ana/stats/2024')).body).toMatchObject({ field: 'range' })
})

test("summaries are exact in the caller's zone, with corrections and within the plan", async () => {
  const { stint, user } = await startWithUser({ timezone: 'Europe/Berlin' })
  // Midnight is at 18:15 UTC in Kathmandu, and at 18:30 in Kolkata.
  await user.send([...beats('2026-03-10T18:10Z', 5, 420), ...beats('2026-02-10T22:50Z', 3, 600)])
  const between = (start, end) => ({ start: `2026-03-10T${start}:00Z`, end: `2026-03-10T${end}:00Z` })
  for (const correction of [
    { kind: 'move', ...between('18:28', '18:33'), project: 'blog' },
    { kind: 'remove', ...between('18:12', '18:13') },
    { kind: 'add', ...between('19:00', '19:20'), project: 'talk', note: 'Slides' },
    { kind: 'merge', from: 'blog', into: 'site' },
  ])
    expect((await user.post('/corrections', correction)).status).toBe(201)
  const summaries = query => read(user.plugin, `/users/current/summaries?${query}`)
  const days = 'start=2026-03-10&end=2026-03-11'

  expect(minutesByDate(await summaries(days))).toEqual({ '2026-03-10': 47, '2026-03-11': 0 })
  expect(minutesByDate(await summaries(`${days}&timezone=Asia/Kathmandu`))).toEqual({
    '2026-03-10': 4,
    '2026-03-11': 43,
  })
  const kolkata = await summaries(`${days}&timezone=Asia/Kolkata`)
  expect(kolkata).toMatchObject({ start: '2026-03-09T18:30:00.000Z', timezone: 'Asia/Kolkata' })
  expect(kolkata.data.map(day => minutesOf(day.projects))).toEqual([
    { shop: 17, site: 2 },
    { shop: 5, site: 3, talk: 20 },
  ])
  // Paris keeps Berlin's hours, so measuring afresh must give what is stored.
  const lists = ({ data }) => data.map(({ range, ...rest }) => rest)
  expect(lists(await summaries('range=2026&timezone=Europe/Paris'))).toEqual(
    lists(await summaries('range=2026')),
  )
  expect((await summaries('range=today&timezone=Pacific/Auckland')).data[0].range.date).toBe('2026-03-13')

  // The plan shows the days from 11 February in Berlin, which begins while it is still the 10th in UTC.
  await endTrial(stint, user)
  expect(await summaries('start=2026-02-01&end=2026-02-12&timezone=UTC')).toMatchObject({
    shown_from: '2026-02-11',
    cumulative_total: { seconds: 0 },
  })
  expect(
    (await user.plugin.get('/users/current/summaries?start=2026-02-10&end=2026-02-10&timezone=UTC')).status,
  ).toBe(402)
})

test('a visitor narrows only by what the profile shows', async () => {
  const { stint, user } = await startWithAna()
  await markPublic(user, 'shop')
  await user.put(await projectPath(user, 'shop'), { labels: ['open', 'work'] })
  await user.put(await projectPath(user, 'secret'), { labels: ['work'] })
  const stats = query => stint.get(`/users/ana/stats?${query}`)

  expect((await stats('language=Go')).body.data).toMatchObject({
    total_seconds: 17 * 60,
    languages: [{ name: 'Go' }],
    projects: [],
    machines: [],
  })
  for (const query of ['project=shop', 'label=open'])
    expect((await stats(query)).body.data).toMatchObject({ total_seconds: 22 * 60, languages: [] })
  for (const [hidden, unknown] of [
    ['project=secret', 'project=none'],
    ['label=work', 'label=none'],
  ])
    expect(await stats(hidden)).toMatchObject({ status: 404, body: (await stats(unknown)).body })
  for (const query of ['editor=Neovim', 'machine=laptop', 'branch=main', 'project=shop&language=Go'])
    expect((await stats(query)).status, query).toBe(400)

  // Repeats, other spellings and made-up names cost no read, until the time or its names change.
  const reads = vi.spyOn(stint.services.reader, 'read')
  const minutesAt = async path => (await read(stint, path)).data.total_seconds / 60
  for (const [language, minutes] of Object.entries({ Go: 17, gO: 17, Nonsense: 0 }))
    expect(await minutesAt(`/users/ana/stats?language=${language}`), language).toBe(minutes)
  expect(reads).not.toHaveBeenCalled()
  await user.send([beat('14:20', 'secret')])
  expect(await minutesAt('/users/ana/stats?language=Go')).toBe(18)
  expect(reads.mock.calls.map(([, turnOf]) => turnOf)).not.toContain(user.id)
  await user.put(await projectPath(user, 'shop'), { labels: [] })
  await markPublic(user, 'secret')
  await user.put(await projectPath(user, 'secret'), { labels: ['open'] })
  expect(await minutesAt('/users/ana/stats?label=open')).toBe(18)

  const shows = ['machines', 'editors']
  const { token } = (await user.post('/user/card-links', { name: 'README', shows })).body.data
  await user.post('/aliases', { kind: 'editor', from: 'Neovim', into: 'Vim' })
  expect(await minutesAt(`/users/${token}/stats?editor=neovim`)).toBe(18)
  await user.post('/aliases', { kind: 'machine', from: 'laptop', into: 'Work' })
  for (const [machine, minutes] of Object.entries({ work: 18, laptop: 0 }))
    expect(await minutesAt(`/users/${token}/all_time_since_today?machine=${machine}`), machine).toBe(minutes)
})

test("every refusal on a borrowed address also has WakaTime's shape", async () => {
  const { stint, user } = await startWithUser({}, { env: { STINT_RATE_LIMITS: 'on' } })
  const report = () => stint.app.inject({ method: 'POST', url: '/api/v1/plugins/errors' })
  for (let calls = 0; calls < 20; calls++) await report()
  const upload = payload =>
    stint.app.inject({
      method: 'POST',
      url: '/api/hackatime/v1/users/current/heartbeats.bulk',
      headers: { authorization: `Bearer ${user.key}`, 'content-type': 'application/json' },
      payload,
    })
  const refusals = [
    [401, await getAt(stint, '/api/v1/users/current', { key: crypto.randomUUID() })],
    [401, await getAt(stint, '/api/summary')],
    [404, await getAt(stint, '/api/users/nobody/stats')],
    [404, await getAt(stint, '/api/v1/users/current/orgs', user)],
    [404, await getAt(stint, '/api/badge/nobody/interval:any')],
    [400, await getAt(stint, '/api/compat/wakatime/v1/users/current/summaries', user)],
    [400, await getAt(stint, '/api/v1/users/%E0%A4%A')],
    [400, await upload('{')],
    [429, await report()],
  ]
  for (const [status, response] of refusals) {
    const body = response.json()
    expect([response.statusCode, response.headers['content-type']]).toEqual([
      status,
      expect.stringContaining('json'),
    ])
    expect(body).toMatchObject({ success: false, message: expect.any(String), error: body.message })
  }
  expect((await stint.get('/leaderboard?range=never')).body).not.toHaveProperty('error')
})
