import { mkdtempSync, readFileSync, rmSync, truncateSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import { Readable } from 'node:stream'
import { buffer } from 'node:stream/consumers'
import { gzipSync } from 'node:zlib'
import { afterAll, describe, expect, test } from 'vitest'
import { ZipFile } from 'yazl'
import { readImportFile } from '../../../server/edges/imports/files/read-file'
import { readWakaTimeDump } from '../../../server/edges/imports/files/wakatime-dump'
import { ImportError } from '../../../server/edges/imports/records'
import { readImportedItem } from '../../../server/features/heartbeats/read-item'
import { parseUserAgent } from '../../../server/time/senders/user-agent'

const folder = mkdtempSync(join(tmpdir(), 'stint-files-'))
const path = join(folder, 'upload')
afterAll(() => rmSync(folder, { recursive: true }))

const samples = ['wakatime.json', 'wakapi.csv', 'hackatime.json', 'stint.jsonl']
const sample = name => readFileSync(new URL(`samples/${name}`, import.meta.url), 'utf8')
const [wakatime, wakapi, hackatime] = samples.map(sample)

async function read(content, { size = 0, encoding = undefined } = {}) {
  writeFileSync(path, content)
  if (size) truncateSync(path, size)
  const records = []
  let error, readAs
  try {
    for await (const batch of readImportFile(path, encoding)) {
      records.push(...batch.records)
      readAs = batch.encoding ?? readAs
    }
  } catch (thrown) {
    if (!(thrown instanceof ImportError)) throw thrown
    error = thrown.message
  }
  const of = kind => records.filter(record => record.kind === kind)
  return { records, error, readAs, heartbeats: of('heartbeat'), unreadable: of('unreadable') }
}

const withoutPlaces = async content => (await read(content)).records.map(record => ({ ...record, place: '' }))

function zip(files, options = {}) {
  const archive = new ZipFile()
  for (const [name, content] of Object.entries(files)) archive.addBuffer(Buffer.from(content), name, options)
  archive.end()
  return buffer(archive.outputStream)
}

async function zipWithListing(change) {
  const bytes = await zip({ 'a.csv': wakapi })
  change(bytes.subarray(bytes.indexOf('PK\x01\x02')))
  return bytes
}

test("gives WakaTime's zone and timeout, and never takes an id for a name", async () => {
  const { records, heartbeats } = await read(wakatime)
  expect(records[0].rules).toEqual({ timezone: 'Europe/Lisbon', idleTimeoutMinutes: 5 })
  expect(heartbeats[1]).toMatchObject({
    item: { time: 1767258061.25 },
    sender: { userAgent: null, machine: null },
    isWholeSecond: false,
    place: '2026-01-01, item 2',
  })
})

test('reads a dump that arrives byte by byte, and resolves its ids', async () => {
  const names = { userAgents: new Map([['ua-1', 'vim/9']]), machines: new Map([['m-2', 'desk']]) }
  const bytes = Readable.from([...Buffer.from(wakatime)].map(byte => Buffer.of(byte)))
  const records = []
  for await (const batch of readWakaTimeDump(bytes, names)) records.push(...batch)
  expect(records.slice(1).map(({ item, sender }) => [item.entity, sender.userAgent, sender.machine])).toEqual(
    [
      ['/src/café/menu.ts', 'vim/9', null],
      ['/src/shop/a, "b".md', 'vim/9', 'desk'],
      ['/src/shop/größe.py', null, null],
    ],
  )
})

test("unescapes Wakapi's machines, and takes its zeros for unknown", async () => {
  expect((await read(wakapi)).heartbeats[1]).toMatchObject({
    item: { entity: '/src/shop/a, "b".md', time: 1767258061, lines: null, line_additions: null },
    sender: { machine: 'Zoë box' },
    isWholeSecond: true,
  })
})

test("takes a dump's ids for names where they are whole user agents, and its zeros and unknowns for nothing", async () => {
  const user_agent_id = 'wakatime/v1.98.2 (linux-6.8.0) go1.22.4 emacs-wakatime/1.0.2'
  const sent = {
    entity: 'a',
    time: 1767258007,
    line_additions: 0,
    human_line_changes: 50,
    language: 'unknown',
  }
  const heartbeats = [
    { ...sent, user_agent_id, machine_name_id: 'Zo%C3%AB+box' },
    { ...sent, user_agent_id, machine_name_id: 'unknown' },
    { ...sent, time: 0 },
    { ...sent, time: '0001-01-01T00:00:00Z' },
  ]
  const result = await read(JSON.stringify({ days: [{ heartbeats }] }))
  expect(result.heartbeats).toMatchObject([
    {
      item: { line_additions: null, human_line_changes: 50, language: null },
      sender: { userAgent: user_agent_id, machine: 'Zoë box' },
    },
    { sender: { machine: null } },
  ])
  expect(result.unreadable.map(({ reason }) => reason)).toEqual(['time is missing', 'time is missing'])
})

test.each(['1767258007000', '1767258007000000', '1767258007000000000'])(
  'reads the time %s in its unit',
  async time => {
    for (const file of [`entity,time\na,${time}\n`, `{"heartbeats":[{"entity":"a","time":${time}}]}`])
      expect((await read(file)).heartbeats).toMatchObject([
        { item: { time: 1767258007 }, isWholeSecond: true },
      ])
  },
)

test("takes WakaTime's daily totals from a zip that also holds its heartbeats", async () => {
  const daily = JSON.stringify({
    days: ['1970-01-03', '03/01/1970'].map(date => ({ date, grand_total: { total_seconds: '61.5' } })),
  })
  const { records, heartbeats, unreadable } = await read(await zip({ daily, wakatime }))
  expect([heartbeats.length, unreadable]).toEqual([3, []])
  expect(records).toContainEqual({ kind: 'totals', days: [[2, 61_500]] })
  expect(records).toContainEqual(expect.objectContaining({ kind: 'lostTotal', at: 'day 2' }))
})

test('refuses a packed file of blank lines before reading a row, and only counts those of a plain one', async () => {
  const padded = (lines, blank = '\n') => `entity,time\n${blank.repeat(lines)}a,1767258007\n`
  const packed = gzipSync(padded(5_000_000))
  for (const file of [packed, await zip({ a: padded(5_000_000) }), await zip({ a: packed })])
    expect(await read(file)).toMatchObject({ records: [], error: expect.stringContaining('400 times') })
  for (const blank of ['\n', '\r', '\r\n', ',\r\n', '"",""\n'])
    expect((await read(padded(200_000, blank))).heartbeats, blank).toMatchObject([{ place: 'line 200002' }])
})

const softwareOf = record => parseUserAgent(readImportedItem(record, Date.now()).sent.userAgent)

test("keeps Hackatime's editor and system where it has no user agent", async () => {
  const record = (await read(hackatime)).heartbeats[1]
  expect([record.item.time, record.isWholeSecond]).toEqual([1767258061, true])
  expect(softwareOf(record)).toEqual({
    editor: 'Android Studio',
    operatingSystem: 'WSL',
    agent: null,
    model: null,
  })
})

test.each([
  ['opus/4-6 claude-code/2.1.0', '', { editor: 'Claude Code', agent: 'Claude Code', model: 'opus 4.6' }],
  [
    'wakatime/v2.0.0 opus/4-6 vscode/1.101.2 claude-code/2.1.0',
    'vscode',
    { editor: 'VS Code', agent: 'Claude Code', model: 'opus 4.6' },
  ],
  [
    'wakatime/v1.118.3 (darwin-24.3.0-arm64) go1.24.2',
    'Android Studio',
    { editor: 'Android Studio', agent: null, model: null },
  ],
  [
    'wakatime/v1.0.0 (unknown-unknown) vscode/1.101.2',
    'vscode',
    { editor: 'VS Code', agent: null, model: null },
  ],
  [
    'Mozilla/5.0 (Macintosh) AppleWebKit/537.36 Chrome/140.0.0.0 Safari/537.36',
    'Chrome',
    { editor: 'Chrome', agent: null, model: null },
  ],
])("adds what Hackatime's user agent %j lacks, and keeps the rest", async (user_agent, editor, software) => {
  const file = JSON.parse(hackatime)
  Object.assign(file.heartbeats[0], { user_agent, editor })
  const [record] = (await read(JSON.stringify(file))).heartbeats
  expect(softwareOf(record)).toEqual({ ...software, operatingSystem: 'macOS' })
})

describe.each(samples)('%s reads the same', name => {
  test.each([
    ['with a byte-order mark', text => `\ufeff${text}`],
    ['as UTF-16', text => Buffer.from(`\ufeff${text}`, 'utf16le')],
    ['as big-endian UTF-16 with no mark', text => Buffer.from(text, 'utf16le').swap16()],
    ['as Windows-1252', text => Buffer.from(text, 'latin1')],
    ['with blank rows and CRLF', text => text.replaceAll('\n', '\r\r\n')],
    ['gzipped', text => gzipSync(text)],
    ['zipped', text => zip({ 'README.txt': 'Mine', '__MACOSX/a/._b': '\0', 'a/b': text })],
    ['gzipped in a zip', text => zip({ a: gzipSync(text) })],
  ])('%s', async (_form, save) => {
    const clean = await withoutPlaces(sample(name))
    expect(clean).toHaveLength(4)
    expect(await withoutPlaces(await save(sample(name)))).toEqual(clean)
  })
})

describe('the encoding', () => {
  const table = name => `entity,time\n${name},1767258007\n`
  const bytes = name => Buffer.from(table(name), 'latin1')
  const asciiRows = `${'a'.repeat(1000)},1767258007\n`.repeat(600)
  const late = `entity,time\n${asciiRows}café,1767258007\n`

  test.each([
    ['ASCII', table('a'), undefined, 'utf-8', 'a'],
    ['one Western letter', bytes('S\xf8ren'), undefined, 'windows-1252', 'Søren'],
    ['signs that Latin-1 lacks', bytes('\x80 \x8cuvre \x96'), undefined, 'windows-1252', '€ Œuvre –'],
    ['a late Western letter', Buffer.from(late, 'latin1'), undefined, 'windows-1252', 'café'],
    [
      'a late Western letter, gzipped',
      gzipSync(Buffer.from(late, 'latin1')),
      undefined,
      'windows-1252',
      'café',
    ],
    ['a late UTF-8 letter', late, undefined, 'utf-8', 'café'],
    ['UTF-16 with no mark', Buffer.from(table('ř'), 'utf16le'), undefined, 'utf-16le', 'ř'],
    ['a replacement character', table('a\ufffd'), undefined, 'utf-8', 'a\ufffd'],
    ['a chosen code page', bytes('P\xf8ehled'), 'windows-1250', 'windows-1250', 'Přehled'],
    ['chosen Shift JIS', bytes('\x93\xfa\x96\x7b'), 'shift_jis', 'shift_jis', '日本'],
    ['a mark against the choice', `\ufeff${table('ř')}`, 'windows-1250', 'utf-8', 'ř'],
  ])('is reported for %s', async (_kind, content, encoding, expected, entity) => {
    const { readAs, heartbeats } = await read(content, { encoding })
    expect([readAs, heartbeats.at(-1).item.entity]).toEqual([expected, entity])
  })

  test('is found for each export in a zip', async () => {
    const { readAs, heartbeats } = await read(
      await zip({ readme: Buffer.from('Mine!', 'utf16le'), a: table('é'), b: bytes('é') }),
    )
    expect(readAs).toBe('utf-8, windows-1252')
    expect(heartbeats.map(({ item }) => item.entity)).toEqual(['é', 'é'])
  })
})

test('a stray quote costs one row, and later rows keep their line numbers', async () => {
  const rows = ['"stray,1767258001', 'a,1767258002', ' "b\r\nc" ,1767258003', '5" disk,"1767258004"', 'd,x']
  const { heartbeats, unreadable } = await read(`entity,time\r\n${rows.join('\r\n')}\r\n`)
  expect(heartbeats.map(({ item, place }) => [item.entity, place])).toEqual([
    ['a', 'line 3'],
    ['b\nc', 'line 4'],
    ['5" disk', 'line 6'],
  ])
  expect(unreadable.map(({ place }) => place)).toEqual(['line 2 (""stray,1767258001")', 'line 7 ("x")'])
})

test('a heartbeat that is not valid JSON costs only itself', async () => {
  const { heartbeats, unreadable } = await read(wakatime.replace('1234', 'NaN'))
  expect(unreadable).toMatchObject([{ reason: 'is not valid JSON' }])
  expect(heartbeats).toHaveLength(2)
})

test("reads a spreadsheet's title, header, separators and truth values", async () => {
  const { heartbeats } = await read(
    'My time;;\n\nTime;Is Write;ENTITY;Lines\n1.767.258.007,5;WAHR;"a\nb";１２\n',
  )
  expect(heartbeats).toMatchObject([
    { item: { time: 1767258007.5, is_write: true, entity: 'a\nb', lines: 12 }, isWholeSecond: false },
  ])
})

test.each([
  ['a,1.77E+09', 'rounded by a spreadsheet', 'line 2 ("1.77E+09")'],
  ['a,2026-01-01 09:00:07', 'has no zone', 'line 2 ("2026-01-01 09:00:07")'],
  ['a,01/02/2026 09:00', 'several moments', 'line 2 ("01/02/2026 09:00")'],
  ['a,2026-02-30T09:00:00Z', 'not a real date', 'line 2 ("2026-02-30T09:00:00Z")'],
  ['a,46023.375', 'too small', 'line 2 ("46023.375")'],
  ['a,1767258007,5', 'more cells', 'line 2'],
  ['"a,1767258007', 'quotation mark', 'line 2 (""a,1767258007")'],
  ['\xcf\xf0\xe8\xe2\xe5\xf2,1767258007', 'name the right encoding', 'line 2'],
])('says why it cannot read %j, and goes on', async (row, reason, place) => {
  const { unreadable, heartbeats } = await read(
    Buffer.from(`entity,time\n${row}\nb,1767258061\n`, 'latin1'),
    { encoding: 'utf-8' },
  )
  expect(unreadable).toMatchObject([{ reason: expect.stringContaining(reason), place }])
  expect(heartbeats).toHaveLength(1)
})

test.each(samples)('passes over an endless string in %s', async name => {
  const { records, unreadable } = await read(sample(name).replace('menu', 'x'.repeat(1_100_000)))
  expect(unreadable).toMatchObject([{ reason: 'is longer than 1,000,000 characters' }])
  expect(records).toHaveLength(4)
})

test.each([
  ['cut-off JSON', () => wakatime.slice(0, wakatime.indexOf('größe')), 'cut off', 2],
  ['a cut-off table', () => wakapi.slice(0, -60), 'middle of line 4', 2],
  ['a cut-off gzip', () => gzipSync(wakapi).subarray(0, -8), 'cut off', 3],
  ['a cut-off zip', async () => (await zip({ a: wakapi })).subarray(0, -30), 'cut off', 0],
  ['a wrong checksum', () => zipWithListing(entry => entry.writeUInt32LE(1, 16)), 'damaged', 0],
  ['an encrypted zip', () => zipWithListing(entry => (entry[8] |= 1)), 'encrypted', 0],
  ['a zip that declares 3 GB', () => zipWithListing(entry => entry.writeUInt32LE(3e9, 24)), '2 GB', 0],
  ['a zip that understates', () => zipWithListing(entry => entry.writeUInt32LE(9, 24)), 'more than', 0],
  ['daily totals', () => '{"days":[{"date":"2026-01-01","grand_total":{}}]}', 'choose "Heartbeats"', 0],
  ['a missing column', () => wakapi.replace('time', 'when'), 'no column "time"', 0],
  ['a workbook', () => zip({ 'xl/workbook.xml': '<a/>' }), 'Save its sheet as CSV', 0],
  ['a web page', () => '<!DOCTYPE html><p>Sign in', 'web page', 0],
  ['other JSON', () => '{"name":"shop"}', 'no list of heartbeats', 0],
  ['an empty file', () => '', 'empty', 0],
])('names the cause for %s', async (_kind, make, cause, readable) => {
  const { error, heartbeats } = await read(await make())
  expect(error).toContain(cause)
  expect(heartbeats).toHaveLength(readable)
})

test('refuses a file over 2 GB before reading any of it', async () => {
  expect(await read(wakapi, { size: 2 ** 31 + 1 })).toMatchObject({
    records: [],
    error: expect.stringContaining('2 GB'),
  })
})
