import { expect, test } from 'vitest'
import { grantPlan } from '../../../server/core/allowance/allowance'
import { agentBeats } from '../../support/agents'
import { beat, beats, MINUTE, minutes } from '../../support/heartbeats'
import { importFile, importServer } from '../../support/import-runs'
import { startSource, startWakapi, summariesOf, WAKAPI_AGENT } from '../../support/source-server'
import { startWithUser } from '../../support/stint'

const allowing = { env: { STINT_ALLOW_PRIVATE_ADDRESSES: 'on' } }
const on = (date, times, project = 'shop', fields = {}) =>
  times.map(time => beat(`2026-${date}T${time}Z`, project, fields))

/** A comparison in minutes: the source's total, Stint's, and the reasons. */
function inMinutes({ sourceDuration, stintDuration, reasons }) {
  const why = Object.fromEntries(reasons.map(({ reason, duration }) => [reason, duration / MINUTE]))
  return [sourceDuration === null ? null : sourceDuration / MINUTE, stintDuration / MINUTE, why]
}
const byMonth = ({ months }) => Object.fromEntries(months.map(row => [row.month, inMinutes(row)]))

test("a Wakapi's totals are compared by month, with each difference put down to its cause", async () => {
  const { stint, user } = await startWithUser({ timezone: 'UTC' }, allowing)
  await user.send(on('03-06', ['09:00', '09:02']))
  // Its timeout is 5 minutes, and its server runs in UTC.
  const wakapi = await startWakapi({
    heartbeats: [
      ...on('02-10', ['09:00', '09:04', '09:12', '09:15'], 'shop', { human_line_changes: 50 }),
      ...on('02-11', ['23:58']),
      ...on('02-12', ['00:02']),
      ...on('03-01', ['02:00', '02:03']),
      ...on('03-05', ['10:00']),
      ...on('03-05', ['10:04'], 'shop', { entity: '' }),
      ...on('03-05', ['10:08'], 'shop', { line_additions: -3 }),
      ...agentBeats('2026-03-07T10:00Z', 3, 60, 'a-1'),
      ...on('03-09', ['12:00']),
    ],
    minutes: { '2026-02-10': 7, '2026-02-28': 3, '2026-03-05': 8, '2026-03-07': 2 },
  })
  const result = await importServer(stint, user, wakapi.url)
  expect(result).toMatchObject({
    status: 'done',
    stored: 14,
    rejected: 1,
    adjustments: [
      { field: 'line_additions', outcome: 'dropped', count: 1, firstPlace: '2026-03-06, item 3' },
    ],
    sourceRules: { timezone: 'America/New_York', idleTimeoutMinutes: 5 },
    reconciliation: { sourceTotals: 'monthly', sourceTimeoutMinutes: 5, isTimeoutInferred: true },
  })
  expect(byMonth(result.reconciliation)).toEqual({
    '2026-02': [10, 19, { timeout: 8, midnight: 4, zone: -3 }],
    '2026-03': [10, 13, { rejected: -8, timeout: 8, otherActivity: 2, agents: -2, zone: 3 }],
  })
  expect((await user.stats()).summary.totalLinesChanged).toBe(200)

  await user.put('/user/settings', { ...result.sourceRules, agentTime: 'shared' })
  await user.post('/corrections', {
    kind: 'remove',
    start: '2026-02-10T09:00:00Z',
    end: '2026-02-10T09:01:00Z',
  })
  const again = async () => (await user.post(`/imports/${result.id}/reconcile`)).body.data.reconciliation
  expect(inMinutes((await again()).total)).toEqual([
    20,
    17,
    { rejected: -8, midnight: 4, otherActivity: 2, corrections: -1 },
  ])
  expect((await (await stint.signUp()).post(`/imports/${result.id}/reconcile`)).status).toBe(404)

  await user.post('/timeline/erase', { start: '2026-03-01T01:00:00Z', end: '2026-03-01T03:00:00Z' })
  expect(await again()).toBeNull()
  const { reconciliation } = await importServer(stint, user, wakapi.url)
  expect(byMonth(reconciliation)['2026-02']).toEqual([10, 10, { midnight: 4, erased: -3, corrections: -1 }])

  // New York's midnight is at 05:00 UTC.
  const unaggregated = await startWakapi({
    heartbeats: [...on('02-10', ['23:56', '23:59']), ...on('02-11', ['00:01', '04:59', '05:01', '05:02'])],
    minutes: { '2026-02-10': 3, '2026-02-11': 1 },
  })
  const both = await importServer(stint, await stint.signUp({ timezone: 'UTC' }), unaggregated.url)
  expect(inMinutes(both.reconciliation.total)).toEqual([4, 8, { midnight: 4 }])

  // The trial is over, and Free shows the last 30 days.
  const free = await stint.signUp({ timezone: 'UTC' })
  await stint.db.updateTable('users').set({ created_ms: 0 }).execute()
  stint.clock.set('2026-04-01T12:00:00Z')
  await grantPlan(stint.db, free.id, 'FREE')
  const shown = (await importServer(stint, free, wakapi.url)).reconciliation
  expect([Object.keys(byMonth(shown)), shown.hiddenMonths]).toEqual([['2026-03'], 1])
})

test('files and servers are compared as far as they give totals', async () => {
  const { stint } = await startWithUser({}, allowing)
  const fromFile = async file =>
    (await importFile(stint, await stint.signUp({ timezone: 'UTC' }), JSON.stringify(file))).reconciliation
  const heartbeats = on('03-02', ['09:00', '09:01', '09:11', '10:00'])

  const hackatime = await fromFile({ export_info: { total_duration_seconds: 300 }, heartbeats })
  expect([hackatime.sourceTotals, inMinutes(hackatime.total), byMonth(hackatime)]).toEqual([
    'overall',
    [5, 11, { timeout: 10, padding: -4 }],
    { '2026-03': [null, 11, {}] },
  ])

  const day = { date: '2026-03-02', heartbeats }
  const bare = await fromFile({ days: [day] })
  expect([bare.sourceTotals, inMinutes(bare.total)]).toEqual(['none', [null, 11, {}]])
  const wrong = await fromFile({ days: [{ ...day, grand_total: { total_seconds: 1200 } }] })
  expect(inMinutes(wrong.total)).toEqual([20, 11, { unexplained: -9 }])

  const source = await startSource({
    user: { timeout: 15 },
    days: { '2026-03-01': [], '2026-03-02': heartbeats },
    trouble: { '2026-03-01': response => response.writeHead(402).end() },
    routes: { '/summaries': summariesOf({ '2026-03-01': 30, '2026-03-02': 11 }) },
  })
  const partial = await importServer(stint, await stint.signUp({ timezone: 'UTC' }), source.url)
  expect([partial.failure, inMinutes(partial.reconciliation.total)]).toEqual([
    'days_missing',
    [41, 11, { missingDays: -30 }],
  ])
})

test("a Wakapi's aliases and labels come along, and a merge that was undone stays so", async () => {
  const { stint, user } = await startWithUser({}, allowing)
  const other = {
    language: 'Jsx',
    machine_name_id: 'Zo%C3%AB+box',
    user_agent_id: WAKAPI_AGENT.replace('vscode/', 'cursor/'),
  }
  const shown = {
    projects: ['backend', 'blog'],
    languages: ['TypeScript'],
    editors: ['Vscode'],
    machines: ['desk'],
  }
  const wakapi = await startWakapi({
    heartbeats: [
      ...beats('2026-03-02T09:00Z', 3, 30, 'api-go'),
      ...beats('2026-03-02T10:00Z', 3, 30, 'api-py', other),
      ...beats('2026-03-02T11:00Z', 3, 30, 'blog'),
    ],
    minutes: { '2026-03-02': 3 },
    summary({ interval, project }) {
      if (interval || !project) return { ...shown, labels: ['work', 'default'] }
      return project === 'blog'
        ? { projects: ['blog'], labels: ['default'] }
        : { projects: ['backend'], labels: ['work', 'x'.repeat(41)] }
    },
  })
  const adopt = async () => (await importServer(stint, user, wakapi.url)).adopted
  expect(await adopt()).toEqual({ merges: 2, aliases: 3, labels: 1, skipped: 1, isComplete: true })
  const stats = await user.stats()
  expect(
    [stats.projectStats, stats.languageStats, stats.editorStats, stats.machineStats].map(minutes),
  ).toEqual([{ backend: 2, blog: 1 }, { TypeScript: 3 }, { 'VS Code': 3 }, { desk: 3 }])
  expect((await user.get('/labels')).body.data).toEqual([{ name: 'work', projects: ['backend'] }])

  const [merge] = (await user.get('/corrections')).body.data
  await user.delete(`/corrections/${merge.id}`)
  expect(await adopt()).toEqual({ merges: 0, aliases: 0, labels: 0, skipped: 0, isComplete: true })
})

test('a bad side cell costs no time, and a file of rejected rows is not read to its end', async () => {
  const { stint, user } = await startWithUser()
  const [first, second, third] = on('03-02', ['10:00', '10:10', '10:20']).map(({ time }) => time * 1000)
  const table = `entity,time,project,is_write,line_additions\na,${first},#REF!,,\na,${second},b,maybe,-3\na,${third},b,,1.000\n`
  const { stored, adjustments } = await importFile(stint, user, table)
  expect([stored, (await user.stats()).summary.totalDuration]).toEqual([3, 20 * MINUTE])
  expect(adjustments.map(({ field, firstPlace }) => `${firstPlace}: ${field}`)).toEqual([
    'line 2: project',
    'line 3: is_write',
    'line 3: line_additions',
    'line 4: line_additions',
  ])

  expect(await importFile(stint, user, `entity,time\n${'x\n'.repeat(200_000)}`)).toMatchObject({
    failure: 'file_damaged',
    rejected: expect.toSatisfy(count => count <= 51_000),
  })
})
