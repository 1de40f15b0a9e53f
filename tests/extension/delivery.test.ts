import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs'
import { join } from 'node:path'
import { describe, expect, test } from 'vitest'
import { Api } from '../../extension/src/delivery/api'
import { DiskQueue } from '../../extension/src/delivery/queue'
import { Recorder } from '../../extension/src/delivery/recorder'
import { Sender } from '../../extension/src/delivery/sender'
import { createAlias } from '../../extension/src/privacy/aliases'
import { withWakaTimeRules } from '../../extension/src/privacy/wakatime-rules'
import { entries, filePlace, manualClock, rules, scratchFolder, START } from './support'

const GOOD = { server: 'https://stint.example', token: 'good' }
const REVOKED = { ...GOOD, token: 'revoked' }

/** One window, from recorder to sender, before a server that keeps the bulk contract. */
function openWindow(overrides = {}, folder = scratchFolder()) {
  const state = {
    connection: GOOD,
    settings: {},
    itemStatus: () => 201,
    intercept: () => undefined,
    ...overrides,
  }
  const [requests, stored, warnings] = [[], [], []]

  async function server(url, init) {
    requests.push({ url, ...init })
    const items = JSON.parse(init.body ?? '[]')
    const intercepted = state.intercept(items)
    if (intercepted) return intercepted
    if (init.headers.Authorization !== `Basic ${btoa('good')}`) return Response.json({}, { status: 401 })
    if (init.method === 'GET') return Response.json({ data: { grand_total: { total_seconds: 600 } } })
    stored.push(...items.filter(item => state.itemStatus(item) === 201))
    return Response.json({ responses: items.map(item => [{}, state.itemStatus(item)]) }, { status: 202 })
  }

  const clock = manualClock()
  const warn = message => warnings.push(message)
  const queue = new DiskQueue(join(folder, 'queue'), clock, warn)
  const shared = { queue, rules: () => (state.rules ?? rules)(state.settings) }
  const sender = new Sender({
    ...shared,
    clock,
    warn,
    api: new Api(server, { machineName: 'Büro PC', userAgent: 'stint/1' }),
    alias: createAlias(folder),
    connection: () => state.connection,
    onStatus: status => (state.status = status),
  })
  const recorder = new Recorder({
    ...shared,
    userAgent: 'stint/1',
    onQueued: () => void sender.sync(),
    onDiskError: warn,
  })
  async function record(place, details = {}) {
    recorder.record({ timeMs: clock.now(), place, category: 'coding', isWrite: false, ...details })
    await recorder.finished()
    await sender.sync()
  }
  return { state, folder, clock, queue, sender, record, requests, stored, warnings }
}

const FILE = filePlace('/w/shop/src/a.ts')

describe('what is sent', () => {
  test('a heartbeat has exactly the documented fields', async () => {
    const { record, requests, stored, state } = openWindow()
    const counts = { linesAdded: 2, linesRemoved: 1, charactersTyped: 14 }
    await record({ ...FILE, position: { lines: 88, line: 12, column: 7 } }, { timeMs: START + 481, counts })
    expect(requests[0]).toMatchObject({
      url: 'https://stint.example/api/v1/users/current/heartbeats.bulk',
      headers: { 'X-Machine-Name': 'B%C3%BCro%20PC' },
    })
    expect(stored).toEqual([
      {
        entity: 'src/a.ts',
        type: 'file',
        time: 1772445600.481,
        category: 'coding',
        is_write: false,
        project: 'shop',
        language: 'TypeScript',
        lines: 88,
        lineno: 12,
        cursorpos: 7,
        line_additions: 2,
        line_deletions: 1,
        characters_typed: 14,
        user_agent: 'stint/1',
      },
    ])
    expect(state.status).toEqual({ state: 'online', secondsToday: 600, queued: 0 })
  })

  test.each([
    ['C:\\w\\shop\\src\\a.ts', 'c:\\w\\shop'],
    ['c:/w/shop/src/a.ts', 'C:\\w\\shop\\'],
    ['\\\\wsl$\\Ubuntu\\w\\shop\\src\\a.ts', '\\\\wsl$\\Ubuntu\\w\\shop'],
  ])('%s is src/a.ts in shop', async (path, workspaceFolder) => {
    const { record, stored } = openWindow()
    await record(filePlace(path, { workspaceFolder }))
    expect(stored).toMatchObject([{ entity: 'src/a.ts', project: 'shop' }])
  })

  test("thesis.cls in the editor's TeX mode is TeX", async () => {
    const { record, stored } = openWindow()
    await record(filePlace('/w/shop/thesis.cls', { languageId: 'tex' }))
    expect(stored).toMatchObject([{ language: 'TeX' }])
  })

  test('overlong names are cut to the limits of the server', async () => {
    const { record, stored } = openWindow()
    const workspaceFolder = `/${'p'.repeat(300)}`
    await record(filePlace(`${workspaceFolder}/${'d/'.repeat(3000)}a.ts`, { workspaceFolder }))
    expect([stored[0].entity.length, stored[0].entity.slice(-5), stored[0].project.length]).toEqual([
      4096,
      '/a.ts',
      255,
    ])
  })
})

describe('nothing is lost', () => {
  test.each([
    ['no token', undefined, 'disconnected'],
    ['a revoked token', REVOKED, 'refused'],
  ])('work with %s arrives once after a restart with a good one', async (_name, connection, expected) => {
    const before = openWindow({ connection })
    await before.record(FILE)
    await before.record(FILE, { timeMs: START + 600_000 })
    expect(before.state.status).toMatchObject({ state: expected, queued: 2 })

    const after = openWindow({}, before.folder)
    await after.sender.sync()
    await after.sender.retryNow()
    expect(after.stored.map(item => item.time - START / 1000).sort()).toEqual([0, 600])
  })

  test.each([
    [
      'no answer',
      () => Promise.reject(new TypeError('fetch failed', { cause: new Error('refused') })),
      'refused',
    ],
    ['status 400', () => new Response('', { status: 400 }), 'status 400'],
    ['status 413 for one heartbeat', () => new Response('', { status: 413 }), 'status 413'],
    ['status 503', () => new Response('', { status: 503 }), 'status 503'],
    [
      'a redirect',
      () => Response.redirect('https://other.example/', 302),
      'redirects to https://other.example/',
    ],
    ['a captive portal', () => new Response('<html>'), 'not as a Stint server'],
    ['too few results', () => Response.json({ responses: [] }, { status: 202 }), 'did not store 1'],
  ])('%s keeps the heartbeat and names the cause', async (_name, intercept, reason) => {
    const { record, state } = openWindow({ intercept })
    await record(FILE)
    expect(state.status).toEqual({ state: 'offline', queued: 1, reason: expect.stringContaining(reason) })
  })

  test('backs off up to five minutes however much is typed, then recovers by itself', async () => {
    const { record, state, clock, sender, requests, stored } = openWindow({
      intercept: () => new Response('', { status: 503 }),
    })
    const waits = []
    for (let round = 0; round < 8; round++) {
      await record(FILE)
      await record(FILE)
      waits.push(clock.nextTimerInMs() / 1000)
      expect(requests).toHaveLength(round + 1)
      clock.advance(clock.nextTimerInMs())
    }
    state.intercept = () => undefined
    await sender.sync()
    expect(waits).toEqual([5, 10, 20, 40, 80, 160, 300, 300])
    expect(stored).toHaveLength(16)
    expect(state.status).toMatchObject({ state: 'online', queued: 0 })
  })

  test('25 invalid heartbeats do not block the 2 valid ones behind them', async () => {
    const { queue, sender, stored, state, warnings } = openWindow({
      itemStatus: item => (item.time < START / 1000 + 25 ? 400 : 201),
    })
    await queue.add(entries(27))
    await sender.sync()
    expect([stored.length, warnings.length, state.status.queued]).toEqual([2, 25, 0])
  })

  test('only the heartbeat that the server failed to store is sent again', async () => {
    const { queue, sender, stored, state } = openWindow({
      itemStatus: item => (item.time === START / 1000 ? 500 : 201),
    })
    await queue.add(entries(3))
    await sender.sync()
    state.itemStatus = () => 201
    await sender.retryNow()
    expect(stored.map(item => item.time - START / 1000)).toEqual([1, 2, 0])
  })

  test('a long queue passes a proxy with a small body limit', async () => {
    const intercept = items => items.length > 100 && new Response('', { status: 413 })
    const { queue, sender, stored, requests } = openWindow({ intercept })
    await queue.add(entries(1200))
    await sender.sync()
    expect(new Set(stored.map(item => item.time)).size).toBe(1200)
    expect(Math.max(...requests.map(request => JSON.parse(request.body ?? '[]').length))).toBe(500)
  })

  test('what the disk refused is written once it works again', async () => {
    const { folder, record, sender, stored, warnings } = openWindow()
    writeFileSync(join(folder, 'queue'), 'a file where the folder should be')
    await record(FILE)
    expect(warnings[0]).toContain('Could not write to the queue')
    rmSync(join(folder, 'queue'))
    await record(FILE, { timeMs: START + 1000 })
    await sender.retryNow()
    expect(stored).toHaveLength(2)
  })
})

describe('privacy', () => {
  const HIDE = { hideProjectNames: ['secret-client/'] }

  async function workInSecret({ record }) {
    const root = join(scratchFolder(), 'secret-client')
    const file = filePlace(join(root, 'secret-client/main.secret-client'), { workspaceFolder: root })
    await record(file)
    await record(file, { category: 'debugging' })
    await record({ kind: 'terminal', path: root, workspaceFolder: root }, { category: 'terminal' })
  }

  test.each([
    ['all along', HIDE, HIDE],
    ['only while the work was done', HIDE, {}],
    ['only after the work was queued', {}, HIDE],
  ])('with hiding on %s, the name is in no request', async (_name, whenRecorded, whenSent) => {
    const window = openWindow({ connection: undefined, settings: whenRecorded })
    await workInSecret(window)
    Object.assign(window.state, { connection: GOOD, settings: whenSent })
    await window.sender.retryNow()
    expect(window.stored).toHaveLength(3)
    expect(new Set(window.stored.map(item => item.project)).size).toBe(1)
    expect(JSON.stringify(window.requests)).not.toContain('secret')
  })

  test('excluded work never reaches the disk', async () => {
    const window = openWindow({ connection: undefined, settings: { exclude: ['secret-client'] } })
    await workInSecret(window)
    await window.record(FILE)
    const folder = join(window.folder, 'queue')
    const files = readdirSync(folder).map(name => readFileSync(join(folder, name), 'utf8'))
    expect(files).toEqual([expect.stringContaining('/w/shop')])
  })

  test('an exclusion added later removes queued work', async () => {
    const window = openWindow({ connection: undefined })
    await workInSecret(window)
    Object.assign(window.state, { connection: GOOD, settings: { exclude: ['secret-client'] } })
    await window.sender.retryNow()
    expect([window.stored, window.state.status.queued]).toEqual([[], 0])
  })

  test('a broken pattern holds everything back until it is fixed', async () => {
    const window = openWindow({ settings: { hideProjectNames: ['regex:secret-client('] } })
    await workInSecret(window)
    expect(window.requests).toEqual([])
    expect(window.state.status).toMatchObject({ state: 'bad-settings', queued: 3 })
    window.state.settings = HIDE
    await window.sender.retryNow()
    expect(window.stored).toHaveLength(3)
  })
})

test("a project's `.wakatime` that cannot be understood holds back only that project, until it is mended", async () => {
  const home = scratchFolder()
  const file = join(home, 'shop/.wakatime')
  mkdirSync(join(home, 'shop'))
  writeFileSync(file, '[settings]\nhide_file_names = *.ts')
  const { record, queue, sender, stored, state } = openWindow({
    rules: () => withWakaTimeRules(rules(), join(home, '.wakatime.cfg'), home),
  })
  // More than a batch waits ahead of the other project's heartbeat.
  const project = { root: join(home, 'shop'), name: 'shop' }
  await queue.add(entries(501).map(entry => ({ ...entry, project, path: join(home, 'shop/a.ts') })))
  await record(filePlace(join(home, 'shop/a.ts')))
  await queue.add([{ ...entries(1)[0], project: { root: '/w/blog', name: 'blog' }, path: '/w/blog/b.ts' }])
  await sender.sync()
  expect(state.status).toMatchObject({ state: 'bad-settings', file, queued: 502 })
  expect(stored.splice(0)).toMatchObject([{ entity: 'b.ts' }])

  writeFileSync(file, '[settings]\nhide_file_names = \\.ts$')
  await sender.sync()
  expect(stored).toMatchObject(Array(502).fill({ entity: expect.stringMatching(/^hidden-/) }))
  expect(state.status).toMatchObject({ state: 'online', queued: 0 })
})
