import { gzipSync } from 'node:zlib'
import { describe, expect, test } from 'vitest'
import { ImportError } from '../../server/edges/imports/records'
import { readImportServer } from '../../server/edges/imports/servers/read-server'
import { readConfig } from '../../server/platform/config'
import { beat } from '../support/heartbeats'
import { sendJson, SOURCE_KEY, startLoopback, startSource, summariesOf } from '../support/source-server'
import { NOW } from '../support/stint'
import { until } from '../support/until'

const services = {
  config: readConfig({ STINT_ALLOW_PRIVATE_ADDRESSES: 'on' }),
  clock: { now: () => Date.parse(NOW) },
}
const AGENT = 'wakatime/v1.118.3 (darwin-24.3.0-arm64) go1.24.2 vscode/1.101.2 vscode-wakatime/25.0.6'
const UNKNOWN_ID = '0b8e7c1a-1111-4222-8333-444455556666'

const march = day => `2026-03-${String(day).padStart(2, '0')}`
const daysOf = count =>
  Object.fromEntries(
    Array.from({ length: count }, (_, index) => [
      march(index + 1),
      [beat(`${march(index + 1)}T09:00:00.25Z`)],
    ]),
  )
const days = daysOf(3)
const answer = (status, headers) => response => response.writeHead(status, headers).end('<h1>Sorry</h1>')
const once = trouble => (response, tries) => tries === 1 && trouble(response)

/** Reads a source to its end. Pauses are noted, not taken. */
async function read(
  address,
  { key = SOURCE_KEY, signal = new AbortController().signal, answerLimitMs = 30_000 } = {},
) {
  const [records, waits, progress] = [[], [], []]
  const timing = { wait: async ms => void waits.push(ms), answerLimitMs, downloadLimitMs: 30_000 }
  let error
  try {
    for await (const batch of readImportServer(services, { address, key }, signal, timing)) {
      expect(batch.records.length).toBeLessThanOrEqual(1000)
      records.push(...batch.records)
      progress.push(batch.progress)
    }
  } catch (thrown) {
    if (!(thrown instanceof ImportError) && !signal.aborted) throw thrown
    error = thrown.message
  }
  const heartbeats = records.filter(({ kind }) => kind === 'heartbeat')
  const dates = heartbeats.map(({ item }) => item && new Date(item.time * 1000).toISOString().slice(0, 10))
  return { records, heartbeats, dates, waits, progress, error }
}

describe('day by day', () => {
  test('reads every day, with the names behind its ids and the rules of the source', async () => {
    const ids = [
      { user_agent_id: 'ua-2', machine_name_id: 'm-1' },
      { user_agent_id: UNKNOWN_ID, machine_name_id: null },
    ]
    const source = await startSource({
      user: { timezone: 'Asia/Tokyo', timeout: 5 },
      days: { [march(1)]: ids.map(fields => beat('2026-03-01T09:00:00.25Z', 'shop', fields)) },
      routes: {
        '/user_agents': (response, url) =>
          sendJson(response, {
            data: [{ id: `ua-${url.searchParams.get('page')}`, value: AGENT }],
            total_pages: 2,
          }),
        '/machine_names': response => sendJson(response, { data: [{ id: 'm-1', value: '東京 box' }] }),
      },
    })
    const { records, heartbeats, progress, error } = await read(`${source.url}/dashboard`)
    expect(error).toBeUndefined()
    expect(records[0].rules).toEqual({ timezone: 'Asia/Tokyo', idleTimeoutMinutes: 5 })
    expect(heartbeats).toMatchObject([
      {
        sender: { userAgent: AGENT, machine: '東京 box' },
        isWholeSecond: false,
        place: '2026-03-01, item 1',
      },
      { sender: { userAgent: null, machine: null } },
    ])
    expect(progress.at(-1)).toBe(1)
  })

  test("takes a Wakapi's ids as names, its times as whole seconds, and a day it answers late", async () => {
    const item = beat('2026-03-01T09:00:00Z', 'shop', {
      user_agent_id: AGENT,
      machine_name_id: 'Zo%C3%AB+box',
    })
    const source = await startSource({
      base: '/waka/api/compat/wakatime/v1',
      user: { timezone: 'Local' },
      days: { [march(1)]: [] },
      trouble: { [march(2)]: response => sendJson(response, { data: [item] }) ?? true },
    })
    const { records, heartbeats } = await read(`api_url = ${source.url}/waka/api`)
    expect(records[0].rules).toEqual({})
    expect(heartbeats).toMatchObject([
      { sender: { userAgent: AGENT, machine: 'Zoë box' }, isWholeSecond: true },
    ])
  })

  test('hands on a long day in batches, with odd items rejected one by one', async () => {
    const source = await startSource({ days: { [march(1)]: [null, ...Array(2400).fill(days[march(1)][0])] } })
    const { records, heartbeats, error } = await read(source.url)
    expect([records[1].kind, heartbeats.length, error]).toEqual(['unreadable', 2400, undefined])
  })

  test.each([
    ['7', 7000],
    ['Thu, 12 Mar 2026 18:00:30 GMT', 30_000],
    ['soon', 1000],
  ])('a day answered once with 429 and Retry-After %j is asked again after %i ms', async (header, waitMs) => {
    const trouble = { [march(2)]: once(answer(429, { 'retry-after': header })) }
    const { dates, waits, error } = await read((await startSource({ days, trouble })).url)
    expect({ dates, error, wait: waits[0] }).toEqual({
      dates: Object.keys(days),
      error: undefined,
      wait: waitMs,
    })
  })

  const packed = body => response =>
    response.writeHead(200, { 'content-encoding': 'gzip' }).end(gzipSync(body))
  test.each([
    ['the server limits requests', answer(429), [1000, 2000, 4000]],
    ['the server answered with status 503', answer(503), [1000, 2000, 4000]],
    ['the connection failed', response => response.destroy(), [1000, 2000, 4000]],
    ["the answer is not in WakaTime's format", answer(200), [1000, 2000, 4000]],
    ['the answer is larger than 32 MB', packed(Buffer.alloc(33 * 1024 * 1024)), []],
    ['the server answered with status 302', answer(302, { location: '?date=2026-03-02' }), []],
    [
      'the address that it redirects to must be an http or https address',
      answer(302, { location: 'ftp://127.0.0.1' }),
      [],
    ],
  ])('goes on past a day, and names it, when %s', async (cause, trouble, backoff) => {
    const { dates, waits, error } = await read(
      (await startSource({ days, trouble: { [march(2)]: trouble } })).url,
    )
    expect(dates).toEqual([march(1), march(3)])
    expect(error).toContain(`1 day could not be fetched: 2026-03-02 (${cause})`)
    expect(waits.filter(ms => ms >= 1000)).toEqual(backoff)
  })

  test('gives up on an answer that never ends', async () => {
    const silent = await startLoopback((_url, _request, response) => response.write('{'))
    expect((await read(silent.url, { answerLimitMs: 20 })).error).toContain(
      'the server took too long to answer',
    )
  })

  test('names days outside the plan as a run, and reads those after', async () => {
    const outside = ['2026-02-28', ...Object.keys(daysOf(7))]
    const trouble = Object.fromEntries(outside.map(date => [date, answer(402)]))
    const { dates, error } = await read((await startSource({ days: daysOf(8), trouble })).url)
    expect(dates).toEqual([march(8)])
    expect(error).toContain(
      "7 days could not be fetched: 2026-03-01 to 2026-03-07 (outside the account's plan there)",
    )
  })

  test.each([
    ['stays down', answer(500), 6],
    ['revokes the key', answer(401), 2],
    ['asks for an hour of rest', answer(429, { 'retry-after': '3600' }), 2],
  ])('stops asking a server that %s, and names the days left', async (_what, bad, lastAsked) => {
    const trouble = Object.fromEntries(
      Object.keys(daysOf(10))
        .slice(1)
        .map(date => [date, bad]),
    )
    const source = await startSource({ days: daysOf(10), trouble })
    expect((await read(source.url)).error).toContain('9 days could not be fetched: 2026-03-02 to 2026-03-10')
    expect(source.requests.at(-1).path).toContain(march(lastAsked))
  })

  test('ends with its signal, in the middle of a request', async () => {
    const silent = await startLoopback(() => undefined)
    const stop = new AbortController()
    const reading = read(silent.url, { signal: stop.signal })
    await until('the request has arrived', () => silent.requests.length)
    stop.abort(new Error('Shutting down'))
    expect((await reading).error).toBe('Shutting down')
    expect(silent.requests).toHaveLength(1)
  })
})

describe('a server that does not know where its history begins', () => {
  const allTime = (start_date, total_seconds) => response =>
    sendJson(response, { data: { total_seconds, range: { start_date, end_date: '0001-01-01' } } })
  const old = { '2024-05-01': [beat('2024-05-01T09:00:00Z')] }

  test.each([
    ['0001-01-01', undefined],
    ['1970-01-01', 0],
  ])('and says %s is searched back to a month with nothing', async (start, total) => {
    const routes = { '/all_time_since_today': allTime(start, total) }
    const source = await startSource({ days: { ...old, ...days }, routes })
    const { dates, records, error } = await read(source.url)
    expect([dates.sort(), error]).toEqual([Object.keys(days), undefined])
    expect(records).toContainEqual({ kind: 'searched', firstDay: Date.parse('2026-01-29') / 86_400_000 })
    expect(source.requests.length).toBeLessThan(60)
  })

  test('is searched further while the time that it claims is not found, but not for ever', async () => {
    const routes = { '/all_time_since_today': allTime('0001-01-01', 60) }
    const january = { '2026-01-15': [beat('2026-01-15T09:00:00Z')] }
    expect((await read((await startSource({ days: january, routes })).url)).dates).toEqual(['2026-01-15'])

    const sameEachDay = response => sendJson(response, { data: [beat('09:00')] })
    const stuck = await startSource({ days, routes: { ...routes, '/heartbeats': sameEachDay } })
    await read(stuck.url)
    expect(stuck.requests.length).toBeLessThan(60)
  })

  test('is read from the first day of its summaries', async () => {
    const source = await startSource({
      user: { last_heartbeat_at: '2024-05-03T09:00:00Z' },
      days: old,
      routes: {
        '/all_time_since_today': allTime('0001-01-01', 60),
        '/summaries': summariesOf({ '2024-05-01': 1 }),
      },
    })
    expect((await read(source.url)).dates).toEqual(['2024-05-01'])
    expect(source.requests.length).toBeLessThan(20)
  })
})

describe('finding the server', () => {
  test('tells a wrong key from a wrong address', async () => {
    expect((await read((await startSource({ days })).url, { key: 'wrong' })).error).toContain(
      'refused the key',
    )
    const site = await startLoopback((_url, _request, response) => response.end('<h1>Welcome</h1>'))
    expect((await read(site.url)).error).toContain('does not answer as WakaTime, a Wakapi or a Stint would')
  })

  test('the key follows a redirect within its origin, and no other', async () => {
    const redirectTo = location => ({ [march(2)]: once(answer(307, { location })) })
    const inside = await startSource({ days, trouble: redirectTo('?date=2026-03-02') })
    expect((await read(inside.url)).dates).toHaveLength(3)

    const other = await startSource({ days })
    const moved = await startLoopback((url, _request, response) =>
      answer(301, { location: other.url + url.pathname })(response),
    )
    expect((await read(`${moved.url}/api/v1`)).error).toContain(`redirects to ${other.url}`)
    expect(other.requests).toEqual([{ path: '/api/v1/users/current', authorization: undefined }])
  })
})

describe('a data dump', () => {
  const file = JSON.stringify({
    user: { timezone: 'Europe/Lisbon', timeout: 15 },
    days: [{ date: march(1), heartbeats: [{ ...days[march(1)][0], user_agent_id: 'ua-1' }] }],
  })

  async function startDumping({ postStatus = 201, states, serve = response => response.end(file), ...rest }) {
    const storage = await startLoopback((_url, _request, response) => serve(response))
    const dump = { type: 'heartbeats', created_at: NOW, download_url: `${storage.url}/dump.json` }
    const routes = {
      '/user_agents': response => sendJson(response, { data: [{ id: 'ua-1', value: AGENT }] }),
      '/data_dumps': (response, _url, { method }) =>
        method === 'POST'
          ? sendJson(response, {}, postStatus)
          : sendJson(response, {
              data: [
                { type: 'daily', status: 'Completed' },
                { ...dump, ...states.shift() },
              ],
            }),
    }
    return { storage, source: await startSource({ days, routes, ...rest }) }
  }

  test('is waited for, and downloaded without the key', async () => {
    const states = [{ status: 'Processing…', percent_complete: 50 }, { status: 'Completed' }]
    const { source, storage } = await startDumping({ states })
    const { heartbeats, waits, error } = await read(source.url)
    expect({ waits, error }).toEqual({ waits: [10_000], error: undefined })
    expect(heartbeats).toMatchObject([{ sender: { userAgent: AGENT } }])
    expect(storage.requests).toEqual([{ path: '/dump.json', authorization: undefined }])
    expect(source.requests.filter(({ path }) => path.includes('date='))).toEqual([])
  })

  test('that was made earlier is topped up with the days since', async () => {
    const states = [{ status: 'Completed', created_at: '2026-03-10T08:00:00Z' }]
    const { source } = await startDumping({ postStatus: 400, states, days: daysOf(12) })
    expect((await read(source.url)).dates).toEqual([1, 9, 10, 11, 12].map(march))
  })

  test('that was made at an unknown time is taken as it is', async () => {
    const { source } = await startDumping({
      states: [{ status: 'Completed', created_at: '0001-01-01T00:00:00Z' }],
    })
    expect((await read(source.url)).dates).toEqual([march(1)])
  })

  test('that fails gives way to single days', async () => {
    const { source } = await startDumping({ states: [{ has_failed: true }] })
    expect((await read(source.url)).dates).toEqual(Object.keys(days))
  })

  test('that breaks off says so', async () => {
    const serve = response => response.write(file.slice(0, 60), () => response.destroy())
    const { source } = await startDumping({ states: [{ status: 'Completed' }], serve })
    expect((await read(source.url)).error).toContain('could not be downloaded: the connection failed')
  })
})
