import { deflateSync, gzipSync } from 'node:zlib'
import { sql } from 'kysely'
import { describe, expect, test } from 'vitest'
import { at, beat, beats, MINUTE, minutes } from '../../support/heartbeats'
import { exportedText, importFile } from '../../support/import-runs'
import { startWithUser } from '../../support/stint'

const BULK = '/users/current/heartbeats.bulk'

describe('items', () => {
  test('answers 202 with only an id for each item, in the order sent', async () => {
    const { user } = await startWithUser()
    const { status, body } = await user.plugin.post(BULK, [
      beat('10:05'),
      { time: 'soon', entity: 'a' },
      beat('10:00'),
    ])
    expect(status).toBe(202)
    expect(body).toEqual({
      responses: [
        [{ data: { id: expect.stringMatching(`^${at('10:05')}000-`) } }, 201],
        [{ errors: { time: ['must be a number'] } }, 400],
        [{ data: { id: expect.stringMatching(`^${at('10:00')}000-`) } }, 201],
      ],
    })
  })

  test('a batch of only bad items does not block the queue', async () => {
    const { user } = await startWithUser()
    const bad = await user.plugin.post(BULK, Array(25).fill({ time: at('10:00') }))
    expect([bad.status, bad.body.responses]).toEqual([
      202,
      Array(25).fill([{ errors: { entity: ['is required'] } }, 400]),
    ])
    await user.send([beat('10:00'), beat('10:01')])
    expect(await user.storedCount()).toBe(2)
  })

  test('rejects each kind of bad item alone, and says why', async () => {
    const { user } = await startWithUser()
    const bad = [
      [null, 'heartbeat', /is required/],
      ['text', 'heartbeat', /must be a JSON object/],
      [beat('19:00:01'), 'time', /more than an hour in the future/],
      [beat('10:00', 'shop', { time: at('10:00') * 100 }), 'time', /Unix seconds/],
      [beat('10:00', 'shop', { time: -1 }), 'time', /at least 0/],
      [beat('10:00', 'shop', { time: '' }), 'time', /is required/],
      [beat('10:00', 'shop', { entity: ' ' }), 'entity', /must not be empty/],
      [beat('10:00', 'shop', { entity: 'x'.repeat(4097) }), 'entity', /at most 4096 characters/],
      [beat('10:00', 'shop', { entity: 'a\0b' }), 'entity', /NUL/],
    ]
    const { body } = await user.plugin.post(BULK, [
      ...bad.map(([item]) => item),
      beat('19:00'),
      beat('1999-01-01T00:00Z'),
    ])
    expect(body.responses.slice(0, -2)).toEqual(
      bad.map(([, field, cause]) => [{ errors: { [field]: [expect.stringMatching(cause)] } }, 400]),
    )
    expect(await user.storedCount()).toBe(2)
  })

  test('takes the nulls, empty strings and numbers in text of older plugins', async () => {
    const { user } = await startWithUser()
    const legacy = {
      branch: '',
      category: null,
      is_write: null,
      lineno: '12',
      cursorpos: '',
      dependencies: 'os,sys',
      novel: {},
    }
    await user.send([
      beat('10:00', 'shop', legacy),
      beat('10:01', 'shop', { category: 'daydreaming', entity: 'half \ud83d' }),
      beat('10:03'),
    ])
    expect(minutes((await user.stats()).categoryStats)).toEqual({ coding: 1, daydreaming: 2 })
  })

  test('a fault in any other field costs only that field, and the answer says so', async () => {
    const { user } = await startWithUser()
    const faults = { line_additions: -3, branch: 'a\0b', user_agent: `vim/9 ${'x'.repeat(2000)}` }
    const { body } = await user.plugin.post(BULK, [
      beat('10:00'),
      beat('10:10', 'shop', faults),
      beat('10:20', 'shop', { time: at('10:20') * 1000 }),
    ])
    expect(body.responses[1]).toEqual([
      {
        data: { id: expect.any(String) },
        warnings: {
          line_additions: ['must be at least 0, so it was dropped'],
          branch: ['must not contain a NUL character, so it was cut'],
          user_agent: ['must be at most 1024 characters, so it was cut'],
        },
      },
      201,
    ])
    const stats = await user.stats()
    expect([stats.summary.totalDuration, minutes(stats.editorStats).Vim]).toEqual([20 * MINUTE, 10])
  })

  test('takes the editor, system and machine from the body, and an export keeps them', async () => {
    const { stint, user } = await startWithUser()
    const names = { editor: 'godot', operating_system: 'Chrome OS', machine: 'C++ box' }
    await user.send([beat('10:00', 'shop', names), beat('10:05', 'shop', names)], {
      'user-agent': 'curl/8.5.0',
    })
    const other = await stint.signUp()
    await importFile(stint, other, await exportedText(stint, user))
    for (const each of [user, other]) {
      expect((await each.get('/user/editors')).body.data).toMatchObject([
        { editor: 'Godot', operatingSystem: 'ChromeOS', machine: 'C++ box' },
      ])
    }
    expect((await user.get('/notifications')).body.data).toContainEqual(
      expect.objectContaining({ message: 'First heartbeat received from C++ box' }),
    )
  })

  test('tells near repeats from repeats', async () => {
    const { user } = await startWithUser()
    const batch = [
      beat('10:00:00.100'),
      beat('10:00:00.100'),
      beat('10:00:00.900'),
      beat('10:00:00.100', 'shop', { entity: 'b.ts' }),
    ]
    await user.send(batch)
    const { revision } = await user.stats()
    await user.send(batch)
    expect([await user.storedCount(), (await user.stats()).revision]).toEqual([3, revision])
  })

  test('keeps the fuller of two copies, whichever comes first', async () => {
    const { stint, user } = await startWithUser()
    const [bare, full] = [
      { entity: 'a.ts', time: at('10:00') },
      { entity: 'a.ts', time: at('10:00'), project: 'shop', characters_typed: 7 },
    ]
    for (const [each, order] of [
      [user, [bare, full]],
      [await stint.signUp(), [full, bare]],
    ]) {
      for (const item of [...order, beat('10:02')]) await each.send([item])
      const stats = await each.stats()
      expect([minutes(stats.projectStats), stats.summary.totalCharactersTyped]).toEqual([{ shop: 2 }, 7])
    }
  })

  test('stores a full batch in which every item has a context, a client and a project of its own', async () => {
    const { user } = await startWithUser()
    await user.send(
      beats('2026-03-01T00:00Z', 1000, 60).map((item, index) => ({
        ...item,
        project: `p${index}`,
        user_agent: `e${index}/1`,
      })),
    )
    const stats = await user.stats()
    expect([stats.summary.totalDuration, Object.keys(stats.projectStats).length]).toEqual([999 * MINUTE, 999])
  })
})

describe('requests', () => {
  test('refuses more than 1,000 items or 5 MB, and a body that is not JSON', async () => {
    const { user } = await startWithUser()
    const answer = async body => user.plugin.post(BULK, body, { 'content-type': 'application/json' })
    expect(await answer(beats('10:00', 1001, 1))).toMatchObject({
      status: 413,
      body: { message: expect.stringContaining('up to 1000') },
    })
    expect(await answer(' '.repeat(5 * 1024 * 1024 + 1))).toMatchObject({
      status: 413,
      body: { code: 'too_large' },
    })
    expect(await answer('[{')).toMatchObject({ status: 400, body: { message: 'The body is not valid JSON' } })
    expect((await answer('7')).status).toBe(400)
    expect((await answer('['.repeat(1e6))).body.message).toBe('The body is nested more than 32 levels deep')
    expect((await answer([{ entity: '"\\' + '['.repeat(99) }])).status).toBe(202)
    expect(await answer([])).toMatchObject({ status: 202, body: { responses: [] } })
    expect(await user.storedCount()).toBe(0)
  })

  test('unpacks gzip up to the same size, and names what it cannot unpack', async () => {
    const { user } = await startWithUser()
    const send = (body, encoding = 'gzip') =>
      user.plugin.post(BULK, body, { 'content-type': 'application/json', 'content-encoding': encoding })
    const full = JSON.stringify([beat('10:00')]).padEnd(5 * 1024 * 1024)
    expect((await send(gzipSync(full))).status).toBe(202)
    // A proxy has unpacked this one.
    expect((await send(JSON.stringify([beat('10:01')]))).status).toBe(202)
    const fiveGigabytes = Buffer.concat(Array(1000).fill(gzipSync(Buffer.alloc(5_000_000))))
    for (const [answer, status, message] of [
      [await send(gzipSync(`${full} `)), 413, /unpacked body is larger/],
      [await send(fiveGigabytes), 413, /unpacked body is larger/],
      [await send(gzipSync('[]').subarray(0, -4)), 400, /damaged or cut short/],
      [await send(deflateSync('[]'), 'deflate'), 415, /packed with deflate/],
    ]) {
      expect(answer).toMatchObject({ status, body: { message: expect.stringMatching(message) } })
    }
    expect(await user.storedCount()).toBe(2)
  })

  test('serves all four bases, and the addresses that the older CLI posts to', async () => {
    const { stint, user } = await startWithUser()
    const headers = { authorization: `Basic ${btoa(user.key)}` }
    let sent = 0
    for (const base of ['/api/v1', '/api', '/api/compat/wakatime/v1', '/api/hackatime/v1']) {
      for (const path of [BULK, '/users/current/heartbeats', '/heartbeat', '']) {
        const payload = [{ ...beat('10:00'), time: at('10:00') + sent++ }]
        expect(
          (await stint.app.inject({ method: 'POST', url: base + path, headers, payload })).statusCode,
          base + path,
        ).toBe(202)
      }
      expect(
        (await stint.app.inject({ url: `${base}/users/current/statusbar/today`, headers })).statusCode,
      ).toBe(200)
    }
    expect(await user.storedCount()).toBe(16)
  })

  test('takes a key in every form that plugins send, and keeps it out of the log', async () => {
    const { stint, user } = await startWithUser()
    const { key } = user
    for (const authorization of [
      `Basic ${btoa(key)}`,
      `Basic ${btoa(`${key}:`)}`,
      `Bearer ${key}`,
      `Bearer ${btoa(key)}`,
      `Basic ${btoa(`waka_${key}`)}`,
    ]) {
      expect((await stint.post(BULK, [], { authorization })).status, authorization).toBe(202)
    }
    expect((await stint.post(`${BULK}?api_key=${key}`, [])).status).toBe(202)
    expect(stint.logs.join()).toContain('heartbeats.bulk')
    expect(stint.logs.join()).not.toContain(key)
  })

  test('work sent with a revoked key arrives once with a good one', async () => {
    const { stint, user } = await startWithUser()
    const [{ id }] = (await user.get('/user/api-keys')).body.data
    await user.delete(`/user/api-keys/${id}`)
    const queue = [beat('10:00'), beat('10:10')]
    expect((await user.plugin.post(BULK, queue)).status).toBe(401)
    const reconnected = await stint.asUser(user.token)
    await reconnected.send(queue)
    await reconnected.send(queue)
    expect((await user.stats()).summary.totalDuration).toBe(10 * MINUTE)
  })

  test('takes one heartbeat alone', async () => {
    const { user } = await startWithUser()
    expect(await user.plugin.post('/users/current/heartbeats', beat('10:00'))).toMatchObject({
      status: 201,
      body: { data: { id: expect.any(String) } },
    })
    expect(await user.plugin.post('/users/current/heartbeats', { entity: 'a' })).toMatchObject({
      status: 400,
      body: { message: 'time is required' },
    })
  })

  test("takes the browser extension's plain text", async () => {
    const { stint, user } = await startWithUser()
    const visit = time => ({
      id: 'x',
      entity: 'https://example.org',
      type: 'domain',
      time: `${at(time)}.5`,
      project: '<<LAST_PROJECT>>',
      plugin: 'Firefox/141.0 linux_x86-64 firefox-wakatime/4.1.0',
    })
    await stint.post(`${BULK}?api_key=${user.key}`, JSON.stringify([visit('10:00'), visit('10:04')]), {
      'content-type': 'text/plain;charset=UTF-8',
    })
    const stats = await user.stats()
    expect([stats.categoryStats, stats.editorStats]).toEqual([
      { browsing: { duration: 4 * MINUTE, files: 0 } },
      { Firefox: { duration: 4 * MINUTE, files: 0 } },
    ])
  })

  test("takes VS Code for the Web's preflight and twice-encoded body, and opens no other route to other sites", async () => {
    const { stint, user } = await startWithUser()
    const headers = {
      origin: 'https://editor.example',
      'access-control-request-method': 'POST',
      'access-control-request-headers': 'content-type,x-machine-name',
    }
    const preflight = path => stint.app.inject({ method: 'OPTIONS', url: `/api/v1${path}`, headers })
    expect((await preflight(BULK)).headers).toMatchObject({
      'access-control-allow-origin': '*',
      'access-control-allow-headers': 'content-type,x-machine-name',
    })
    expect((await preflight('/user/signin')).headers).not.toHaveProperty('access-control-allow-origin')

    const edit = time => ({
      entity: '/repo/lib/a.ts',
      time: at(time),
      alternate_project: 'shop',
      project_folder: '/repo',
      lines_in_file: 9,
    })
    const body = JSON.stringify(JSON.stringify([edit('10:00'), edit('10:01')]))
    const answer = await stint.post(`${BULK}?api_key=${user.key}`, body, {
      'content-type': 'application/json',
      origin: headers.origin,
    })
    expect(answer.headers['access-control-allow-origin']).toBe('*')
    expect(minutes((await user.stats()).folderStats)).toEqual({ 'shop/lib': 1 })
  })

  test('reads a machine name however it was escaped, and an editor from each item', async () => {
    const { user } = await startWithUser()
    const spellings = ['Zo%C3%AB+box', 'Zo%25C3%25AB%2Bbox', Buffer.from('Zoë box').toString('latin1')]
    for (const [index, name] of spellings.entries()) {
      await user.send(
        [beat(`10:0${index}`, 'shop', { user_agent: index ? undefined : 'helix-wakatime/1' })],
        {
          'x-machine-name': name,
          'user-agent': 'wakatime/v2 (darwin-24-arm64) go1.24 vscode/1 vscode-wakatime/25',
        },
      )
    }
    expect((await user.get('/user/editors')).body.data).toEqual([
      {
        machine: 'Zoë box',
        editor: 'VS Code',
        operatingSystem: 'macOS',
        lastHeartbeatAt: '2026-03-12T10:02:00.000Z',
      },
      {
        machine: 'Zoë box',
        editor: 'Helix',
        operatingSystem: 'Unknown',
        lastHeartbeatAt: '2026-03-12T10:00:00.000Z',
      },
    ])
  })

  test('answers 503 and stores nothing when a write fails part of the way', async () => {
    const { stint, user } = await startWithUser()
    const queue = [beat('10:00'), beat('10:10')]
    await sql`alter table day_totals rename to out_of_order`.execute(stint.db)
    expect((await user.plugin.post(BULK, queue)).status).toBe(503)
    expect(await user.storedCount()).toBe(0)
    await sql`alter table out_of_order rename to day_totals`.execute(stint.db)
    await user.send(queue)
    expect((await user.stats()).summary.totalDuration).toBe(10 * MINUTE)
  })
})

describe("plugins' other calls", () => {
  test("gives today's time in the user's zone, in the types that plugins decode", async () => {
    const { user } = await startWithUser({ timezone: 'PST' })
    await user.send([
      ...beats('06:55', 14, 600, 'shop', { dependencies: ['zod'] }),
      beat('09:05:09', 'shop', { category: 'ai coding' }),
      beat('09:05:10'),
    ])
    const { body } = await user.plugin.get('/users/current/statusbar/today')
    expect(body).toMatchObject({
      has_team_features: false,
      data: {
        has_team_features: false,
        grand_total: {
          total_seconds: 7510,
          text: '2 hrs 5 mins',
          digital: '2:05:10',
          decimal: '2.09',
          hours: 2,
          minutes: 5,
        },
        range: { date: '2026-03-12', start: '2026-03-12T07:00:00.000Z', timezone: 'America/Los_Angeles' },
        categories: [
          { name: 'Coding', percent: 99.99, seconds: 9 },
          { name: 'AI Coding', text: '1 sec' },
        ],
        dependencies: [{ name: 'zod', total_seconds: 7509 }],
      },
    })
  })

  test('lists nothing, rather than null, on a day without work', async () => {
    const { user } = await startWithUser()
    const { data } = (await user.plugin.get('/users/current/statusbar/today')).body
    expect(data).toMatchObject({
      grand_total: { text: '0 secs' },
      categories: [],
      projects: [],
      machines: [],
    })
  })

  test('names no file experts, and discards crash reports', async () => {
    const { stint, user } = await startWithUser()
    expect((await user.plugin.post('/users/current/file_experts', { entity: 'a.ts' })).body).toEqual({
      data: [],
    })
    expect((await stint.post('/plugins/errors', { logs: '/home/private-path' })).status).toBe(201)
    expect(stint.logs.join() + (await stint.dump())).not.toContain('private-path')
  })
})
