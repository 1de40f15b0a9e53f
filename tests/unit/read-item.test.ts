import { expect, test } from 'vitest'
import { readImportedItem, readItem } from '../../server/features/heartbeats/read-item'
import { identityKey } from '../../server/time/rule/heartbeat'
import { parseUserAgent } from '../../server/time/senders/user-agent'
import { SentHeartbeat, USER_AGENT_MAX } from '../../src/shared/api/heartbeats'

const TIME = 1773309600
const NOW_MS = TIME * 1000
const CURL = { userAgent: 'curl/8.5.0', machine: null }

function read(fields, sender = CURL) {
  const adjustments = []
  const heartbeat = readItem({ entity: 'a.ts', time: TIME, ...fields }, sender, NOW_MS, adjustments)
  return { ...heartbeat, notes: adjustments.map(({ field, outcome }) => `${field} ${outcome}`) }
}

const SIDE_FIELDS = Object.keys(SentHeartbeat.shape).filter(field => field !== 'entity' && field !== 'time')

test.each(SIDE_FIELDS)('a value of the wrong type in %s costs only that field', field => {
  expect(read({ [field]: {} })).toEqual({ ...read({}), notes: [`${field} dropped`] })
})

test.each([
  [{ line_additions: -3 }, { readings: { lineAdditions: null } }, 'line_additions dropped'],
  [{ lineno: 1.5 }, { readings: { lineNumber: null } }, 'lineno dropped'],
  [{ cursorpos: 2 ** 31 }, { readings: { cursorPosition: null } }, 'cursorpos dropped'],
  [{ is_write: 'maybe' }, { isWrite: false }, 'is_write dropped'],
  [{ project: '😀'.repeat(256) }, { sent: { project: '😀'.repeat(255) } }, 'project cut'],
  [{ project: 'sh\0op' }, { sent: { project: 'shop' } }, 'project cut'],
  [{ project: [], alternate_project: 'shop' }, { sent: { project: 'shop' } }, 'project dropped'],
  [{ category: 'C'.repeat(65) }, { sent: { category: 'c'.repeat(64) } }, 'category cut'],
  [
    { dependencies: ['zod', 7, null, 'vite'] },
    { sent: { dependencies: '["zod","vite"]' } },
    'dependencies cut',
  ],
  [
    { dependencies: 'a,'.repeat(1001) },
    { sent: { dependencies: JSON.stringify(Array(1000).fill('a')) } },
    'dependencies cut',
  ],
  [{ ai_session: 's'.repeat(256) }, { role: 'agent' }, 'ai_session cut'],
])('adjusts case %#', (fields, kept, note) => {
  expect(read(fields)).toMatchObject({ ...kept, notes: [note] })
})

test('reads what is not ambiguous without a note', () => {
  expect(read({ project: 2048, is_write: 'True', lineno: ' 12 ', lines: '', branch: '' })).toMatchObject({
    sent: { project: '2048', branch: null },
    isWrite: true,
    readings: { lineNumber: 12, lines: null },
    notes: [],
  })
})

test.each([1773309600.123, 1773309600123, '1773309600123', 1773309600123400, '1773309600123400000'])(
  'takes the time %j for the same instant',
  time => {
    expect(read({ time })).toMatchObject({ timeMs: NOW_MS + 123, notes: [] })
  },
)

test.each([
  [NOW_MS + 3_600_001, /clock/],
  [TIME * 100, /too many digits/],
  [TIME * 1e4, /too many digits/],
  [Infinity, /must be a number/],
])('rejects the time %d', (time, reason) => {
  expect(read({ time }).errors).toEqual({ time: [expect.stringMatching(reason)] })
})

test('odd heartbeats keep the identity that stored copies have', () => {
  const identity = fields => identityKey(read(fields))
  expect([
    identity({ category: '😀'.repeat(64), is_write: 'true' }),
    identity({ entity: ' half \ud83d', category: ' Debugging ', is_write: 1 }),
    identity({ ai_session: '😀'.repeat(200) }),
    identity({ ai_session: 'a\0b' }),
    identity({ ai_session: 42, type: 'URL' }),
  ]).toEqual([
    '1773309600000-fde59fb4d109833b',
    '1773309600000-5bcd229c6c55d7cd',
    '1773309600000-85b0f08c8da3a08c-cf89c5653f8a',
    '1773309600000-85b0f08c8da3a08c',
    '1773309600000-4851e2db2f0e4881-73475cb40a56',
  ])
})

const namesOf = ({ sent }) => {
  const { editor, operatingSystem, agent } = parseUserAgent(sent.userAgent ?? '')
  return [editor, operatingSystem, sent.machine, agent]
}

test("a heartbeat's own names outrank its user agent and the headers", () => {
  const sender = { userAgent: 'wakatime/2 (linux) vim/9.1.0 claude-code/2.1.0', machine: 'proxy' }
  const names = { editor: 'Quill "Q" (beta)', operating_system: 'Chrome OS', machine: 'a+b%20c' }
  expect(namesOf(read(names, sender))).toEqual(["Quill 'Q' (beta)", 'ChromeOS', 'a+b%20c', 'Claude Code'])
  expect(read({ editor: 'vim', operating_system: 'unknown' }, sender).sent).toMatchObject(sender)
  expect(namesOf(read(names, { userAgent: null, machine: null }))[0]).toBe("Quill 'Q' (beta)")

  const long = read({ user_agent: 'x'.repeat(2000), editor: 'E'.repeat(300), operating_system: 'win32' })
  expect(long.sent.userAgent).toHaveLength(USER_AGENT_MAX)
  expect(namesOf(long)).toEqual(['E'.repeat(255), 'Windows', null, null])
})

test("an imported row's names fill only what its source does not name", () => {
  const item = { entity: 'a.ts', time: TIME, editor: 'godot', operating_system: 'linux', machine: 'row' }
  const imported = sender => namesOf(readImportedItem({ item, sender, isWholeSecond: false }, NOW_MS))
  expect(imported({ userAgent: 'vim/9', machine: 'desk' })).toEqual(['Vim', 'Linux', 'desk', null])
  expect(imported(CURL)).toEqual(['Godot', 'Linux', 'row', null])
})
